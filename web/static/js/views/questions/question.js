// One question, which fills the screen: what it asks, what is at stake, its place, and its answers.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { cellOf } from "../../lib/layout.js";
import { flockName } from "../../lib/nouns.js";
import { setRoom } from "../../store/display.js";
import { openTile } from "../../store/editor.js";
import { go, goBack } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { askLater, currentQuestion, openQuestions } from "../../store/steps.js";
import { button, figure, heading } from "../parts.js";
import { boxQuestion, joinQuestion } from "./belonging.js";
import { choiceQuestion } from "./choice.js";
import { fishQuestion } from "./fish.js";
import { locator } from "./pictures.js";
import { photoQuestion, placeQuestion } from "./places.js";

/** @type {Record<string, (game: Game, question: Question) => Asking>} */
const KINDS = { fish: fishQuestion, place: placeQuestion, photo: photoQuestion, join: joinQuestion, box: boxQuestion };

const measuring = new ResizeObserver((changes) => setRoom(changes.at(-1).contentRect));

/** @param {Element} node */
function measure(node) {
  measuring.disconnect();
  measuring.observe(node);
}

export function questionScreen() {
  const [{ game, place, scene }, question] = [state, currentQuestion()];
  const { title, hint, picture, answers, links, subject } = (KINDS[question.kind] ?? choiceQuestion)(game, question);
  const { colours = [], text } = question.stake ?? {};
  const flocks = colours.map((colour) => [figure(colour), h("span.unseen", flockName(colour), " ")]);
  const showTable = place.asking ? goBack : () => go("table", { from: question.about });
  const skip = place.asking
    ? button("quiet", goBack, t("Not now"))
    : openQuestions().length > 1 && button("quiet", askLater, t("Ask me later"));
  return h(
    `main.question.about-${question.kind}`,
    { key: scene },
    h(
      "div.asking",
      heading(title, title),
      hint && h("p.hint", hint),
      text && h("p.stake", flocks, h("span.amount", text)),
    ),
    h("button.locator", { onclick: showTable, "aria-label": t("See it on the table") }, locator(game, question)),
    h("div.pictures", { onmount: measure }, picture),
    answers,
    h(
      "div.links",
      subject && button("quiet", () => openTile(cellOf(game, subject.id)), t("Something else")),
      links,
      skip,
    ),
  );
}
