// The game's nouns, which the server gives in the reader's language.

import { capital, listed, t, tn, words } from "./i18n.js";

export const { nouns: NOUNS, sides: SIDE_NAMES, colours: COLOURS } = words;

/** @param {number} n */
export const fish = (n) => tn("{n} fish", "{n} fish", n);
/** @param {number} n */
export const signed = (n) => String(n).replace("-", "−");
/** @param {string} player */
export const coloursOf = (player) => player.split("+");
/** @param {string} player */
export const flockName = (player) => capital(listed(coloursOf(player).map((colour) => NOUNS[colour])));
/** Undefined if they have none. @param {Seating} seating @param {string} player */
export const nameOf = ({ names }, player) => names[coloursOf(player)[0]];
/** @param {Seating} seating @param {string} player */
export const playerName = (seating, player) => nameOf(seating, player) || flockName(player);
/** A flock that was unticked keeps its name, but is nobody. @param {Seating} seating */
export const peopleOf = (seating) => seating.setup.players.map((player) => nameOf(seating, player)).filter(Boolean);
/** @param {string[]} players */
export const arePaired = (players) => players.some((player) => player.includes("+"));

export const MAX_NAME_LENGTH = 24;
/** @param {string} name */
export const tidied = (name) => name.trim().replace(/\s+/g, " ");
/** @param {string} one @param {string} other */
export const isSameName = (one, other) => folded(one) === folded(other);
/** What is left of a name for comparing it with another. @param {string} name */
export const folded = (name) =>
  tidied(name.replace(/\p{DI}/gu, ""))
    .normalize()
    .toLowerCase();
/** For a screen reader. @param {{row: number, col: number}} cell @param {string} face */
export const cellName = ({ row, col }, face) =>
  t("Row {row}, column {col}: {face}", { row: row + 1, col: col + 1, face });

/** @param {Game} game */
export const isByHand = ({ seating }) => Object.keys(seating?.counted ?? {}).length > 0;
/** @param {number} n */
export const withSign = (n) => (n > 0 ? `+${n}` : signed(n));
