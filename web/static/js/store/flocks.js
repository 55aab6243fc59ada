// Sharing out the flocks: one or two colours each, and dealing them again to the same people.

import { language, words } from "../lib/i18n.js";
import { arePaired, COLOURS, coloursOf, nameOf } from "../lib/nouns.js";
import { draftOf, setDraft } from "./drafts.js";
import { saveNames } from "./names.js";
import { editSeating, holdSeating, isSame, OVERTAKEN, shownSeating } from "./seating.js";
import { state } from "./state.js";

/** @typedef {Pick<Seating, "names"> & Pick<Setup, "players" | "left" | "box" | "adjustments">} Seats */

/** @param {Seating} seating @returns {Seats} */
const seatsOf = ({ names, setup: { players, left, box, adjustments } }) => ({ names, players, left, box, adjustments });
/** @param {Seats} seats */
const spelt = ({ names, players, left, box, adjustments }) => [
  COLOURS.map((colour) => names[colour]),
  players,
  left,
  box,
  adjustments,
];

/** Sets the seats, unless they are no longer those that were on show. @param {Seats} seats @param {SeatingEdit} [also] */
function setSeats(seats, also) {
  const seen = seatsOf(shownSeating());
  const { names, ...setup } = seats;
  editSeating((seating) => {
    if (![seen, seats].some((each) => isSame(spelt(each), spelt(seatsOf(seating))))) return OVERTAKEN;
    if (!isSame(seating.setup.players, seats.players)) seating.ordered = false;
    Object.assign(seating, { names: { ...names }, setup: { ...seating.setup, ...setup } });
    also?.(seating);
  });
}

/**
 * Who each of the old players becomes. The moo box, the order of leaving and adjustments go with a name, or else with a colour.
 * @param {Seats} old @param {string[]} players @returns {Map<string, string>}
 */
function heirs(old, players) {
  const holding = (/** @type {string} */ player) => players.find((each) => each.includes(coloursOf(player)[0]));
  if (arePaired(old.players) && arePaired(players)) return new Map(old.players.map((each, n) => [each, players[n]]));
  const found = new Map(old.players.map((player) => [player, holding(player)]));
  const named = old.players.filter((player) => old.names[coloursOf(player)[0]]);
  const free = [...players];
  for (const player of named) found.set(player, free.splice(Math.max(0, free.indexOf(holding(player))), 1)[0]);
  return found;
}

/** What was there before the first of a run of these is kept, so trying one pairing after another loses nothing. @param {string[]} players */
export function shareOut(players) {
  saveNames();
  holdSeating();
  const [key, now] = [`seats ${state.game.id}`, seatsOf(shownSeating())];
  /** @type {Seats} */
  const old = isSame(draftOf(key)?.became, spelt(now)) ? draftOf(key).old : now;
  const heirOf = heirs(old, players);
  const named = old.players.filter((player) => heirOf.get(player) && old.names[coloursOf(player)[0]]);
  const names = named.map((player) => [coloursOf(heirOf.get(player))[0], old.names[coloursOf(player)[0]]]);
  const left = [...new Set(old.left.map((player) => heirOf.get(player)).filter(Boolean))];
  const adjustments = old.adjustments
    .map((each) => ({ ...each, player: heirOf.get(each.player) }))
    .filter(({ player }) => player);
  const anew = { names: Object.fromEntries(names), players, left, box: heirOf.get(old.box) ?? null, adjustments };
  const seats = !arePaired(players) && !arePaired(old.players) ? old : anew;
  setDraft(key, { old, became: spelt(seats) });
  setSeats(seats);
}

/** Two colours each, in the first pairing that keeps two named players apart. */
export function pairUp() {
  const seating = shownSeating();
  const [one, other] = seating.setup.players.filter((player) => nameOf(seating, player));
  shareOut(words.pairings.find((pair) => !pair.some((each) => each.includes(one) && each.includes(other))));
}

/** The party's people, in an order that stays from game to game. Each `key` is what they played last time. @param {Party} party */
export const peopleIn = ({ people }) =>
  Object.entries(people)
    .map(([key, name]) => ({ key, name }))
    .sort((a, b) => Number(!a.name) - Number(!b.name) || (a.name ?? "").localeCompare(b.name ?? "", language));

const dealKey = () => `deal ${state.game.id}`;
/** @returns {Deal} */
const tapped = () => draftOf(dealKey()) ?? { hands: {}, box: null };

/** The deal so far. The last person has the colours that are left, unless one of them was not played. @param {Party} party */
export function dealOf(party) {
  const [size, keys] = [party.paired ? 2 : 1, Object.keys(party.people)];
  const hands = Object.fromEntries(keys.map((key) => [key, tapped().hands[key] ?? []]));
  const free = COLOURS.filter((colour) => !Object.values(hands).flat().includes(colour));
  const [short, ...others] = keys.filter((key) => hands[key].length < size);
  if (short && !others.length && hands[short].length + free.length === size) hands[short] = [...hands[short], ...free];
  return { hands, box: tapped().box, whole: keys.every((key) => hands[key].length === size) };
}

/** A colour leaves whoever had it, and a full hand drops its oldest. @param {Party} party @param {string} key @param {string} colour */
export function deal(party, key, colour) {
  const without = Object.entries(tapped().hands).map(([each, hand]) => [each, hand.filter((own) => own !== colour)]);
  const hands = Object.fromEntries(without);
  hands[key] = [...(hands[key] ?? []), colour].slice(party.paired ? -2 : -1);
  setDraft(dealKey(), { ...tapped(), hands });
}

/** @param {string | null} box */
export const dealBox = (box) => setDraft(dealKey(), { ...tapped(), box });

/** @param {Party} party */
export function confirmDeal(party) {
  const { hands, box } = dealOf(party);
  const playerOf = (/** @type {string} */ key) => COLOURS.filter((colour) => hands[key]?.includes(colour)).join("+");
  const keys = COLOURS.flatMap((colour) => Object.keys(hands).filter((key) => coloursOf(playerOf(key))[0] === colour));
  const named = keys.filter((key) => party.people[key]).map((key) => [coloursOf(playerOf(key))[0], party.people[key]]);
  const seats = { names: Object.fromEntries(named), players: keys.map(playerOf), box: playerOf(box) || null };
  setSeats({ ...seats, left: [], adjustments: [] }, (seating) => {
    seating.confirmed = true;
    Object.assign(seating.setup, { waterproof: party.waterproof, rulings: party.rulings });
  });
}
