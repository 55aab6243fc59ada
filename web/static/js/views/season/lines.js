// Which players are on the plot, and how each one's line looks. Its dashes and its mark tell it apart without colour.

import { h } from "../../lib/dom.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";

const MARKS = [
  "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0 -10,0",
  "M-4.5,-4.5h9v9h-9z",
  "M0,-6L6,5H-6z",
  "M0,-6.5L6.5,0L0,6.5L-6.5,0z",
  "M0,6L6,-5H-6z",
  "M-2,-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
];

/** A name or null for each look, so that a line keeps its own while others come and go. @param {Standing[]} players */
export function plotted(players) {
  const names = players.map(({ name }) => name);
  /** @type {(string | null)[]} */
  const chosen = state.place.plotted ?? [];
  const wanted = chosen.some((name) => names.includes(name)) ? chosen : names;
  return MARKS.map((_, look) => (names.includes(wanted[look]) ? wanted[look] : null));
}

/** With every look taken, the last line makes way. @param {Standing[]} players @param {string} name */
export function togglePlotted(players, name) {
  const names = plotted(players);
  if (names.includes(name)) names[names.indexOf(name)] = null;
  else names[names.includes(null) ? names.indexOf(null) : names.length - 1] = name;
  amend({ plotted: names });
}

/** @param {number} look @param {number | string} x @param {number | string} y */
export const mark = (look, x, y) => h(`svg.mark.look-${look}`, { x, y }, h("path", { d: MARKS[look] }));

/** A short stretch of a line. @param {number} look */
export const swatch = (look) =>
  h("svg.swatch", { "aria-hidden": true }, h(`path.wins.look-${look}`, { d: "M0,8H36" }), mark(look, 36, 8));
