// @ts-check
// Replies in the making. They are kept by what they are about, so they wait while the players do something else.

import { cellOf } from "../board/layout.js";
import { state, update } from "../state.js";
import { keep, recall } from "../unfinished.js";

/** @typedef {{look: number, key: string, spot: Point, ringed: boolean, others: number}} Spread of a tap to look-alikes */
/** @typedef {{typed?: Record<number, number>, spread?: Spread | null, dry?: boolean}} PondReply */
/** @typedef {{settled?: Record<number, Edit>, leftOut?: number[], taken?: number[]} & PondReply} Reply about several things, by index */

/** @returns {Reply} */
export const reply = (about = state.asking) => recall(about) ?? {};
export const dropReply = () => keep(state.asking, null);

/** @param {Reply} changes */
export function amendReply(changes) {
  keep(state.asking, { ...reply(), ...changes });
  update();
}

/** By tile, since another answer may group the ponds otherwise. @param {Game} game @param {Shore} shore */
export const ringsKey = (game, { id, sides }) => `rings ${cellOf(game, id)?.about} ${sides}`;

/** @param {Game} game @param {Question} question */
export const isBegun = (game, { about, ponds = [] }) =>
  Boolean(recall(about)) || ponds.some(({ shores }) => shores.some((shore) => recall(ringsKey(game, shore))));
