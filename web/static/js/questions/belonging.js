// @ts-check
// Tiles that were seen, and may not be part of the game as the photo has them.

import { answer } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openTile } from "../panels/tile.js";
import { button, closeUp, drawing, icon } from "../parts.js";
import { closeUpUrl } from "../server.js";
import { go } from "../state.js";
import { answerButton, answers } from "./parts.js";

/** The picture shows the loose tiles put back, as they would be scored. @param {Game} game @param {Question} question */
export function joinQuestion(game, question) {
  const { text, subjects, joined } = question;
  /** @param {boolean} present */
  function send(present) {
    const tiles = subjects.map(({ id }) => ({ id, present }));
    answer(game, question, tiles);
  }
  const tiles = joined.map(({ id, row, col }) => {
    const image = h("image", { href: closeUpUrl(game, cellOf(game, id).corners), width: 6, height: 6 });
    return h("svg", { x: col, y: row, width: 1, height: 1, viewBox: "1 1 4 4" }, image);
  });
  const frames = joined.map(({ row, col, loose }) => loose && h("rect", { x: col, y: row, width: 1, height: 1 }));
  const [rows, cols] = [joined.map(({ row }) => row + 1), joined.map(({ col }) => col + 1)];
  const viewBox = `-0.1 -0.1 ${Math.max(...cols) + 0.2} ${Math.max(...rows) + 0.2}`;
  const picture = h("svg.joined", { viewBox, role: "img", "aria-label": t("The tiles, put back") }, tiles, frames);
  const body = [
    answers([
      answerButton(() => send(false), [icon("close"), t("No: not in the game")]),
      answerButton(() => send(true), [icon("check"), t("Yes")]),
    ]),
    button("plain.wide", () => go("retake"), icon("camera"), t("No: I will tidy up and retake")),
  ];
  return { title: text, picture, body };
}

/** @param {Game} game @param {Question} question */
export function boxQuestion(game, question) {
  const { text, hint, subjects } = question;
  const tiles = subjects.map(({ id }) => {
    const cell = cellOf(game, id);
    return button("counted", () => openTile(cell), closeUp(game, cell), drawing(cell.face, cell.label));
  });
  const body = [
    h("div.lookalikes", tiles),
    h("p.hint", t("Tap one that is misread, or a spare. A panorama can show a tile twice.")),
    answers([
      answerButton(() => go("retake"), [icon("camera"), t("No: retake")]),
      answerButton(() => answer(game, question, subjects), [icon("check"), t("Yes, all")]),
    ]),
  ];
  return { title: text, hint, body };
}
