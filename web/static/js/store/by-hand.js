// A game that was counted by hand: its form, and adding or changing it.

import * as routes from "../api/routes.js";
import { forField } from "../lib/dates.js";
import { t, words } from "../lib/i18n.js";
import { COLOURS, tidied } from "../lib/nouns.js";
import { namesakesIn } from "./names.js";
import { amend, go, goBack, goHome, open } from "./navigation.js";
import { notify } from "./notices.js";
import { join } from "./polling.js";
import { submit } from "./queue.js";
import { editSeating } from "./seating.js";
import { state } from "./state.js";

export const addByHand = () => open("by-hand", { hand: { names: {}, totals: {}, played: forField(Date.now()) } });

/** @param {Game} game */
export function changeByHand({ seating: { names, counted, tie_winner: tieWinner } }) {
  const totals = Object.fromEntries(Object.entries(counted).map(([colour, total]) => [colour, String(total)]));
  go("by-hand", { hand: { names, totals, tieWinner } });
}

/** @param {Partial<HandForm>} changes */
export const draftByHand = (changes) => amend({ hand: { ...state.place.hand, ...changes } });

/** A colour with no total did not play. @param {HandForm} form */
const playersIn = ({ totals }) => COLOURS.filter((colour) => totals[colour]);

/** Those who share the highest total, if several do. @param {HandForm} form */
export function tiedIn(form) {
  const [players, total] = [playersIn(form), (/** @type {string} */ colour) => Number(form.totals[colour])];
  const tied = players.filter((colour) => total(colour) === Math.max(...players.map(total)));
  return tied[1] ? tied : [];
}

/** Writes the form into a seating. @param {HandForm} form @param {Seating} seating */
function fillIn(form, seating) {
  const players = playersIn(form);
  const named = players.map((colour) => [colour, tidied(form.names[colour] ?? "")]).filter(([, name]) => name);
  Object.assign(seating, {
    names: Object.fromEntries(named),
    counted: Object.fromEntries(players.map((colour) => [colour, Number(form.totals[colour])])),
    tie_winner: tiedIn(form).includes(form.tieWinner) ? form.tieWinner : null,
  });
  const adjustments = seating.setup.adjustments.filter(({ player }) => players.includes(player));
  Object.assign(seating.setup, { players, adjustments });
}

/** @param {HandForm} form @param {Seating} seating */
function lackIn(form, seating) {
  const totals = Object.values(seating.counted);
  if (!totals.length || COLOURS.some((colour) => form.names[colour]?.trim() && !form.totals[colour])) {
    return t("Type each player's total.");
  }
  if (!totals.every((total) => Number.isInteger(total) && Math.abs(total) <= words.limits.total)) {
    return t("A total is a whole number, up to {n}.", { n: words.limits.total });
  }
  if ("played" in form && !(new Date(form.played) <= new Date())) return t("Give a date that is not in the future.");
  return namesakesIn(seating);
}

export function saveByHand() {
  const form = state.place.hand;
  /** @type {Seating} */
  const seating = {
    setup: { players: [], left: [], box: null, waterproof: false, rulings: {}, adjustments: [] },
    ...{ names: {}, confirmed: true, ordered: true, note: "", counted: {}, tie_winner: null },
  };
  fillIn(form, seating);
  if (lackIn(form, seating)) return notify(lackIn(form, seating));
  if (form.played) {
    const played = form.played === forField(Date.now()) ? new Date() : new Date(form.played); // it has no seconds
    return submit(async (send) => {
      await send(routes.startByHand(seating, played.toISOString()));
      goBack(); // so that the browser's Back does not lead to the form, filled in
      await join();
    });
  }
  editSeating((now) => fillIn(form, now));
  goHome();
}
