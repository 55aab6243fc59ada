// @ts-check
// The ponds that matter, with a ring on each thing that is taken for a fish. One tap says that they are right.

import { answer } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn, words } from "../i18n.js";
import { fish } from "../nouns.js";
import { button, choice, icon } from "../parts.js";
import { choiceQuestion } from "./choice.js";
import { answerButton } from "./parts.js";
import { amendReply, reply } from "./replies.js";
import { onlyTheOneTapped, ringsOn, shorePicture } from "./rings.js";

const FEW = 9; // tiles, up to which they are shown three to a row

/** @param {Game} game @param {Question} question */
export function fishQuestion(game, question) {
  const { text, hint, ponds, instead, about } = question;
  const { typed = {}, spread, dry } = reply();
  if (dry) {
    const asking = choiceQuestion(game, { ...instead, about });
    return {
      ...asking,
      step: "dry",
      body: [asking.body, button("quiet", () => amendReply({ dry: false }), t("Back to the fish"))],
    };
  }

  const valid = Object.values(typed).every(
    (count) => Number.isInteger(count) && count >= 0 && count <= words.most_fish,
  );
  function send() {
    const tiles = ponds.map(({ shores }, pond) => ({
      shores: shores.map((shore) => ({ id: shore.id, side: shore.sides[0], rings: ringsOn(game, shore) })),
      typed: typed[pond] ?? null,
    }));
    if (valid) answer(game, question, tiles);
  }
  const columns = ponds.flatMap(({ shores }) => shores).length > FEW ? 4 : 3;
  const views = ponds.map((pond, number) => pondView(game, question, number, columns));
  /** @param {KeyboardEvent & {target: Element}} event */
  const onkeydown = ({ key, repeat, target }) => key === "Enter" && !repeat && target.matches("input") && send();
  const yes = valid ? [icon("check"), t("Yes")] : t("Type a number from 0 to {n}", { n: words.most_fish });
  const body = [
    h("div.ponds", { class: `by-${columns}`, onkeydown }, views),
    h(
      "p.spread",
      { role: "status" },
      spread && tn("{n} look-alike changed too.", "{n} look-alikes changed too.", spread.others),
      spread && button("quiet", () => onlyTheOneTapped(game, question), t("Only that one")),
    ),
    answerButton(send, yes, { class: "wide yes", disabled: !valid }),
    instead && button("quiet", () => amendReply({ dry: true }), t("This is not all water")),
  ];
  return { title: text, hint, subject: question.subjects[1] ? undefined : question.subjects[0], body };
}

/** A pond lies as it does on the table, if that fits. @param {Game} game @param {Question} question */
function pondView(game, question, /** @type {number} */ number, /** @type {number} */ columns) {
  const { shores, samples, said } = question.ponds[number];
  const cells = shores.map(({ id }) => cellOf(game, id));
  const [top, left] = [Math.min(...cells.map(({ row }) => row)), Math.min(...cells.map(({ col }) => col))];
  const [height, width] = [
    Math.max(...cells.map(({ row }) => row - top + 1)),
    Math.max(...cells.map(({ col }) => col - left + 1)),
  ];
  const fits = !samples && width <= columns && height <= Math.ceil(cells.length / columns) + 1;
  const span = Math.max(columns === 3 ? 3 : 2, Math.min(columns, fits ? width : cells.length));
  const pictures = shores.map((shore, n) => {
    const style = fits ? `grid-area: ${cells[n].row - top + 1} / ${cells[n].col - left + 1}` : null;
    return shorePicture(game, question, shore, number, style);
  });
  const several = question.ponds.filter((pond) => !pond.samples).length > 1;
  const name = samples ? t("Elsewhere on the table") : several ? t("Pond {n}", { n: number + 1 }) : t("In this pond");
  const ringed = shores.reduce((sum, shore) => sum + ringsOn(game, shore).length, 0);
  const title = samples
    ? question.ponds[1] && h("p.pond-name", name)
    : h("label.pond-name", name, numberField(number, ringed), t("fish"));
  const tiles = h("div.shores", { class: fits && "joined-up", style: `--span: ${span}` }, pictures);
  return h(
    "div.pond",
    { role: "group", "aria-label": name, style: `grid-column: span ${span}` },
    title,
    said !== null && insisting(number, said),
    tiles,
  );
}

/** @param {number} pond @param {number} said the number that is queried */
function insisting(pond, said) {
  const { typed = {} } = reply();
  const others = Object.fromEntries(Object.entries(typed).filter(([number]) => Number(number) !== pond));
  const kept = typed[pond] === said;
  const toggle = () => amendReply({ typed: kept ? others : { ...typed, [pond]: said } });
  return choice("chip", kept, toggle, t("Keep my {fish}", { fish: fish(said) }));
}

/** @param {number} pond @param {number} ringed */
function numberField(pond, ringed) {
  const { typed = {} } = reply();
  /** @param {Event & {target: HTMLInputElement}} event */
  const oninput = ({ target }) => amendReply({ typed: { ...typed, [pond]: target.valueAsNumber } });
  const onfocus = (/** @type {Event & {target: HTMLInputElement}} */ { target }) => target.select();
  const value = pond in typed ? (Number.isFinite(typed[pond]) ? typed[pond] : "") : ringed;
  return h("input", { type: "number", inputmode: "numeric", min: 0, max: words.most_fish, value, oninput, onfocus });
}
