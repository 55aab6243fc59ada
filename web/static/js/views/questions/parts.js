// What the kinds of question share.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { state } from "../../store/state.js";
import { group, icon } from "../parts.js";

const GAP = 5; // pixels between the pictures of a gallery
const LARGEST = 230;

/**
 * It shows as chosen while a change with its label is on its way.
 * @type {(label: string, onclick: (label: string) => unknown, look?: View, props?: Props) => View}
 */
export function answerButton(label, onclick, look = label, props = {}) {
  const chosen = state.changes.some(({ choice, scene }) => choice === label && scene === state.scene);
  return h(`button.answer${chosen ? ".chosen" : ""}`, { onclick: () => onclick(label), ...props }, look);
}

/** @type {(sign: string, label: string, onclick: (label: string) => unknown) => View} */
export const signedAnswer = (sign, label, onclick) => answerButton(label, onclick, [icon(sign), label]);

/** @param {View[]} buttons */
export const answers = (buttons) => group(`answers.of-${buttons.length}`, t("Answers"), buttons);

/** Pictures, as large as they can be with all in view. @param {string} label @param {View[]} pictures @param {number} shape width over height */
export function gallery(label, pictures, shape = 1) {
  const { width, height } = state.room;
  const sizes = pictures.map((_, n) =>
    Math.min(width / (n + 1) - GAP, (height / Math.ceil(pictures.length / (n + 1)) - GAP) * shape),
  );
  const style = `--size: ${Math.floor(Math.min(LARGEST, Math.max(...sizes)))}px; gap: ${GAP}px`;
  return h("div.gallery", { role: "group", "aria-label": label, style }, pictures);
}
