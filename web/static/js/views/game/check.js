// A check during play, and whether an open field can still be closed.

import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { endCheck } from "../../store/games.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { setWool, woolOf } from "../../store/table.js";
import { button, drawing, heading, toggle } from "../parts.js";
import { rulesOf } from "../seating/house-rules.js";
import { tool } from "./tools.js";

/** @param {Game} check @returns {Panel} */
export function checkPanel(check) {
  const wool = toggle(woolOf(check), () => setWool(check, !woolOf(check)), h("b", t("Waterproof wool")));
  const panel = [
    h(
      "section.card.check",
      heading("check", t("Tap the field in dispute")),
      h("p.hint", t("No other screen shows this photo, and it is not kept.")),
      check.scan.ponds.length > 0 && wool,
    ),
    h(
      "div.tools",
      tool("correcting", "pencil", t("Correct")),
      tool("adding", "picture", t("Add a photo")),
      tool("check", "camera", t("Check again")),
    ),
    button("primary.wide", endCheck, t("Back to the game")),
  ];
  return { panel };
}

/** @param {Game} game */
export function rulingsOfCheck({ check }) {
  const rules = rulesOf({ rulings: check.rulings });
  return rules && h("p.hint", t("As last time: {rules}", { rules }));
}

export const closingOf = () => (state.resources.closing?.stale ? undefined : state.resources.closing?.reply);

/** @param {Verdict} verdict */
export function closingPart({ sure, gaps }) {
  const waiting = h("p.hint", state.resources.closing?.failure ?? t("Going through the tiles that are left…"));
  const body = closingOf() ? closingAnswer(closingOf()) : waiting;
  return (
    sure &&
    gaps.length > 0 &&
    h("div.closing", { "aria-live": "polite" }, h("h3", t("Can this still be closed?")), body)
  );
}

/** @param {Closing} closing */
function closingAnswer({ answer, why, sure, faces, doubts, dead_ends: holes }) {
  const example = [h("span.hint", t("For example:")), faces.map((face) => drawing(face, t("A tile that is left")))];
  const stuck = tn(
    "No tile of the base box is left for the framed place.",
    "No tile of the base box is left for the framed places.",
    holes.length,
  );
  const offered = !sure && (doubts.length > 0 || !state.place.settling);
  return [
    h("p.title", answer),
    !sure && h("p.unsure", t("It rests on tiles that may have been missed or misread.")),
    h("p", why),
    holes.length > 0 && h("p.hint", stuck),
    faces.length > 0 && h("div.chips", example),
    offered && button("plain", () => amend({ settling: true, asking: true }), t("Make sure")),
  ];
}
