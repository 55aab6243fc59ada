// The reveal as beats: each flock's sheep are counted, the wolf goes in, fish and bonuses are added, and one is crowned.

import { clamp, sum } from "../../lib/layout.js";
import { coloursOf } from "../../lib/nouns.js";

/** @type {Record<string, number>} each beat's part of the time */
const LENGTHS = { start: 1, count: 1.5, wolf: 2, fish: 1.3, bonus: 1.3, crown: 2.2 };
export const BITE = 0.6; // how far through his beat the wolf reaches the fence

/**
 * @typedef {object} Flock
 * @property {string} colour
 * @property {string} player
 * @property {Verdict} [best] the field that scores
 * @property {Verdict} [lost] a larger one that is closed, which is counted until the wolf gets in
 */
/** @typedef {{kind: string, flock?: Flock}} Beat */

/** In the order of the colours, which gives nothing away. @param {Game} game @returns {Flock[]} */
function flocksOf({ seating, scan }) {
  return seating.setup.players.flatMap((player) =>
    coloursOf(player).map((colour) => {
      const own = scan.enclosures.filter((field) => field.colour === colour);
      const best = own.find(({ counted }) => counted);
      const raided = own.filter(
        ({ gaps, threats, sides }) => !gaps.length && threats.length && sides.length > (best?.sides.length ?? 0),
      );
      return { colour, player, best, lost: raided.sort((a, b) => b.sides.length - a.sides.length)[0] };
    }),
  );
}

/** @param {Game} game @param {Flock[]} flocks @returns {Beat[]} */
function beatsOf({ result: { places } }, flocks) {
  return [
    { kind: "start" },
    ...flocks.map((flock) => ({ kind: "count", flock })),
    flocks.some(({ lost }) => lost) && { kind: "wolf" },
    places.some(({ terms }) => terms.fish) && { kind: "fish" },
    places.some(({ terms }) => terms.leaving_bonus || terms.moo_box || terms.adjustment) && { kind: "bonus" },
    { kind: "crown" },
  ].filter(Boolean);
}

/** Where the reveal stands, when this share of its time has gone. @param {Game} game @param {number} share */
export function momentOf(game, share) {
  const flocks = flocksOf(game);
  const beats = beatsOf(game, flocks);
  const now = share * sum(beats.map(({ kind }) => LENGTHS[kind]));
  const progress = beats.map(
    ({ kind }, n) => (now - sum(beats.slice(0, n).map((each) => LENGTHS[each.kind]))) / LENGTHS[kind],
  );
  const current = Math.max(0, progress.filter((each) => each >= 0).length - 1);
  /** How far the beat of this kind has gone, from 0 to 1. @param {string} kind @param {Flock} [flock] */
  const through = (kind, flock) =>
    clamp(progress[beats.findIndex((each) => each.kind === kind && each.flock === flock)] ?? 0, 0, 1);
  /** The field that stands for a flock just now, and how many of its sheep have been counted. @param {Flock} flock */
  function standing(flock) {
    const field = flock.lost && through("wolf") < BITE ? flock.lost : flock.best;
    return { field, sheep: Math.ceil((field?.sides.length ?? 0) * clamp(through("count", flock) * 1.6 - 0.2, 0, 1)) };
  }
  /** @param {Ranking} place */
  function points({ player, terms }) {
    const sheep = sum(flocks.filter((flock) => flock.player === player).map((flock) => standing(flock).sheep));
    const bonus = through("bonus") > 0.3 ? terms.leaving_bonus + terms.moo_box + terms.adjustment : 0;
    return sheep + Math.ceil(terms.fish * clamp(through("fish") * 2 - 0.4, 0, 1)) + bonus;
  }
  return { ...beats[current], flocks, through, standing, points };
}
