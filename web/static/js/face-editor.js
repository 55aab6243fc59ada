// @ts-check
// A tile's picture beside a draft of its face. The server works out each edit, and the open place keeps the draft.

import { h } from "./dom.js";
import { attempt } from "./errands.js";
import { capital, t, words } from "./i18n.js";
import { NOUNS, SIDE_NAMES } from "./nouns.js";
import { choice, drawing, figure, folded, group, iconButton } from "./parts.js";
import { amend, go, state } from "./state.js";

let edits = Promise.resolve(true); // whether all those that were waited for came through

/** @param {string} name of the place @param {string} face @param {object} details */
export const openEditor = (name, face, details) => go(name, { side: 0, ...details, face, opened: Math.random() });

/** Quick taps queue up, and each is applied to the result of the last. @param {Edit} edit */
function redraft(edit) {
  const { opened } = state.place;
  /** It stores nothing, so it needs no key. @type {import("./errands.js").Work} */
  async function send(call) {
    if (state.place.opened !== opened) return;
    const draft = await call("POST", "draft", { face: state.place.face, edit }, { key: null });
    if (state.place.opened === opened) amend({ face: draft.face, draft });
  }
  const moot = () => state.place.opened !== opened;
  const last = (edits = edits.then(async (fine) => (await attempt(send, { moot })) && fine));
  last.then(() => edits === last && (edits = Promise.resolve(true)));
}

/** A handler that waits for the edits, and saves nothing if one was lost. @param {(draft: Face) => unknown} save */
export const withDraft = (save) => async () => {
  const { opened } = state.place;
  if ((await edits) && state.place.opened === opened) save(state.place.draft ?? { face: state.place.face });
};

/**
 * `seen` is the face before any change. Only a tile `inGame` can have come first.
 * @param {{picture: View, seen: string, seenAs?: string, likely?: Face[], inGame?: boolean}} tile
 */
export function faceEditor({ picture, seen, seenAs = t("As read"), likely = [], inGame = false }) {
  /** @type {{face: string, opened: number, draft?: Draft}} */
  const { face, opened, draft } = state.place;
  const compare = h(
    "div.compare",
    { key: opened, onmount: () => draft || redraft({ face }) },
    h("figure", picture, h("figcaption", t("On the table"))),
    h("figure", drawing(face, draft?.label), h("figcaption", face === seen ? seenAs : t("Your correction"))),
  );
  if (!draft) return [compare];
  const others = likely.map((each) => ({
    ...each,
    chosen: `${each.sides}` === `${draft.sides}`,
    edit: { likely: each.face },
  }));
  return [
    compare,
    h("div.stack", others.length > 1 && [h("h3", t("Likely faces")), choices(t("Likely faces"), others)]),
    sides(draft),
    h(
      "div.stack",
      draft.characters.length > 0 && [h("h3", t("Character")), choices(t("Character"), draft.characters)],
      inGame && draft.orders.length > 0 && choices(t("Who was there first"), draft.orders),
    ),
    h("div.stack", draft.ponds.map(fishCounter)),
    draft.fencings.length > 0 && folded(t("The fences run another way"), choices(t("Fences"), draft.fencings)),
  ];
}

/** @param {string} name @param {Choice[]} options */
function choices(name, options) {
  const buttons = options.map(({ label, chosen, edit, face }) =>
    choice(face ? "option" : "chip", chosen, () => redraft(edit), face ? drawing(face, label) : capital(label)),
  );
  return group(options[0].face ? "faces" : "chips", name, buttons);
}

/** @param {Draft} draft */
function sides(draft) {
  const { side } = state.place;
  const tabs = SIDE_NAMES.map((name, n) => choice("segment", n === side, () => amend({ side: n }), capital(name)));
  /** @param {string} terrain */
  function pick(terrain) {
    const look = [figure(terrain), h("span.name", capital(NOUNS[terrain]))];
    return choice("pick", draft.sides[side] === terrain, () => redraft({ side, terrain }), look);
  }
  const picks = group("picks.terrains", t("Terrain"), words.terrains.map(pick));
  return [h("h3", t("Change one side")), group("segments", t("Side"), tabs), picks];
}

/** @param {Pond} stock @param {number} pond @param {Pond[]} ponds */
function fishCounter({ side, fish }, pond, ponds) {
  const label = ponds.length > 1 ? t("Fish ({side})", { side }) : t("Fish");
  const fewer = iconButton("minus", t("One fish fewer"), () => redraft({ pond, more: -1 }));
  const more = iconButton("plus", t("One fish more"), () => redraft({ pond, more: 1 }));
  return group("counter", label, h("h3", label), fewer, h("output", fish ?? "?"), more);
}
