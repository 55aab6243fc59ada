// The family's own box: how much of it is known, how to teach more, and all that has been taught.

import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { isLoadingRows, openRows, remember, resumeRows } from "../../store/box.js";
import { state } from "../../store/state.js";
import { readAgain } from "../../store/table.js";
import { button, closableHeading, icon, list } from "../parts.js";
import { intake } from "../screens/intake.js";
import { taughtPictures } from "./lessons.js";
import { progress } from "./progress.js";
import { rowsScreen } from "./rows.js";

export function boxScreen() {
  if (openRows()) return rowsScreen(openRows());
  const { game, resources, place } = state;
  const { reply: box, failure } = resources.box;
  const title = closableHeading("box", t("My box"));
  if (!box || isLoadingRows()) return h("main.sheet.broad", title, h("p", { role: "status" }, failure));
  const usable = !box.trouble || box.lessons.length > 0;
  const worthReading = game?.scan && !game.photo.sample && box.lessons.length > 0;
  return h(
    "main.sheet.broad",
    title,
    box.trouble && h("div.warning.serious", { role: "alert" }, h("p", icon("warning"), box.trouble.text)),
    usable && progress(box.progress),
    box.rows.length > 0 && button("primary.wide", () => resumeRows(box.rows[0]), t("Go on checking the last photo")),
    worthReading && button("plain.wide", () => readAgain(game), t("Read the open game again")),
    usable && h("section.card", h("h3.title", t("Teach my box")), instructions(place.learnt), intake()),
    box.lessons.length > 0 && taughtPictures(box),
    box.forgotten &&
      button("plain.wide", () => remember(box.forgotten), icon("undo"), t("Bring back what was last forgotten")),
  );
}

/** @param {number} [learnt] from the last photo */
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
