// What has been taught, the newest first: whole answers and single pictures, to relabel or forget.

import { h } from "../dom.js";
import { faceEditor, openEditor, withDraft } from "../face-editor.js";
import { capital, t, tn } from "../i18n.js";
import { button, confirmation, drawing, figure, framed, icon } from "../parts.js";
import { amend, state } from "../state.js";
import { forget, forgetAll, openAnswer, relabel, showMoreOfBox } from "./actions.js";
import { editorSheet, entry } from "./parts.js";

const askToForget = () => amend({ forgetting: true });
const keep = () => amend({ forgetting: false });
const picture = (name) => framed(`/page/box/pictures/${name}`, "close-up.taught", "lazy");

/** "What is this?" teaches some sides of a tile, and says nothing of the others. */
function someSides(names) {
  const sides = names.map((name) => h("span", name && figure(name)));
  return h("span.face.some-sides", sides);
}

/** `from` is the entry of the list that it belongs to. */
export function pictureEntry(lesson, from = lesson.id) {
  const side = Math.max((lesson.told ?? lesson.sides).findIndex(Boolean), 0);
  return entry({
    picture: picture(lesson.picture),
    meaning: lesson.told || !lesson.face ? someSides(lesson.told ?? lesson.sides) : drawing(lesson.face),
    label: capital(lesson.label),
    returning: state.place.from === lesson.id,
    onclick: () => openEditor("lesson", lesson.draft, { parent: "box", from, lesson, side }),
  });
}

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

export function taughtPictures({ lessons, pictures, more }) {
  const items = lessons.map((each) => (each.kind ? answerEntry(each) : pictureEntry(each)));
  const count = tn("{n} taught picture", "{n} taught pictures", pictures);
  const question = t("Forget every taught picture? Your games stay.");
  return h(
    "section.stack",
    h("h3", count, h("small", t("Tap one to relabel or forget it."))),
    h("ul.entries", items),
    more && button("plain.wide", showMoreOfBox, t("Show older pictures")),
    state.place.forgetting
      ? h("div.card", confirmation(question, [t("Keep them"), keep], [t("Forget all"), forgetAll]))
      : button("plain.wide", askToForget, icon("bin"), t("Forget all")),
  );
}

/** The dock's buttons: Forget, which asks first, and then `save`. */
export function forgetOr(save, question, lose) {
  if (!state.place.forgetting) return [button("plain", askToForget, icon("bin"), t("Forget")), save];
  return h("div.stack", confirmation(question, [t("Keep it"), keep], [t("Forget"), lose]));
}

export function lessonScreen() {
  const { lesson, draft } = state.place;
  if (!lesson) return null;
  const hint = t("Taught so far: {sides}. Check the other sides before you save.", { sides: lesson.label });
  const editor = [
    !lesson.face && h("p.hint", hint),
    faceEditor({ picture: picture(lesson.picture), seen: lesson.draft, seenAs: t("As taught") }),
  ];
  const save = draft && !draft.missing && !state.saving && withDraft(({ face }) => relabel(lesson, face));
  const saving = button("primary", save, draft?.missing ?? [icon("check"), t("Save")]);
  const buttons = forgetOr(saving, t("Forget this picture?"), () => forget(lesson));
  return editorSheet(`lesson ${lesson.id}`, t("What does this picture show?"), editor, buttons);
}
