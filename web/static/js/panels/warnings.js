// What is wrong with the photo or the table, and what can be done about it.

import { dismiss } from "../actions.js";
import { cellAt } from "../board/layout.js";
import { showBox } from "../box/actions.js";
import { entry } from "../box/parts.js";
import { h } from "../dom.js";
import { capital, t, tn } from "../i18n.js";
import { describeFace, NOUNS } from "../nouns.js";
import { button, closeUp, drawing, folded, icon } from "../parts.js";
import { photoUrl } from "../server.js";
import { go } from "../state.js";
import { openTile } from "./tile.js";

const MOST_TILE_BUTTONS = 6;
const TEXTS = {
  "cut-off": () => t("The layout goes on past the edge of the photo. Step back and take it again."),
  covered: () => t("A hand or an object hides some tiles. Move it away and take the photo again."),
  glare: () => t("Glare washes out some tiles. Move to one side, or turn off the flash."),
  blur: () => t("The photo is blurred. Hold still, add some light, and take it again."),
  "too-small": () => t("The tiles are too small in this photo. Come closer, or send the full-size photo."),
  apart: () => t("Some tiles are out of line with the layout, and were left out. Push them into place, or away."),
  unfamiliar: () => t("This does not look like La guerre des moutons, or it is an edition that Moutons does not know."),
  unclear: () => t("Too many tiles are unclear to vouch for this score. Retake the photo from above, in good light."),
  recognised: () =>
    t("Some characters or fish were recognised from the tiles that you taught. Correct any that is wrong."),
  misplaced: (_, n) =>
    tn(
      "A tile does not match its neighbour: it is misplaced, or misread.",
      "{n} tiles do not match their neighbours: they are misplaced, or misread.",
      n,
    ),
  "not-joined": () => t("Some tiles are not joined to the rest. Is one missing?"),
  "village-squares": ({ count }) => t("There are {count} village squares, but the box holds one.", { count }),
  "too-many": ({ character, most }) =>
    t("The box holds only {most} {character} tiles, and there are more here.", { most, character: NOUNS[character] }),
  "not-in-box": (_, n) =>
    tn(
      "A tile is not one of the base game's. Check its sides.",
      "{n} tiles are not among the base game's. Check their sides.",
      n,
    ),
};

const isAboutPhoto = (warning) => "serious" in warning.values;

/** The warnings, gathered by kind. Those that may be why the score is not certain are `serious`. */
export function warningsOf({ scan }) {
  const kinds = [...new Set(scan.warnings.map((warning) => warning.kind))];
  return kinds.map((kind) => {
    const all = scan.warnings.filter((warning) => warning.kind === kind);
    const serious = all.some((warning) => (isAboutPhoto(warning) ? warning.values.serious : !scan.certain));
    return { kind, all, serious, cells: all.flatMap(({ row, col, values }) => values.cells ?? [[row, col]]) };
  });
}

export function warningCard(game, { kind, all, serious, cells }) {
  const text = TEXTS[kind]?.(all[0].values, all.length) ?? all[0].text;
  const remedies = [
    kind === "unfamiliar" && button("plain", showBox, icon("box"), t("Teach my box")),
    isAboutPhoto(all[0])
      ? serious && button("plain", () => go("retake"), icon("camera"), t("Retake"))
      : tileRemedies(game, all),
    serious && button("plain", () => dismiss(game, kind), t("I checked the table")),
  ].filter(Boolean);
  return h(
    "div.warning",
    { class: serious && "serious" },
    h("p", {}, icon(kind === "recognised" ? "box" : "warning"), text),
    remedies.length > 0 && h("div.chips", {}, remedies),
    kind === "recognised" && recognitions(game, cells),
  );
}

export const boxTrouble = () =>
  h(
    "div.warning",
    {},
    h("p", {}, icon("warning"), t("This game is saved, but the tiles that you taught cannot be used or added to.")),
    h("div.chips", {}, button("plain", showBox, t("See why"))),
  );

function recognitions(game, cells) {
  const item = (tile) =>
    entry({
      picture: closeUp(photoUrl(game.photo), tile),
      meaning: drawing(tile.face),
      label: capital(describeFace(tile.face)),
      onclick: () => openTile(tile),
    });
  const tiles = cells.map((cell) => cellAt(game, ...cell));
  return folded(tn("See this tile", "See these {n} tiles", tiles.length), h("ul.entries", {}, tiles.map(item)));
}

function tileRemedies(game, warnings) {
  const cells = warnings
    .map(({ row, col }) => cellAt(game, row, col))
    .filter(Boolean)
    .slice(0, MOST_TILE_BUTTONS);
  const label = (n) => (cells.length > 1 ? t("Tile {n}", { n }) : t("Check this tile"));
  return cells.map((cell, index) => button("plain", () => openTile(cell), label(index + 1)));
}
