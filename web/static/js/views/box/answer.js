// One answer that taught several pictures: to change or forget at once, or to mend picture by picture.

import { h } from "../../lib/dom.js";
import { capital, t } from "../../lib/i18n.js";
import { changeAnswer, forget } from "../../store/box.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { button, choice, drawing, figure, group, icon } from "../parts.js";
import { forgetOr, pictureEntry } from "./lessons.js";
import { editorSheet } from "./parts.js";

/** @type {Record<string, string>} */
const TITLES = {
  terrain: t("What are these sides?"),
  character: t("Who is this?"),
  fish: t("The fish that you counted"),
};

export function answerScreen() {
  const { answer, value } = state.place;
  const picks = answer.options.map((option) => {
    const look = [option.face ? drawing(option.face) : figure(option.figure), h("span", capital(option.label))];
    return choice("pick", option.value === value, () => amend({ value: option.value }), look);
  });
  const editor = [
    picks.length > 0 && group(answer.kind === "terrain" ? "picks.terrains" : "picks", t("Answers"), picks),
    h("h3", answer.extent, h("small", t("Tap one to mend it alone."))),
    h(
      "ul.entries",
      answer.members.map((lesson) => pictureEntry(lesson, answer.id)),
    ),
  ];
  const change = value !== answer.value && (() => changeAnswer(answer, value));
  const save = picks.length > 0 && button("primary", change, icon("check"), t("Change them all"));
  const question = t("Forget this answer? What other answers taught about these tiles stays.");
  return editorSheet(
    TITLES[answer.kind],
    editor,
    forgetOr(save, question, () => forget(t("Answer forgotten."), answer.id)),
  );
}
