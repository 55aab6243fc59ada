// @ts-check
// Replies in the making. They are kept by what they are about, so they wait while the players do something else.

import { cellOf } from "../board/layout.js";
import { state, update } from "../state.js";
import { keep, recall } from "../unfinished.js";

/** @typedef {{settled?: Record<number, Edit>, leftOut?: number[], taken?: number[]}} Reply about several things, by index */

/** @returns {Reply} */
export const reply = (about = state.asking) => recall(about) ?? {};
export const dropReply = () => keep(state.asking, null);

/** @param {Reply} changes */
export function amendReply(changes) {
  keep(state.asking, { ...reply(), ...changes });
  update();
}

/** By tile, since another answer may group the ponds otherwise. @param {Game} game @param {Subject} subject */
const fishOn = (game, { id }) => `fish ${cellOf(game, id)?.about}`;

/** @param {Game} game @param {Subject} subject @returns {(number | null)[]} by pond */
export const countedOn = (game, subject) => recall(fishOn(game, subject)) ?? subject.ponds.map((pond) => pond.fish);

/** @param {Game} game @param {Subject} subject @param {(number | null)[]} counts */
export function countOn(game, subject, counts) {
  keep(fishOn(game, subject), counts);
  update();
}

/** @param {Game} game @param {Question} question */
export const isBegun = (game, { about, subjects }) =>
  Boolean(recall(about)) || subjects.some((subject) => subject.ponds && recall(fishOn(game, subject)));
