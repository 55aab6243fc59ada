// @ts-check
// The fish of one pond, all its tiles on one screen.

import { answer } from "../actions.js";
import { cellOf } from "../board/layout.js";
import { h } from "../dom.js";
import { t, tn, words } from "../i18n.js";
import { fish } from "../nouns.js";
import { button, choice, closeUp, group, icon, iconButton } from "../parts.js";
import { answerButton, answers } from "./parts.js";
import { countedOn, countOn } from "./replies.js";

/** @param {Game} game @param {Question} question */
export function fishQuestion(game, question) {
  const { text, subjects } = question;
  const stocks = subjects.map((subject) => countedOn(game, subject));
  /** @param {number[][]} counted */
  function send(counted) {
    const tiles = subjects.map(({ id }, tile) => ({ id, fish: counted[tile] }));
    answer(game, question, tiles);
  }
  const pictures = subjects.map(({ id }) => closeUp(game, cellOf(game, id)));

  if (stocks.flat().length === 1) {
    const options = [0, 1, 2, 3, 4, 5].map((n) => answerButton(() => send([[n]]), n, { "aria-label": fish(n) }));
    return { title: text, subject: subjects[0], picture: pictures[0], body: answers(options) };
  }

  const shores = subjects.map(({ ponds }, tile) => {
    const counters = ponds.map(({ side }, pond) => {
      const label = ponds[1] ? t("Tile {n}, pond: {side}", { n: tile + 1, side }) : t("Tile {n}", { n: tile + 1 });
      return counter(label, stocks[tile][pond], (n) => {
        stocks[tile][pond] = n;
        countOn(game, subjects[tile], stocks[tile]);
      });
    });
    return h("li", pictures[tile], h("div", counters));
  });
  const left = stocks.flat().filter((count) => count === null).length;
  const total = t("{fish} in all", { fish: fish(stocks.flat().reduce((sum, count) => sum + count)) });
  const label = left ? tn("{n} more to count", "{n} more to count", left) : [icon("check"), total];
  const done = button("primary.wide", !left && (() => send(stocks)), label);
  const subject = subjects.find((_, tile) => stocks[tile].includes(null)) ?? subjects[0];
  return { title: text, subject, body: [h("ul.stack.shores", shores), done] };
}

/** The last number grows with the plus. @param {string} label @param {number} count @param {(n: number) => void} set */
function counter(label, count, set) {
  const last = Math.max(count, 3);
  const options = [0, 1, 2, last].map((n) =>
    choice("chip", n === count, () => set(n), h("span", { "aria-hidden": true }, n), h("span.unseen", fish(n))),
  );
  const more = iconButton("plus", t("More fish"), () => set(Math.min(last + 1, words.most_fish)));
  return [h("small", label), group("counts", label, options, more)];
}
