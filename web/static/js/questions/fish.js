// The fish of one pond, all its tiles on one screen.

import { mark } from "../actions.js";
import { cellAt } from "../board/layout.js";
import { h } from "../dom.js";
import { changed, MOST_FISH, parseFace, pondsOf, SIDES } from "../faces.js";
import { t, tn } from "../i18n.js";
import { fish, SIDE_NAMES } from "../nouns.js";
import { choice, closeUp, group, icon, iconButton } from "../parts.js";
import { photoUrl } from "../server.js";
import { amendReply, answerButton, answers, reply } from "./parts.js";

const USUAL_COUNTS = [0, 1, 2, 3];
const LONE_COUNTS = [...USUAL_COUNTS, 4, 5];

export function fishQuestion(game, { values }) {
  const tiles = values.cells.map((cell) => cellAt(game, ...cell));
  const stocks = reply().stocks ?? tiles.map((tile) => parseFace(tile.face).fish); // by tile and pond
  const send = (counted) =>
    mark(
      game,
      tiles.map(({ row, col, face }, index) => ({ row, col, face: changed(face, { fish: counted[index] }) })),
    );
  const picture = (tile) => closeUp(photoUrl(game.photo), tile);

  if (stocks.flat().length === 1) {
    const option = (n) => answerButton(() => send([[String(n)]]), n, { "aria-label": fish(n) });
    const title = t("How many fish are on this tile?");
    return { title, cell: tiles[0], picture: picture(tiles[0]), body: answers(LONE_COUNTS.map(option)) };
  }

  function counters(tile, index) {
    const counter = (pond, number, ponds) => {
      const set = (n) => {
        const counted = structuredClone(stocks);
        counted[index][number] = String(n);
        amendReply({ stocks: counted });
      };
      const place = { n: index + 1, side: SIDE_NAMES[SIDES.indexOf(pond[0])] };
      const label = ponds.length > 1 ? t("Tile {n}, pond: {side}", place) : t("Tile {n}", place);
      return [h("small", {}, label), counts(label, Number(stocks[index][number]), set)];
    };
    return h("li", {}, picture(tile), h("div", {}, pondsOf(parseFace(tile.face)).map(counter)));
  }

  const left = stocks.flat().filter((count) => count === "?").length;
  const total = stocks.flat().reduce((sum, count) => sum + Number(count), 0);
  const done = h(
    "button.primary.wide",
    { type: "button", disabled: left > 0, onclick: () => send(stocks) },
    left
      ? tn("{n} more to count", "{n} more to count", left)
      : [icon("check"), t("{fish} in all", { fish: fish(total) })],
  );
  return {
    title: t("How many fish are in this pond?"),
    hint: t("Count them tile by tile."),
    cell: tiles[
      Math.max(
        stocks.findIndex((stock) => stock.includes("?")),
        0,
      )
    ],
    body: [h("ul.shores", {}, tiles.map(counters)), done],
  };
}

/** The last number grows with the plus. */
function counts(label, count, set) {
  const last = Math.max(count || 0, USUAL_COUNTS.at(-1));
  const option = (n) =>
    choice("chip", n === count, () => set(n), h("span", { "aria-hidden": true }, n), h("span.unseen", {}, fish(n)));
  return group(
    "counts",
    label,
    [...USUAL_COUNTS.slice(0, -1), last].map(option),
    iconButton("plus", t("More fish"), () => set(Math.min(last + 1, MOST_FISH))),
  );
}
