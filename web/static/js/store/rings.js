// The rings that the players put on fish, or take off. A tap does the same to the thing's look-alikes.

import { t, tn } from "../lib/i18n.js";
import { draftOf, setDraft } from "./drafts.js";
import { closeNotice, notify } from "./notices.js";
import { amendReply, reply, ringsKey } from "./replies.js";
import { state } from "./state.js";

/** @param {Point[]} spots @param {Point} spot */
export const holds = (spots, spot) => spots.some((each) => String(each) === String(spot));

/** @param {Game} game @param {Shore} shore @returns {Point[]} */
export const ringsOn = (game, shore) =>
  draftOf(ringsKey(game, shore)) ?? shore.things.filter((thing) => thing.fish).map((thing) => thing.spot);

/** @param {Game} game @param {{shore: Shore, spot: Point}[]} things @param {boolean} ringed */
function setRings(game, things, ringed) {
  for (const { shore, spot } of things) {
    const others = ringsOn(game, shore).filter((each) => !holds([spot], each));
    setDraft(ringsKey(game, shore), ringed ? [...others, spot] : others);
  }
}

/**
 * Look-alikes go together for as long as they all agree, but for those on a page that was confirmed.
 * @param {Game} game @param {Question} question @param {Shore} own @param {Pick<Thing, "spot" | "look">} thing
 */
export function toggleRing(game, { ponds, about }, own, { spot, look }) {
  const ringed = !holds(ringsOn(game, own), spot);
  const alike = ponds
    .filter((_, pond) => !reply().seen?.includes(pond))
    .flatMap(({ shores }) => shores)
    .flatMap((shore) => shore.things.filter((each) => each.look === look).map((each) => ({ shore, spot: each.spot })))
    .filter((each) => each.shore !== own || each.spot !== spot);
  const others = alike.every((each) => holds(ringsOn(game, each.shore), each.spot) !== ringed) ? alike : [];
  setRings(game, [{ shore: own, spot }, ...others], ringed);
  const pond = ponds.findIndex(({ shores }) => shores.includes(own));
  typeCount(pond, undefined);
  if (!others.length) return closeNotice();
  notify(tn("{n} look-alike changed too.", "{n} look-alikes changed too.", others.length), {
    action: { label: t("Only that one"), run: () => setRings(game, others, !ringed) },
    lasting: true,
    obsolete: () => state.asking !== about,
  });
}

/** Gives a pond a number that is not its rings'. @param {number} pond @param {number | undefined} count */
export function typeCount(pond, count) {
  const typed = { ...reply().typed, [pond]: count };
  if (count === undefined) delete typed[pond];
  amendReply({ typed });
}
