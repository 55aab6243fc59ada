// The players' names. One that is being typed is a draft, and is only sent if nobody else has it.

import { t } from "../lib/i18n.js";
import { COLOURS, coloursOf, isSameName, peopleOf, tidied } from "../lib/nouns.js";
import { draftOf, setDraft } from "./drafts.js";
import { goHome } from "./navigation.js";
import { notify } from "./notices.js";
import { editSeating, holdSeating, shownSeating } from "./seating.js";
import { state } from "./state.js";

/** @param {string} colour */
const keyOf = (colour) => `name ${state.game.id} ${colour}`;
/** @param {string} colour @returns {TypedName | null} */
const typedName = (colour) => draftOf(keyOf(colour));

/** @param {Seating} seating @param {string} colour @param {string} name */
function setName({ names }, colour, name) {
  if (name) names[colour] = name;
  else delete names[colour];
}

/** The seating as the form shows it. */
export function typedSeating() {
  const seating = structuredClone(shownSeating());
  for (const colour of COLOURS.filter(typedName)) setName(seating, colour, typedName(colour).typed);
  return seating;
}

/** Why the names cannot be kept, if so: the season would take two namesakes for one person. @param {Seating} seating */
export function namesakesIn(seating) {
  const name = peopleOf(seating).find((each, n, all) => all.slice(0, n).some((other) => isSameName(each, other)));
  return name && t("Two players are named {name}. Add an initial to one.", { name });
}

/** @param {string} colour @param {string} text */
export function typeName(colour, text) {
  const begun = typedName(colour) ?? { expected: [shownSeating().names[colour] ?? ""], stamp: state.game.stamp };
  holdSeating();
  setDraft(keyOf(colour), { ...begun, typed: tidied(text) });
}

/** Sends what has been typed. It goes together, so that two names can be swapped. */
export function saveNames() {
  const shown = shownSeating();
  const colours = COLOURS.filter((each) => typedName(each) && typedName(each).typed !== (shown.names[each] ?? ""));
  if (!colours.length || namesakesIn(typedSeating())) return;
  const drafts = colours.map((colour) => {
    const begun = typedName(colour);
    const draft = { ...begun, expected: [...begun.expected, begun.typed] };
    setDraft(keyOf(colour), draft);
    return { colour, key: keyOf(colour), draft };
  });
  /** @type {SeatingEdit} */
  function edit(seating) {
    for (const { colour, draft } of drafts) {
      const name = seating.names[colour] ?? "";
      const isKnown = draft.expected.some((each) => isSameName(each, name)); // the server may have given it capitals
      if (!isKnown) return t("Someone else has just named this player {name}.", { name });
      setName(seating, colour, draft.typed);
    }
    return namesakesIn(seating);
  }
  editSeating(edit, Math.min(...drafts.map(({ draft }) => draft.stamp))).then(() => {
    for (const { key, draft } of drafts) if (draftOf(key) === draft) setDraft(key, null);
  });
}

/** Gives a name from an earlier game. @param {string} player @param {string} name */
export function giveName(player, name) {
  typeName(coloursOf(player)[0], name);
  saveNames();
}

/** Drops the drafts that the server has, or they would come back once such a name is corrected. */
export function dropSavedNames() {
  const isSaved = (/** @type {string} */ colour) =>
    typedName(colour)?.typed === (state.game.seating.names[colour] ?? "") && !state.changes.length;
  if (state.game?.seating) COLOURS.filter(isSaved).forEach((colour) => setDraft(keyOf(colour), null));
}

/** Done. With `reorder`, the order of leaving is asked again. */
export function confirmSeating(reorder = false) {
  const refusal = namesakesIn(typedSeating());
  if (refusal) return notify(refusal);
  saveNames();
  editSeating((seating) => {
    seating.confirmed = true;
    if (reorder) Object.assign(seating, { ordered: false, setup: { ...seating.setup, left: [] } });
  });
  goHome();
}
