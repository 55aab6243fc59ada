// Keeps this screen on the same game as every other, by asking for the server's pulse a few times a second.

import { t } from "./i18n.js";
import { call } from "./server.js";
import { amend, goBack, notify, state, update } from "./state.js";
import { expectLateTap } from "./taps.js";

const PULSE_MS = 350;
const PAIRING_MS = 5000;
let turn = Promise.resolve();

/** One at a time, so that a slow answer never overtakes a later one. */
export function refresh() {
  turn = turn.then(catchUp).catch((failure) => {
    if (failure.error === "not-paired") location.reload();
    else update({ offline: true });
  });
  return turn;
}

export async function follow() {
  refreshPairing();
  for (;;) {
    await refresh();
    await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
  }
}

async function catchUp() {
  const pulse = await call("GET", "pulse");
  if (pulse.stamp !== state.pulse?.stamp) {
    const game = pulse.game && (await call("GET", `games/${pulse.game}`).catch(giveUpOnGame));
    update({ pulse });
    accept(game);
    // Neither of these holds up the game.
    load("names").catch(() => {});
    if (state.place.name === "past") loadPast().catch(() => {});
    if ([state.place.name, state.place.parent].includes("box")) loadBox().catch(() => {});
  }
  if (state.offline && state.notice?.unanswered) {
    const text = t("The computer is back, but has not confirmed what you last did.");
    update({ notice: Object.assign(state.notice, { text, calm: true }) });
  }
  if (state.offline || JSON.stringify(pulse) !== JSON.stringify(state.pulse)) update({ pulse, offline: false });
}

function giveUpOnGame(failure) {
  if (failure.error === "offline") throw failure;
  const before = state.game;
  const moot = () => state.game !== null && state.game !== before;
  if (failure.error !== "not-found") notify(failure.text, { alert: true, moot });
  return null;
}

/** Show a game, unless a later version of it is already on show. */
export function accept(game) {
  const old = state.game;
  if (game && old?.id === game.id) {
    if (game.versions.table < old.versions.table || game.versions.seating < old.versions.seating) return;
    const gone = state.asking && !game.scan?.questions.some(({ about }) => about === state.asking);
    if (gone && !state.saving && document.querySelector(".question")) expectLateTap();
  }
  const newPhoto = old && game?.photo.id !== old.photo.id;
  update({ game });
  const moved = newPhoto || state.place.game !== game?.id;
  // The game on show was deleted from the list, or brought back to it.
  const tidying = state.place.name === "past" && (!game || game.id === state.past?.deleted);
  if (moved && tidying) amend({ game: game?.id });
  else if (moved) goBack();
}

const load = async (name, path = name, send = call) => update({ [name]: await send("GET", path) });
export const loadPast = (send) => load("past", `games?count=${state.place.count}`, send);
export const loadBox = (send) => load("box", `box?count=${state.listed}`, send);

/** The addresses change when the laptop joins another network. A failure shows through the pulse. */
async function refreshPairing() {
  await load("pairing").catch(() => {});
  setTimeout(refreshPairing, PAIRING_MS);
}
