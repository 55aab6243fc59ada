// The pictures that have been taught, the newest first: to relabel or forget.

import { h } from "../dom.js";
import { faceEditor, openEditor, withDraft } from "../face-editor.js";
import { capital, t, tn } from "../i18n.js";
import { button, confirmation, drawing, figure, framed, icon } from "../parts.js";
import { amend, state } from "../state.js";
import { forget, forgetAll, relabel } from "./actions.js";
import { editorSheet, entry } from "./parts.js";

const askToForget = () => amend({ forgetting: true });
const keep = () => amend({ forgetting: false });
const picture = (lesson) => framed(`/page/box/pictures/${lesson.picture}`, "close-up.taught", "lazy");

/** "What is this?" teaches some sides of a tile, and says nothing of the others. */
function meaning(lesson) {
  if (lesson.face) return drawing(lesson.face);
  const sides = lesson.sides.map((name) => h("span", name && figure(name)));
  return h("span.face.some-sides", sides);
}

export function taughtPictures(lessons) {
  const item = (lesson) =>
    entry({
      picture: picture(lesson),
      meaning: meaning(lesson),
      label: capital(lesson.label),
      returning: state.place.from === lesson.id,
      onclick: () => openEditor("lesson", lesson.draft, { parent: "box", from: lesson.id }),
    });
  const count = tn("{n} taught picture", "{n} taught pictures", lessons.length);
  const question = t("Forget every taught picture, for good? Your games stay.");
  return h(
    "section.stack",
    h("h3", count, h("small", t("Tap one to relabel or forget it."))),
    h("ul.entries", lessons.map(item)),
    state.place.forgetting
      ? h("div.card", confirmation(question, [t("Keep them"), keep], [t("Forget all"), forgetAll]))
      : button("plain.wide", askToForget, icon("bin"), t("Forget all")),
  );
}

export function lessonScreen() {
  const { from: id, draft, forgetting } = state.place;
  const lesson = state.box?.lessons.find((each) => each.id === id);
  if (!lesson) return null;
  const hint = t("Taught so far: {sides}. Check the other sides before you save.", { sides: lesson.label });
  const seenAs = lesson.face ? t("As taught") : t("As read");
  const editor = [
    !lesson.face && h("p.hint", hint),
    faceEditor({ picture: picture(lesson), seen: lesson.draft, seenAs }),
  ];
  const save = draft && !draft.missing && !state.saving && withDraft(({ face }) => relabel(lesson, face));
  const lose = [t("Forget"), () => forget(lesson)];
  const buttons = forgetting
    ? h("div.stack", confirmation(t("Forget this picture for good?"), [t("Keep it"), keep], lose))
    : [
        button("plain", askToForget, icon("bin"), t("Forget")),
        button("primary", save, draft?.missing ?? [icon("check"), t("Save")]),
      ];
  return editorSheet(`lesson ${id}`, t("What does this picture show?"), editor, buttons);
}
