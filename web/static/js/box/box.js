// The family's own box: how much of it is known, how to teach more, and all that has been taught.

import { readAgain } from "../actions.js";
import { h } from "../dom.js";
import { t, tn } from "../i18n.js";
import { button, closableHeading, icon, list } from "../parts.js";
import { intake } from "../screens/intake.js";
import { state } from "../state.js";
import { remember, resumeRows } from "./actions.js";
import { taughtPictures } from "./lessons.js";
import { progress } from "./progress.js";
import { rowsScreen } from "./rows.js";

export function boxScreen() {
  if (state.rows) return rowsScreen(state.rows);
  const { box, game } = state;
  const usable = !box?.trouble || box.lessons.length > 0;
  const worthReading = game?.scan && !game.photo.sample && box?.lessons.length > 0;
  return h(
    "main.sheet.broad",
    { key: "box" },
    closableHeading("box", t("My box")),
    box?.trouble && h("div.warning.serious", { role: "alert" }, h("p", icon("warning"), box.trouble.text)),
    box && usable && progress(box.progress),
    box?.rows.length > 0 && button("primary.wide", () => resumeRows(box.rows[0]), t("Go on checking the last photo")),
    worthReading && button("plain.wide", () => readAgain(game), t("Read the open game again")),
    usable && h("section.card", h("h3.title", t("Teach my box")), instructions(state.place.learnt), intake()),
    box?.lessons.length > 0 && taughtPictures(box),
    box?.forgotten &&
      button("plain.wide", () => remember(box.forgotten), icon("undo"), t("Bring back what was last forgotten")),
  );
}

function instructions(learnt) {
  if (learnt) {
    const done = tn("{n} tile learnt!", "{n} tiles learnt!", learnt);
    const next = t("Now turn them over and take another photo, or lay out the next ones.");
    return h("p.learnt", { role: "status" }, icon("check"), h("span", h("b", done), " ", next));
  }
  return list("ol.steps", [
    t("Lay some twenty tiles in rows, touching or not, in any order."),
    t("Photograph them, and check what was read."),
    t("Turn them over, and do the same again."),
  ]);
}
