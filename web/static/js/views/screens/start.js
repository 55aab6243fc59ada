// The first screen. A laptop leads with its QR code, and a phone with its camera.

import { sampleUrl } from "../../api/urls.js";
import { isComputer, isHandheld } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { COLOURS } from "../../lib/nouns.js";
import { go } from "../../store/navigation.js";
import { trySample } from "../../store/photos.js";
import { button, figure } from "../parts.js";
import { iconTip } from "./home-screen.js";
import { intake } from "./intake.js";
import { pairing } from "./pairing.js";
import { tablesToJoin } from "./tables.js";

const SAMPLES = {
  "first-game": t("A first game"),
  "wolf-and-hunter": t("Wolf and hunter"),
  ponds: t("Ponds and fish"),
  "full-table": t("A full table"),
};

export function startScreen() {
  const hero = h(
    "div.hero",
    iconTip() || h("div.meadow", { "aria-hidden": true }, COLOURS.map(figure)),
    h("h2", t("Who won the sheep war?")),
    h("p", t("One photo of the table, and Moutons counts every flock.")),
  );
  const tries = Object.entries(SAMPLES).map(([name, label]) =>
    button("sample", () => trySample(name), h("img", { src: sampleUrl(name), alt: "" }), label),
  );
  const samples = h(
    "section.stack.trial",
    h("h3", t("No game at hand? Try a sample"), h("small", t("Rendered tables, in our own drawings."))),
    h("div.samples", tries),
  );
  /** @type {(why: string, place: string, label: string) => View} */
  const aside = (why, place, label) =>
    h(
      "p.hint.centred.aside",
      why,
      button("quiet", () => go(place), label),
    );
  const checking = aside(t("A dispute during play?"), "check", t("Just check"));
  const teaching = aside(t("The expansion, or another edition?"), "box", t("Teach my box"));
  const readying = isComputer && aside(t("No walk to the computer next time?"), "settings", t("Set it up"));
  const help = aside("", "help", t("Help"));
  if (isHandheld()) return h("main.start", hero, intake(), checking, tablesToJoin(), samples, teaching, help);
  return h(
    "main.start.desk",
    hero,
    h("section.card", h("h3.title", t("Scan with a phone")), pairing()),
    h("section.card", h("h3.title", t("Or use this computer")), intake(), samples),
    tablesToJoin(),
    h("div.asides", readying, checking, teaching, help),
  );
}
