// @ts-check
// When the flocks are shared out anew, the order of leaving and the moo box go with their colours.

import { coloursOf } from "../nouns.js";
import { keep, recall } from "../unfinished.js";

/** @typedef {{left: string[], box: string | null}} Deeds */

/** @param {Deeds} deeds */
const spelt = ({ left, box }) => `${left};${box}`;

/**
 * What was tapped is remembered, so trying one pairing after another, or going back to single colours, loses nothing.
 * @param {string} gameId @param {Deeds & {players: string[]}} setup is changed @param {string[]} players
 */
export function shareOut(gameId, setup, players) {
  const name = `deeds ${gameId}`;
  const earlier = recall(name);
  /** @type {Deeds} */
  const tapped = earlier?.became.includes(spelt(setup)) ? earlier.tapped : { left: setup.left, box: setup.box };
  /** @param {string | null} old */
  const heir = (old) => (old && players.find((player) => coloursOf(player).includes(coloursOf(old)[0]))) ?? null;
  const before = spelt(setup);
  Object.assign(setup, { players, left: [...new Set(tapped.left.map(heir))].filter(Boolean), box: heir(tapped.box) });
  keep(name, { tapped, became: [before, spelt(setup)] }); // the first, should this change not arrive
}
