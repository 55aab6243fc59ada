// Keeps this screen up to date with its game, by asking for the server's pulse a few times a second.

import { isIdle } from "./errands.js";
import { adjustPlace, gameToShow, isAtWork, isDoneWaiting } from "./following.js";
import { t } from "./i18n.js";
import { dropReply } from "./questions/replies.js";
import { call } from "./server.js";
import { amend, goBack, notify, state, update } from "./state.js";
import { keepUpWithVerdict } from "./tables/big-screen.js";
import { expectLateTap, expectTapOnTable, isImpatient } from "./taps.js";

const PULSE_MS = 350;
const PAIRING_MS = 5000;
let turn = Promise.resolve();

/** One at a time, so that a slow answer never overtakes a later one. */
export function refresh(joining = false) {
  turn = turn
    .then(() => catchUp(joining))
    .catch((failure) => {
      if (failure.error === "not-paired") location.reload();
      else update({ offline: true });
    });
  return turn;
}

/** Turn to the game that the computer has for this screen, whatever it was doing. */
export const join = () => refresh(true).then(goBack);

export async function follow() {
  refreshPairing();
  for (;;) {
    await refresh();
    await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
  }
}

async function catchUp(joining) {
  const pulse = await call("GET", "pulse");
  const changed = pulse.stamp !== state.pulse?.stamp || pulse.game !== state.pulse.game;
  if (changed || `${pulse.tables}` !== `${state.pulse.tables}`) load("tables").catch(() => {});
  if (joining || isDoneWaiting()) amend({ game: undefined });
  if (joining || changed || (state.game && !state.place.game)) {
    const game = await fetchGame(pulse);
    const brought = !joining && state.game && game?.id !== state.game.id;
    if (brought && game && (pulse.replaces || document.querySelector(".question"))) {
      expectLateTap(t("The screen has just changed. Look at it again."));
    }
    if (game?.id !== state.game?.id) expectTapOnTable();
    update({ pulse, deleted: Boolean(game) && game === state.game });
    accept(game, joining);
    // Neither of these holds up the game.
    loadPlayers().catch(() => {});
    if (state.place.name === "past") loadPast().catch(() => {});
    if ([state.place.name, state.place.parent].includes("box")) loadBox().catch(() => {});
    if (state.rows) loadRows().catch(() => {});
  }
  await keepUpWithVerdict(pulse.verdict, changed);
  if (state.offline && state.notice?.unanswered) {
    const text = t("The computer is back, but has not confirmed what you last did.");
    update({ notice: Object.assign(state.notice, { text, calm: true }) });
  }
  if (state.offline || JSON.stringify(pulse) !== JSON.stringify(state.pulse)) update({ pulse, offline: false });
}

/** One that is deleted from another table, or while this screen is at work on it, stays: it can be brought back. */
async function fetchGame(pulse) {
  const shown = pulse.game;
  const get = async (id) => id && call("GET", `games/${id}`).catch(giveUpOnGame);
  const wanted = gameToShow(pulse);
  const game = await get(wanted);
  if (game || wanted === shown) return game ?? (shown && state.game?.id === shown ? state.game : null);
  if (state.game && isAtWork()) return state.game;
  amend({ passed: null });
  return get(shown);
}

function giveUpOnGame(failure) {
  if (failure.error === "offline") throw failure;
  const before = state.game;
  const moot = () => state.game !== null && state.game !== before;
  if (failure.error !== "not-found") notify(failure.text, { alert: true, moot });
  return null;
}

/** Show a game, unless a later version of it is already on show. */
export function accept(game, asked = false) {
  const old = state.game;
  if (game && old?.id === game.id) {
    if (game.versions.table < old.versions.table || game.versions.seating < old.versions.seating) return;
    const gone = state.asking && !game.scan?.questions.some(({ about }) => about === state.asking);
    if (gone) dropReply();
    const expected = state.sending !== null || (state.saving && !isImpatient());
    if (gone && !expected && document.querySelector(".question")) {
      expectLateTap(t("That question has just been settled, so your answer was not needed."));
    } else if (
      game.versions.seating > old.versions.seating &&
      isIdle() &&
      document.querySelector(".seating, .leaving")
    ) {
      expectLateTap(t("Someone else has just changed this. Look at the players again."));
    }
  }
  update({ game });
  adjustPlace(old, asked);
}

const load = async (name, path = name, send = call) => update({ [name]: await send("GET", path) });
export const loadPast = (send) => load("past", `games?count=${state.place.count}`, send);
export const loadPlayers = (send) => load("players", `players?beside=${state.game?.id ?? ""}`, send);
export const loadBox = (send) => load("box", `box?count=${state.listed}`, send);

/** Another screen may be checking the same photo. */
async function loadRows() {
  const before = state.rows;
  const rows = await call("GET", `box/rows/${before.id}`);
  if (state.rows === before && JSON.stringify(rows) !== JSON.stringify(before)) update({ rows });
}

/** The addresses change when the laptop joins another network. A failure shows through the pulse. */
async function refreshPairing() {
  await load("pairing").catch(() => {});
  setTimeout(refreshPairing, PAIRING_MS);
}
