// Everything that the players can ask of the server.

import { failureText } from "./failures.js";
import { t } from "./i18n.js";
import { call } from "./server.js";
import { amend, go, goBack, notify, state, update } from "./state.js";
import { accept, loadPast, refresh } from "./sync.js";

const MOST_BYTES = Number(document.documentElement.dataset.mostBytes);
let editing = false;
let seatingTurn = Promise.resolve();

/** Says whether the work was done. If not, the players have been told why. */
async function attempt(work, retry = null) {
  try {
    await work();
    return true;
  } catch (failure) {
    if (failure instanceof Error) throw failure;
    const passing = retry && ["offline", "busy", "disk-full"].includes(failure.error);
    notify(failureText(failure), { alert: true, action: passing ? [t("Try again"), retry] : null });
    await refresh();
    return false;
  }
}

async function whileReading(progress, work, retry) {
  if (state.sending !== null) return;
  update({ sending: progress, notice: null });
  if (await attempt(() => work().then(refresh), retry)) goBack();
  update({ sending: null });
}

/** Starts a game, or replaces the photo of the one named. */
export function sendPhoto(file, retakeOf = null) {
  if (file.size > MOST_BYTES) return notify(failureText({ cause: "too-many-bytes" }), { alert: true });
  const form = new FormData();
  form.append("photo", file);
  const send = () =>
    call("POST", retakeOf ? `games/${retakeOf}/photo` : "games", form, (sending) => update({ sending }));
  return whileReading(0, send, () => sendPhoto(file, retakeOf));
}

export const trySample = (name) => whileReading(1, () => call("POST", `samples/${name}`));

export function setGrid(game, corners) {
  return whileReading(1, () => call("POST", `games/${game.id}/grid`, { version: game.versions.table, corners }));
}

/** `game` is the one that was on the screen: the server refuses the change if it has moved on since. */
async function editTable(game, route, body, done, undoable = true) {
  if (editing) return;
  editing = true;
  await attempt(async () => {
    const changed = await call("POST", `games/${game.id}/${route}`, { version: game.versions.table, ...body });
    if (state.game?.id === game.id) accept(changed);
    goBack();
    if (done) notify(done, { action: undoable ? [t("Undo"), () => undo(changed)] : null });
    else update({ notice: null });
  });
  editing = false;
}

export const answer = (game, { row, col }, face) => editTable(game, "answer", { row, col, face });
export const correct = (game, { row, col }, face) =>
  editTable(game, "answer", { row, col, face }, t("Tile corrected."));
export const dismiss = (game, kind) => editTable(game, "dismiss", { kind }, t("Warning set aside."));
export const undo = (game) => editTable(game, "undo", {}, t("The last change was undone."), false);

/** `edit` changes a copy of the seating. Quick taps queue up, and each is applied to the result of the last. */
export function editSeating(edit) {
  const { id } = state.game;
  const send = async () => {
    if (state.game?.id !== id) return;
    const seating = structuredClone(state.game.seating);
    edit(seating);
    const changed = await call("POST", `games/${id}/seating`, { version: state.game.versions.seating, seating });
    if (state.game?.id === id) accept(changed);
  };
  seatingTurn = seatingTurn.then(() => attempt(send));
  return seatingTurn;
}

async function turnTo(method, body) {
  if (await attempt(() => call(method, "shown", body).then(refresh))) goBack();
}

export const newGame = () => turnTo("DELETE", null);
export const reopen = (game) => turnTo("PUT", { game });
export const deleteGame = (id) => attempt(() => call("DELETE", `games/${id}`).then(refresh));

export function showPast() {
  go("past", { count: 12 });
  attempt(loadPast);
}

export function showMorePast() {
  amend({ count: state.place.count + 12 });
  attempt(loadPast);
}
