// Keeps this screen up to date with its game, by asking for the server's pulse a few times a second.

import { ApiError, apiError, send } from "../api/http.js";
import * as routes from "../api/routes.js";
import { adjustPlace, gameToShow, isAtWork, isDoneWaiting } from "./following.js";
import { amend, goHome } from "./navigation.js";
import { notify } from "./notices.js";
import { state, update } from "./state.js";

const PULSE_MS = 350;
let turn = Promise.resolve();

/** Polls once. Polls take turns, so that a slow answer never overtakes a later one. */
export function refresh(joining = false) {
  turn = turn
    .then(() => poll(joining))
    .catch((error) => {
      if (!(error instanceof ApiError)) reportError(error);
      else if (error.code === "not-paired") location.reload();
      else update({ offline: true });
    });
  return turn;
}

/** Turns to the game that the computer has for this screen, whatever it was doing. */
export const join = () => refresh(true).then(goHome);

export async function startPolling() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
    await refresh();
  }
}

/** @param {boolean} joining */
async function poll(joining) {
  const pulse = await send(routes.pulse());
  const changed = pulse.stamp !== state.pulse?.stamp || pulse.game !== state.pulse.game;
  if (joining || isDoneWaiting()) amend({ game: undefined });
  if (joining || changed || (state.game && !state.place.game)) {
    const before = state.game;
    const game = await fetchGame(pulse);
    update({ deleted: Boolean(game) && game === state.game });
    accept(game, state.game === before);
  }
  if (state.offline || JSON.stringify(pulse) !== JSON.stringify(state.pulse)) {
    update({ pulse, offline: false, stopped: state.stopped && !state.offline, remote: true });
  }
}

/** One that another screen has deleted stays, to be brought back. @param {Pulse} pulse */
async function fetchGame(pulse) {
  const get = async (/** @type {string | null} */ id) => id && send(routes.game(id)).catch(giveUpOnGame);
  const wanted = gameToShow(pulse);
  const game = await get(wanted);
  if (game || wanted === pulse.game) return game ?? (wanted && state.game?.id === wanted ? state.game : null);
  if (state.game && isAtWork()) return state.game;
  amend({ passed: null });
  return get(pulse.game);
}

/** @param {unknown} error @returns {null} */
function giveUpOnGame(error) {
  const [{ code, message }, before] = [apiError(error), state.game];
  if (code === "offline") throw error;
  if (code !== "not-found") notify(message, { alert: true, obsolete: () => state.game && state.game !== before });
  return null;
}

/**
 * Shows a game, unless a later version of it is already on show.
 * @param {Game | null} game @param {boolean} latest whether it was asked for after that came: a restore takes versions back
 */
function accept(game, latest = false) {
  const old = state.game;
  const isOlder = (/** @type {keyof Versions} */ part) => game.versions[part] < old.versions[part];
  if (!latest && game && old?.id === game.id && (isOlder("table") || isOlder("seating"))) return;
  update({ game, remote: true });
  adjustPlace(old);
}

/** Shows the reply to a change, if its game is still on show. @param {Game} game */
export const acceptReply = (game) => state.game?.id === game.id && accept(game);
