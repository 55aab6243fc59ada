// A tile's picture beside a draft of its face, and the means to change that. The draft is kept in the open place.

import { h } from "./dom.js";
import {
  changed,
  charactersFor,
  fencings,
  GUARDS,
  MOST_FISH,
  parseFace,
  pondsOf,
  SIDES,
  TERRAINS,
  withFish,
  withSide,
} from "./faces.js";
import { capital, t } from "./i18n.js";
import { describeFace, NOUNS, SIDE_NAMES } from "./nouns.js";
import { choice, drawing, figure, folded, group, iconButton } from "./parts.js";
import { amend, state } from "./state.js";

const redraft = (draft) => amend({ draft });

/** `seen` is the face before any change. Only a tile `inGame` can have come first. */
export function faceEditor({ picture, seen, seenAs = t("As read"), likely = [], inGame = false }) {
  const { draft } = state.place;
  return [
    h(
      "div.compare",
      {},
      h("figure", {}, picture, h("figcaption", {}, t("On the table"))),
      h(
        "figure",
        {},
        drawing(draft, describeFace(draft)),
        h("figcaption", {}, draft === seen ? seenAs : t("Your correction")),
      ),
    ),
    h(
      "div.stack",
      {},
      likely.length > 1 && [
        h("h3", {}, t("Likely faces")),
        faceChoices(t("Likely faces"), likely, draft, (face) => face.slice(0, 4)),
      ],
    ),
    sides(draft),
    characters(draft, inGame),
    fishCounts(draft),
    fencings(draft).length > 0 &&
      folded(
        t("The fences run another way"),
        faceChoices(t("Fences"), fencings(draft), draft, (face) => parseFace(face).shape),
      ),
  ];
}

/** What is still to be said before a face can be taught, or null. */
export function missingFrom(text) {
  const { character, fish } = parseFace(text);
  if (character === "?") return t("Name the character");
  return fish.includes("?") ? t("Count the fish") : null;
}

function faceChoices(label, faces, draft, aspect) {
  const option = (face) => {
    const name = [describeFace(face), parseFace(face).shape].filter(Boolean).join(", ");
    return choice("option", aspect(face) === aspect(draft), () => redraft(face), drawing(face, name));
  };
  return group("faces", label, faces.map(option));
}

function sides(draft) {
  const { side } = state.place;
  const tab = (name, each) => choice("segment", each === side, () => amend({ side: each }), capital(name));
  const terrain = ([letter, name]) =>
    choice(
      "pick",
      draft[side] === letter,
      () => redraft(withSide(draft, side, letter)),
      figure(name),
      h("span.name", {}, capital(NOUNS[name])),
    );
  return [
    h("h3", {}, t("Change one side")),
    group("segments", t("Side"), SIDE_NAMES.map(tab)),
    group("picks.terrains", t("Terrain"), Object.entries(TERRAINS).map(terrain)),
  ];
}

function characters(draft, inGame) {
  const face = parseFace(draft);
  const chip = (mark, value, label) =>
    choice("chip", face[mark] === value, () => redraft(changed(draft, { [mark]: value })), label);
  const cast = charactersFor(face).map((character) =>
    chip("character", character, character ? capital(NOUNS[character]) : t("Nobody")),
  );
  const orders = [chip("order", "first", t("He was there first")), chip("order", "later", t("He came later"))];
  return h(
    "div.stack",
    {},
    cast.length > 0 && [h("h3", {}, t("Character")), group("chips", t("Character"), cast)],
    inGame && GUARDS.includes(face.character) && group("chips", t("Who was there first"), orders),
  );
}

function fishCounts(draft) {
  const face = parseFace(draft);
  const counter = (pond, index, ponds) => {
    const count = face.fish[index];
    const step = (by) => () =>
      redraft(withFish(draft, index, Math.min(Math.max((Number(count) || 0) + by, 0), MOST_FISH)));
    const label = ponds.length > 1 ? t("Fish ({side})", { side: SIDE_NAMES[SIDES.indexOf(pond[0])] }) : t("Fish");
    return group(
      "counter",
      label,
      h("h3", {}, label),
      iconButton("minus", t("One fish fewer"), step(-1)),
      h("output", {}, count),
      iconButton("plus", t("One fish more"), step(1)),
    );
  };
  return h("div.stack", {}, pondsOf(face).map(counter));
}
