// The pictures that have been taught, the newest first: to relabel or forget.

import { h } from "../dom.js";
import { faceEditor, missingFrom } from "../face-editor.js";
import { faceOf, isComplete } from "../faces.js";
import { capital, t, tn } from "../i18n.js";
import { describeFace, NOUNS, SIDE_NAMES } from "../nouns.js";
import { button, confirmation, drawing, figure, icon } from "../parts.js";
import { amend, go, state } from "../state.js";
import { forget, forgetAll, relabel } from "./actions.js";
import { editorSheet, entry } from "./parts.js";

const picture = (lesson) =>
  h(
    "div.close-up.taught",
    {},
    h("img", { src: `/page/box/pictures/${lesson.picture}`, alt: t("The tile in the photo"), loading: "lazy" }),
  );
const draftOf = (lesson) => lesson.face ?? faceOf(lesson.guess);

/** "What is this?" teaches some sides of a tile, and says nothing of the others. */
function meaning(lesson) {
  if (lesson.face) return drawing(lesson.face);
  return h(
    "span.face.some-sides",
    {},
    lesson.sides.map((name) => h("span", {}, name && figure(name))),
  );
}

function describe(lesson) {
  if (lesson.face) return describeFace(lesson.face);
  const told = lesson.sides.map((name, side) => name && `${NOUNS[name]} (${SIDE_NAMES[side]})`);
  return told.filter(Boolean).join(", ");
}

export function taughtPictures(lessons) {
  const item = (lesson) =>
    entry({
      picture: picture(lesson),
      meaning: meaning(lesson),
      label: capital(describe(lesson)),
      returning: state.place.from === lesson.id,
      onclick: () => go("lesson", { parent: "box", from: lesson.id, draft: draftOf(lesson), side: 0 }),
    });
  const keep = () => amend({ forgetting: false });
  return h(
    "section.stack",
    {},
    h(
      "h3",
      {},
      tn("{n} taught picture", "{n} taught pictures", lessons.length),
      h("small", {}, t("Tap one to relabel or forget it.")),
    ),
    h("ul.entries", {}, lessons.map(item)),
    state.place.forgetting
      ? h(
          "div.card",
          {},
          confirmation(
            t("Forget every taught picture, for good? Your games stay."),
            [t("Keep them"), keep],
            [t("Forget all"), forgetAll],
          ),
        )
      : button("plain.wide", () => amend({ forgetting: true }), icon("bin"), t("Forget all")),
  );
}

export function lessonScreen() {
  const { from: id, draft, forgetting } = state.place;
  const lesson = state.box?.lessons.find((each) => each.id === id);
  if (!lesson) return null;
  const keep = () => amend({ forgetting: false });
  const save = { type: "button", disabled: !isComplete(draft) || state.saving, onclick: () => relabel(lesson, draft) };
  return editorSheet(
    `lesson ${id}`,
    t("What does this picture show?"),
    [
      !lesson.face &&
        h(
          "p.hint",
          {},
          t("Taught so far: {sides}. Check the other sides before you save.", { sides: describe(lesson) }),
        ),
      faceEditor({
        picture: picture(lesson),
        seen: draftOf(lesson),
        seenAs: lesson.face ? t("As taught") : t("As read"),
      }),
    ],
    forgetting
      ? h(
          "div.stack",
          {},
          confirmation(t("Forget this picture for good?"), [t("Keep it"), keep], [t("Forget"), () => forget(lesson)]),
        )
      : [
          button("plain", () => amend({ forgetting: true }), icon("bin"), t("Forget")),
          h("button.primary", save, missingFrom(draft) ?? [icon("check"), t("Save")]),
        ],
  );
}
