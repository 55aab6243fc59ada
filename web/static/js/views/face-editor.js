// A tile's picture beside a draft of its face, with the edits that the server offers.

import { h } from "../lib/dom.js";
import { capital, t, words } from "../lib/i18n.js";
import { NOUNS, SIDE_NAMES } from "../lib/nouns.js";
import { amendEditor, redraft } from "../store/editor.js";
import { state } from "../store/state.js";
import { choice, drawing, figure, folded, group, iconButton } from "./parts.js";

/**
 * Only a tile `inGame` can have come first.
 * @param {{picture: View, seenAs?: string, likely?: Face[], inGame?: boolean}} tile
 */
export function faceEditor({ picture, seenAs = t("As read"), likely = [], inGame = false }) {
  const { face, seen, draft } = state.place.editor;
  const compare = h(
    "div.compare",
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
  const { side } = state.place.editor;
  const tabs = SIDE_NAMES.map((name, n) =>
    choice("segment", n === side, () => amendEditor({ side: n }), capital(name)),
  );
  /** @param {string} terrain */
  function pick(terrain) {
    const look = [figure(terrain), h("span.name", capital(NOUNS[terrain]))];
    return choice("pick", draft.sides[side] === terrain, () => redraft({ side, terrain }), look);
  }
  const picks = group("picks.terrains", t("Terrain"), words.terrains.map(pick));
  return [h("h3", t("Change one side")), group("segments", t("Side"), tabs), picks];
}

/** @param {Stock} stock @param {number} pond @param {Stock[]} ponds */
function fishCounter({ side, fish }, pond, ponds) {
  const label = ponds.length > 1 ? t("Fish ({side})", { side }) : t("Fish");
  const fewer = iconButton("minus", t("One fish fewer"), () => redraft({ pond, more: -1 }));
  const more = iconButton("plus", t("One fish more"), () => redraft({ pond, more: 1 }));
  return group("counter", label, h("h3", label), fewer, h("output", fish ?? "?"), more);
}
