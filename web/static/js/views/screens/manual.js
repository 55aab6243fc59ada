// The rules as Moutons applies them, with their drawings, and a page of help.

import { ruleUrl } from "../../api/urls.js";
import { isHandheld } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { icon, list, sheet } from "../parts.js";
import { howToAddTheIcon } from "./home-screen.js";

const RULES = {
  closed: t("Your best closed field counts: one point for each sheep."),
  open: t("A field that touches the bare table is open, and scores nothing."),
  wolf: t("A wolf cancels every field that borders his forest."),
  "guards-protect": t("A hunter stops him only by covering him, or by being there first."),
  "shared-pond": t("A closed pond gives its fish to each closed field beside it."),
  fisherman: t("A fisherman takes all the fish, unless a warden stops him."),
  waterproof: t("With waterproof wool, your fields on one pond count as one."),
  "shared-ties": t("Equal totals go to the better field, then to the next best."),
};
const HELP = {
  camera: t("Photograph the whole table from above, with no flash."),
  players: t("Say who played, and who stopped first."),
  help: t("Moutons asks only what could change the score, and learns from your answers."),
  lens: t("Someone disagrees? Tap the field, and Moutons shows why it counts or not."),
  pencil: t("A tile was misread? Press Correct, and tap it."),
  undo: t("A slip of the finger? Press Undo."),
};

export function rulesScreen() {
  const rules = Object.entries(RULES).map(([name, text]) => [h("img", { src: ruleUrl(name), alt: "" }), h("p", text)]);
  const bonuses = h(
    "p",
    t("Stopping first, second or third earns 6, 3 or 1. The last gains nothing. The moo box costs 2."),
  );
  return sheet("sheet.broad", t("Rules"), list("ul.rules", rules), bonuses);
}

export function helpScreen() {
  const lines = Object.entries(HELP).map(([picture, text]) => [icon(picture), text]);
  const marks = [
    t("A solid outline is closed and safe. A broken one scores nothing."),
    t("A red ring is a gap in a field, and a blue one in a pond."),
    t("Dots and a cross are the wolf's way in."),
  ];
  const shortcut = isHandheld() && [h("h3", t("Next time, one tap.")), h("p", howToAddTheIcon())];
  return sheet(
    "sheet",
    t("Help"),
    list("ul.help", lines),
    h("h3", t("On the photo")),
    list("ul.notes", marks),
    shortcut,
  );
}
