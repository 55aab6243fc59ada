// Each player's wins so far, against time. Places are in hundredths of the plot, so its letters keep their size.

import { dayOf, hourOf, localParts } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { choice, folded, group, list } from "../parts.js";
import { mark, plotted, swatch, togglePlotted } from "./lines.js";

const APART = 0.9; // between lines that would otherwise hide each other
const LEAD_IN = 0.04; // of the time, before the first game
const HOUR_MS = 3_600_000;

/** Round numbers from 0, the last of which is at least `most`. @param {number} most */
function ticksUpTo(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => most <= 5 * each);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, index) => index * step);
}

/** @param {Season} season */
export function plotCard({ players, period }) {
  if (!players.some(({ wins }) => wins)) return null;
  const names = plotted(players);
  const shown = players.filter(({ name }) => names.includes(name));
  /** @param {Standing} player */
  const key = ({ name, wins }) => [swatch(names.indexOf(name)), h("bdi", name), h("b", wins)];
  /** @param {Standing} player */
  const chip = ({ name }) => choice("chip", names.includes(name), () => togglePlotted(players, name), h("bdi", name));
  const label = t("Choose the players");
  return h(
    "section.card",
    h("h3.title", t("Wins over time")),
    drawing(shown, names, period),
    h("div", { "aria-hidden": true }, list("ul.legend", shown.map(key))),
    list("ul.unseen", shown.map(inWords)),
    players.length > 2 &&
      folded(
        label,
        h("p.hint", t("Up to {n} at a time.", { n: names.length })),
        group("chips", label, players.map(chip)),
      ),
  );
}

/** What a line shows, for a screen reader. @param {Standing} player */
function inWords({ name, wins, won }) {
  if (!wins) return t("{name}: no win.", { name });
  const values = { name, first: dayOf(won[0]), last: dayOf(won.at(-1)) };
  if (values.first === values.last)
    return tn("{name}: {n} win, on {first}.", "{name}: {n} wins, on {first}.", wins, values);
  return t("{name}: {n} wins, from {first} to {last}.", { ...values, n: wins });
}

/** @param {Standing[]} players @param {(string | null)[]} names @param {[string, string]} period */
function drawing(players, names, period) {
  const [first, last] = period.map(Date.parse);
  const length = last - first || HOUR_MS;
  const ticks = ticksUpTo(Math.max(1, ...players.map(({ wins }) => wins)));
  /** @param {number} moment */
  const x = (moment) => (100 * ((moment - first) / length + LEAD_IN)) / (1 + 2 * LEAD_IN);
  /** @param {number} wins */
  const y = (wins) => 100 - (100 * wins) / ticks.at(-1);
  const apart = Math.min(APART, (y(0) - y(1)) / (2 * names.length)); // all told, under half a win

  const lines = players.map(({ name, won }, index) => {
    const shift = (index - (players.length - 1) / 2) * apart;
    const steps = won.map(
      (moment, before) => `H${x(Date.parse(moment)).toFixed(2)}V${(y(before + 1) + shift).toFixed(2)}`,
    );
    // The marks of equal players stand side by side.
    const end = 100 - 4.5 * players.slice(index + 1).filter(({ wins }) => wins === won.length).length;
    const look = names.indexOf(name);
    const path = h(`path.wins.look-${look}`, { d: `M0,${100 + shift}${steps.join("")}H100` });
    return { path, tip: mark(look, `${end}%`, `${y(won.length) + shift}%`) };
  });
  const rules = ticks.map((wins) => {
    const height = `${y(wins)}%`;
    return [h("line", { x2: "100%", y1: height, y2: height }), h("text.count", { x: -8, y: height, dy: 4 }, wins)];
  });
  const oneDay = localParts(period[0]).date === localParts(period[1]).date;
  const ends = oneDay
    ? [`${dayOf(first)}, ${hourOf(first)}`, last > first && hourOf(last)]
    : [dayOf(first), dayOf(last)];
  return h(
    "div.plot",
    { "aria-hidden": true },
    h(
      "svg",
      rules,
      h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines.map(({ path }) => path).reverse()),
      lines.map(({ tip }) => tip),
    ),
    h(
      "p.hint",
      ends.map((text) => h("span", text)),
    ),
  );
}
