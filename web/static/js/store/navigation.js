// Which screen or panel is open. It is kept in the browser's storage, so a reload does not lose it.

import { draftOf, setDraft } from "./drafts.js";
import { state, update } from "./state.js";

const MAIN = { name: "main" };
const RESUMED = [
  "seating",
  "tile",
  "grid",
  "retake",
  "adding",
  "check",
  "lesson",
  "answer",
  "row-tile",
  "details",
  "by-hand",
]; // in a new tab too
const HISTORY_MS = 400; // WebKit throws at the 101st write to the history in 30 seconds

let amending = 0;

/** @param {Place} place */
function setPlace(place) {
  update({ place });
  sessionStorage.place = JSON.stringify(place);
  setDraft("place", RESUMED.includes(place.name) || (place.name === "box" && draftOf("rows")) ? place : null);
}

/** The address of the game on show. A check has none of its own. */
const address = () => (state.game?.check ? location.search : state.game ? `?game=${state.game.id}` : "");

/** Opens a screen or panel. The browser's Back button leads to the main one, and then to the game before. @param {string} name @param {Partial<Place>} details */
export function go(name, details = {}) {
  const [main, turned] = [{ ...MAIN, game: state.game?.id }, address() !== location.search];
  if (turned) history[history.state ? "pushState" : "replaceState"](main, "", `/${address()}`);
  const { passed } = state.place;
  const pushed = state.place.pushed && !turned;
  const place = { ...details, name, game: main.game, passed, pushed: pushed || name !== "main" };
  const pushing = place.pushed && !pushed;
  clearTimeout(amending);
  history.replaceState(pushing ? main : place, "");
  if (pushing) history.pushState(place, "");
  setPlace(place);
  update({ zoom: null });
}

/** Gives the present entry of the browser's history the address of the game on show. */
export const mendAddress = () => history.replaceState(history.state ?? MAIN, "", `/${address()}`);

/** Opens a place that the browser has gone back to. @param {Place} place */
export function returnTo(place = MAIN) {
  const { game, passed } = state.place;
  clearTimeout(amending);
  setPlace({ ...place, game, passed, pushed: history.state?.pushed });
  update({ zoom: null });
}

/** Opens a place that leads back to this one. @param {string} name @param {Partial<Place>} details @param {Place["from"]} [from] */
export const open = (name, details = {}, from = undefined) => go(name, { ...details, back: { ...state.place, from } });

export const goHome = () => go("main");

/** Closes the open place. */
export function goBack() {
  const { back = MAIN, asking } = state.place;
  if (asking) amend({ asking: false });
  else go(back.name, back);
}

/** Changes something within the open place. @param {Partial<Place>} details */
export function amend(details) {
  setPlace({ ...state.place, ...details });
  clearTimeout(amending);
  amending = setTimeout(() => history.replaceState(state.place, ""), HISTORY_MS);
}

/** The name of the place that the open one was reached from, in the end. @param {Place} place @returns {string} */
export const rootOf = (place = state.place) =>
  place.back && place.back.name !== "main" ? rootOf(place.back) : place.name;

export function restorePlace() {
  const place = sessionStorage.place ? JSON.parse(sessionStorage.place) : (draftOf("place") ?? MAIN);
  update({ place: { ...place, pushed: history.state?.pushed } });
}
