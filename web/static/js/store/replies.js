// Replies in the making. They are kept by what they are about, so they wait while the players do something else.

import { cellOf } from "../lib/layout.js";
import { draftOf, setDraft } from "./drafts.js";
import { state } from "./state.js";

/** The reply to the question on this screen. @returns {Reply} */
export const reply = () => draftOf(state.asking) ?? {};

/** @param {Reply} changes */
export const amendReply = (changes) => setDraft(state.asking, { ...reply(), ...changes });

/** By tile, since another answer may group the ponds otherwise. @param {Game} game @param {Shore} shore */
export const ringsKey = (game, { id, sides }) => `rings ${cellOf(game, id)?.about} ${sides}`;

/** @param {Game} game @param {Question} question */
export const isBegun = (game, { about, ponds = [] }) =>
  Boolean(draftOf(about)) || ponds.some(({ shores }) => shores.some((shore) => draftOf(ringsKey(game, shore))));

/** Ticks or unticks one thing. @param {"leftOut" | "taken"} list @param {number} index */
export function toggleInReply(list, index) {
  const before = reply()[list] ?? [];
  amendReply({ [list]: before.includes(index) ? before.filter((each) => each !== index) : [...before, index] });
}
