// What can be done with a game's table, and the table by itself, for as long as there is no podium.

import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { go, goHome } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { button, closableHeading, icon } from "../parts.js";
import { exportLinks } from "./exports.js";
import { warningCard, warningMarks } from "./warnings.js";

/** @type {(place: string, picture: string, label: string) => View} */
export const tool = (place, picture, label) => button("tool", () => go(place), icon(picture), label);

/** The warnings, and the tools. @param {Game} game */
export function toolsOf(game) {
  const aside = game.scan.aside.length;
  const why = h(
    "div.chips",
    button("plain", () => go("box"), t("See why")),
  );
  const trouble = t("This game is saved, but the tiles that you taught cannot be used or added to.");
  return [
    h(
      "div.stack",
      game.scan.warnings.map((warning) => warningCard(game, warning)),
    ),
    aside > 0 && h("p.hint.centred", tn("{n} loose tile is not counted.", "{n} loose tiles are not counted.", aside)),
    state.pulse.box_trouble && h("div.warning", h("p", icon("warning"), trouble), why),
    !game.confirmed &&
      h(
        "div.tools",
        tool("seating", "players", t("Players")),
        tool("correcting", "pencil", t("Correct")),
        tool("adding", "picture", t("Add a photo")),
        tool("retake", "camera", t("Retake")),
      ),
    h(
      "div.tools",
      tool("check", "lens", t("Just check")),
      tool("rules", "book", t("Rules")),
      tool("help", "help", t("Help")),
    ),
    h("div.card.slim", exportLinks(game)),
  ];
}

/** @param {Game} game @returns {Panel} */
export function tablePanel(game) {
  const question = game.scan.questions.find(({ about }) => about === state.place.from);
  const back = button("primary.wide", goHome, t("Back to the questions"));
  const panel = [h("section.card", closableHeading("table", t("The table")), back), toolsOf(game)];
  const marks = warningMarks(game.scan.warnings);
  return { panel, marks: { ...marks, flagged: [...marks.flagged, ...(question?.cells ?? [])] } };
}
