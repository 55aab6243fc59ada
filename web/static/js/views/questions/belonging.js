// Tiles that were seen, and may not be part of the game as the photo has them.

import { closeUpUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { cellOf } from "../../lib/layout.js";
import { openTile } from "../../store/editor.js";
import { go } from "../../store/navigation.js";
import { answer } from "../../store/table.js";
import { button, closeUp, drawing } from "../parts.js";
import { answers, gallery, signedAnswer } from "./parts.js";

/** The picture shows the loose tiles put back, as they would be scored. @param {Game} game @param {Question} question @returns {Asking} */
export function joinQuestion(game, question) {
  const { text, subjects, joined } = question;
  /** @param {boolean} present */
  const send = (present) => (/** @type {string} */ label) => {
    const tiles = subjects.map(({ id }) => ({ id, present }));
    answer(game, question, tiles, label);
  };
  const tiles = joined.map(({ id, row, col }) => {
    const image = h("image", { href: closeUpUrl(game, cellOf(game, id).corners), width: 6, height: 6 });
    return h("svg", { x: col, y: row, width: 1, height: 1, viewBox: "1 1 4 4" }, image);
  });
  const frames = joined.map(({ row, col, loose }) => loose && h("rect.line", { x: col, y: row, width: 1, height: 1 }));
  const [rows, cols] = [joined.map(({ row }) => row + 1), joined.map(({ col }) => col + 1)];
  const viewBox = `-0.1 -0.1 ${Math.max(...cols) + 0.2} ${Math.max(...rows) + 0.2}`;
  return {
    title: text,
    picture: h("svg.surroundings", { viewBox, role: "img", "aria-label": t("The tiles, put back") }, tiles, frames),
    answers: answers([
      signedAnswer("close", t("No: not in the game"), send(false)),
      signedAnswer("check", t("Yes"), send(true)),
    ]),
    links: button("quiet", () => go("retake"), t("Tidy up and retake")),
  };
}

/** @param {Game} game @param {Question} question @returns {Asking} */
export function boxQuestion(game, question) {
  const { text, subjects } = question;
  const tiles = subjects.map(({ id }, index) => {
    const cell = cellOf(game, id);
    const views = [h("b", index + 1), closeUp(game, cell), drawing(cell.face, cell.label)];
    return button("counted", () => openTile(cell), views);
  });
  return {
    title: text,
    hint: t("The photo may repeat some. Tap one to correct it."),
    picture: gallery(t("Those that look alike"), tiles, 2),
    answers: answers([
      signedAnswer("camera", t("No: retake"), () => go("retake")),
      signedAnswer("check", t("Yes, all"), (label) => answer(game, question, subjects, label)),
    ]),
  };
}
