// What has been taught, the newest first: whole answers and single pictures, to relabel or forget.

import { taughtUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { capital, t, tn } from "../../lib/i18n.js";
import { forget, openAnswer, openLesson, relabel } from "../../store/box.js";
import { amend } from "../../store/navigation.js";
import { LISTED } from "../../store/resources.js";
import { state } from "../../store/state.js";
import { faceEditor } from "../face-editor.js";
import { button, confirmation, drawing, figure, framed, icon, keeping } from "../parts.js";
import { editorSheet, entry } from "./parts.js";

const askToForget = () => amend({ confirming: "lessons" });
/** @param {string} name */
const picture = (name) => framed(taughtUrl(name), "close-up.taught", "lazy");

/** "What is this?" teaches some sides of a tile, and says nothing of the others. @param {string[]} names */
const someSides = (names) => h("span.face.some-sides", ...names.map((name) => h("span", name && figure(name))));

/** @param {Lesson} lesson @param {Place["from"]} from the entry of the list that it belongs to */
export const pictureEntry = (lesson, from = lesson.id) =>
  entry({
    picture: picture(lesson.picture),
    meaning: lesson.told || !lesson.face ? someSides(lesson.told ?? lesson.sides) : drawing(lesson.face),
    label: capital(lesson.label),
    returning: state.place.from === lesson.id,
    onclick: () => openLesson(lesson, from),
  });

/** @param {Lesson} answer */
function answerEntry(answer) {
  const label = `${capital(answer.label)} · ${answer.extent}`;
  return entry({
    picture: h("div.mosaic", answer.pictures.map(picture)),
    meaning: answer.face ? drawing(answer.face) : h("span.face.named", figure(answer.figure)),
    label,
    note: label,
    returning: state.place.from === answer.id,
    onclick: () => openAnswer(answer),
  });
}

/** @param {Box} box */
export function taughtPictures({ lessons, pictures, more }) {
  const count = tn("{n} taught picture", "{n} taught pictures", pictures);
  const lose = { label: t("Forget all"), run: () => forget(t("Everything was forgotten.")) };
  return h(
    "section.stack",
    h("h3", count, h("small", t("Tap one to relabel or forget it."))),
    h(
      "ul.entries",
      lessons.map((each) => (each.kind ? answerEntry(each) : pictureEntry(each))),
    ),
    more && button("plain.wide", () => amend({ count: lessons.length + LISTED.box }), t("Show older pictures")),
    state.place.confirming
      ? h("div.card", confirmation(t("Forget every taught picture? Your games stay."), keeping(t("Keep them")), lose))
      : button("plain.wide", askToForget, icon("bin"), t("Forget all")),
  );
}

/** The dock's buttons: Forget, which asks first, and then `save`. @param {View} save @param {string} question @param {() => unknown} run */
export function forgetOr(save, question, run) {
  if (!state.place.confirming) return [button("plain", askToForget, icon("bin"), t("Forget")), save];
  return h("div.stack", confirmation(question, keeping(t("Keep it")), { label: t("Forget"), run }));
}

export function lessonScreen() {
  const { lesson, editor } = state.place;
  const hint = t("Taught so far: {sides}. Check the other sides before you save.", { sides: lesson.label });
  const choices = [
    !lesson.face && h("p.hint", hint),
    faceEditor({ picture: picture(lesson.picture), seenAs: t("As taught") }),
  ];
  const whole = editor.draft && !editor.draft.missing;
  const save = button("primary", whole && (() => relabel(lesson)), editor.draft?.missing ?? [icon("check"), t("Save")]);
  const buttons = forgetOr(save, t("Forget this picture?"), () => forget(t("Picture forgotten."), lesson.id));
  return editorSheet(t("What does this picture show?"), choices, buttons);
}
