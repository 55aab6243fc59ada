// @ts-check
// One answer that taught several pictures: to change or forget at once, or to mend picture by picture.

import { h } from "../dom.js";
import { capital, t } from "../i18n.js";
import { button, choice, drawing, figure, group, icon } from "../parts.js";
import { amend, state } from "../state.js";
import { changeAnswer, forgetAnswer } from "./actions.js";
import { forgetOr, pictureEntry } from "./lessons.js";
import { editorSheet } from "./parts.js";

/** @typedef {{value: string, label: string, figure?: string, face?: string}} Option */
/** @typedef {Option & {id: string, kind: string, extent: string, options: Option[], members: object[]}} Taught */

/** @type {Record<string, string>} */
const TITLES = {
  terrain: t("What are these sides?"),
  character: t("Who is this?"),
  fish: t("The fish that you counted"),
};

export function answerScreen() {
  /** @type {{answer: Taught, value: string}} */
  const { answer, value } = state.place;
  const picks = answer.options.map((option) => {
    const look = [option.face ? drawing(option.face) : figure(option.figure), h("span", capital(option.label))];
    return choice("pick", option.value === value, () => amend({ value: option.value }), look);
  });
  const members = answer.members.map((lesson) => pictureEntry(lesson, answer.id));
  const editor = [
    picks.length > 0 && group(answer.kind === "terrain" ? "picks.terrains" : "picks", t("Answers"), picks),
    h("h3", answer.extent, h("small", t("Tap one to mend it alone."))),
    h("ul.entries", members),
  ];
  const changed = value !== answer.value && !state.saving && (() => changeAnswer(answer, value));
  const save = picks.length > 0 && button("primary", changed, icon("check"), t("Change them all"));
  const question = t("Forget this answer? What other answers taught about these tiles stays.");
  const buttons = forgetOr(save, question, () => forgetAnswer(answer));
  return editorSheet(`answer ${answer.id}`, TITLES[answer.kind], editor, buttons);
}
