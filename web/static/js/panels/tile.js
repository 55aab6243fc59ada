// One tile beside our reading of it, and the means to correct, add or remove it.

import { correct } from "../actions.js";
import { cellAt, cellOn, spotOf } from "../board/layout.js";
import { h } from "../dom.js";
import {
  changed,
  charactersFor,
  fencings,
  GUARDS,
  NO_TILE,
  parseFace,
  pondsOf,
  SIDES,
  TERRAINS,
  withFish,
  withSide,
} from "../faces.js";
import { capital, t } from "../i18n.js";
import { describeFace, NOUNS, SIDE_NAMES } from "../nouns.js";
import {
  button,
  choice,
  closableHeading,
  closeUp,
  drawing,
  figure,
  folded,
  group,
  icon,
  iconButton,
} from "../parts.js";
import { amend, go, state } from "../state.js";

const MOST_FISH = 99;
const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export function openTile(cell) {
  go("tile", {
    spot: spotOf(cell),
    seen: cell.face ?? NO_TILE,
    draft: cell.face ?? fittingFace(state.game, cell),
    side: 0,
  });
}

/** A first draft for a missed tile: what its neighbours show to it. */
function fittingFace(game, { row, col }) {
  const shown = STEPS.map(([down, across], side) => cellAt(game, row + down, col + across)?.face?.[(side + 2) % 4]);
  return shown.reduce((face, letter, side) => withSide(face, side, letter ?? "V"), "VVVV");
}

const redraft = (draft) => amend({ draft });

export function tilePanel(game) {
  const { spot, seen, draft } = state.place;
  const cell = cellOn(game, spot);
  const now = cell.face ?? NO_TILE;
  const panel = [
    h(
      "section.card.editor",
      {},
      closableHeading(String(spot), cell.face ? t("Is this the right tile?") : t("Add a missed tile")),
      h(
        "div.compare",
        {},
        h("figure", {}, closeUp(game.photo, cell.corners), h("figcaption", {}, t("On the table"))),
        h(
          "figure",
          {},
          drawing(draft, describeFace(draft)),
          h("figcaption", {}, draft === seen ? t("As read") : t("Your correction")),
        ),
      ),
      cell.likely?.length > 1 && [
        h("h3", {}, t("Likely faces")),
        faceChoices(t("Likely faces"), cell.likely, draft, (face) => face.slice(0, 4)),
      ],
      sides(draft),
      characters(draft),
      fishCounts(draft),
      fencings(draft).length > 0 &&
        folded(
          t("The fences run another way"),
          faceChoices(t("Fences"), fencings(draft), draft, (face) => parseFace(face).shape),
        ),
    ),
    h("div.dock", {}, now === seen ? saving(game, cell, draft) : overtaken(now)),
  ];
  return { panel, marks: { asked: [[cell.row, cell.col]], correcting: true } };
}

const saving = (game, cell, draft) => [
  cell.face && button("plain", () => correct(game, cell, NO_TILE), icon("bin"), t("No tile here")),
  button("primary", () => correct(game, cell, draft), icon("check"), cell.face ? t("Save") : t("Add this tile")),
];

/** Nothing can be saved over another person's correction until it has been seen. */
const overtaken = (now) => [
  h("p", { role: "alert" }, t("Someone else has just changed this tile to: {face}.", { face: describeFace(now) })),
  button("primary", () => amend({ seen: now }), t("OK")),
];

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

function characters(draft) {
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
    GUARDS.includes(face.character) && group("chips", t("Who was there first"), orders),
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

export function correctingPanel() {
  const panel = h(
    "section.card",
    {},
    closableHeading("correcting", t("Correct a tile")),
    h("p", {}, t("Tap a tile that was misread, or a plus where one was missed.")),
    button("plain.wide", () => go("grid"), icon("grid"), t("The whole grid is wrong")),
  );
  return { panel, marks: { correcting: true } };
}
