// The ponds that matter, with a ring on each thing that is taken for a fish. One tap says that they are right.

import { h } from "../../lib/dom.js";
import { t, words } from "../../lib/i18n.js";
import { cellOf, sum } from "../../lib/layout.js";
import { fish } from "../../lib/nouns.js";
import { amendReply, reply } from "../../store/replies.js";
import { ringsOn, typeCount } from "../../store/rings.js";
import { isBusy } from "../../store/scene.js";
import { state } from "../../store/state.js";
import { answerWithRings } from "../../store/table.js";
import { button, choice, figure, icon } from "../parts.js";
import { choiceQuestion } from "./choice.js";
import { GAP, pagesOf } from "./packing.js";
import { answerButton, answers } from "./parts.js";
import { shorePicture } from "./shore.js";

/** @param {Game} game @param {Question} question @returns {Asking} */
export function fishQuestion(game, question) {
  const { text, hint, ponds, instead, about, subjects } = question;
  const { typed = {}, dry, seen = [] } = reply();
  if (dry) {
    const back = button("quiet", () => amendReply({ dry: false }), t("Back to the fish"));
    return { ...choiceQuestion(game, { ...instead, about }), links: back };
  }
  const loose = ponds.map(({ shores, said }, number) => ({
    number,
    queried: said !== null,
    cells: shores.map(({ id }) => cellOf(game, id)),
  }));
  const unseen = loose.filter(({ number }) => !seen.includes(number));
  const [page, ...later] = pagesOf(unseen, state.room);
  const valid = Object.values(typed).every(
    (count) => Number.isInteger(count) && count >= 0 && count <= words.most_fish,
  );
  const label = !valid
    ? t("Type a number from 0 to {n}", { n: words.most_fish })
    : later.length
      ? t("Yes, next")
      : t("Yes");
  function send() {
    if (!valid || isBusy()) return;
    if (later.length) amendReply({ seen: [...seen, ...page.ponds.map(({ number }) => number)] });
    else answerWithRings(game, question, label);
  }
  /** @type {Props} */
  const props = {
    style: `--tile: ${page.tile}px; gap: ${GAP}px`,
    onkeydown: ({ key, repeat, target }) => key === "Enter" && !repeat && target instanceof HTMLInputElement && send(),
  };
  const views = page.ponds.map((shape) => pondView(game, question, shape));
  return {
    title: text,
    hint,
    subject: subjects[1] ? undefined : subjects[0],
    picture: h("div.ponds", props, views),
    answers: answers([answerButton(label, send, [valid && icon("check"), label], { disabled: !valid })]),
    links: [
      seen.length > 0 && button("quiet", () => amendReply({ seen: [] }), t("Start again")),
      instead && button("quiet", () => amendReply({ dry: true }), t("Not all water")),
    ],
  };
}

/** @param {Game} game @param {Question} question @param {import("./packing.js").Shaped} shape */
function pondView(game, question, { number, columns, asOnTable }) {
  const { shores, samples, said } = question.ponds[number];
  const cells = shores.map(({ id }) => cellOf(game, id));
  const [top, left] = [Math.min(...cells.map(({ row }) => row)), Math.min(...cells.map(({ col }) => col))];
  const pictures = shores.map((shore, n) => {
    const style = asOnTable ? `grid-area: ${cells[n].row - top + 1} / ${cells[n].col - left + 1}` : null;
    return shorePicture(game, question, shore, style);
  });
  const several = question.ponds.filter((pond) => !pond.samples).length > 1;
  const name = samples ? t("Elsewhere") : several ? t("Pond {n}", { n: number + 1 }) : t("In this pond");
  const ringed = sum(shores.map((shore) => ringsOn(game, shore).length));
  const kept = reply().typed?.[number] === said;
  const keep =
    said !== null &&
    choice("chip", kept, () => typeCount(number, kept ? undefined : said), t("Keep my {fish}", { fish: fish(said) }));
  return h(
    "div.pond",
    { key: number, role: "group", "aria-label": name },
    h("div.pond-name", samples ? name : h("label", numberField(number, ringed, name), figure("fish")), keep),
    h("div.shores", { class: !asOnTable && "apart", style: `--columns: ${columns}` }, pictures),
  );
}

/** @param {number} pond @param {number} ringed @param {string} name */
function numberField(pond, ringed, name) {
  const { typed = {} } = reply();
  return h("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: words.most_fish,
    "aria-label": name,
    value: pond in typed ? (Number.isFinite(typed[pond]) ? typed[pond] : "") : ringed,
    oninput: ({ target }) => typeCount(pond, target.valueAsNumber),
    onfocus: ({ target }) => target.select(),
  });
}
