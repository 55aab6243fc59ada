// What the players can ask of the server about their games.

import { t, tn, words } from "./i18n.js";
import { call } from "./server.js";
import { amend, go, goBack, notify, state, update } from "./state.js";
import { accept, loadPast, refresh } from "./sync.js";

let seatingTurn = Promise.resolve();

/** Says whether the work was done. If not, the players have been told why. */
export async function attempt(work, retry = null) {
  try {
    await work();
    return true;
  } catch (failure) {
    if (failure instanceof Error) throw failure;
    const passing = retry && ["offline", "busy", "disk-full"].includes(failure.error);
    notify(failure.text, { alert: true, action: passing ? [t("Try again"), retry] : null });
    await refresh();
    return false;
  }
}

async function whileReading(progress, work, done = goBack, retry = null) {
  if (state.sending !== null) return;
  update({ sending: progress, notice: null });
  await attempt(async () => {
    const result = await work();
    await refresh();
    done(result);
  }, retry);
  update({ sending: null });
}

export function upload(file, path, done) {
  if (file.size > words.upload.most_bytes) return notify(words.upload.refusal, { alert: true });
  const form = new FormData();
  form.append("photo", file);
  const send = () => call("POST", path, form, (sending) => update({ sending }));
  return whileReading(0, send, done, () => upload(file, path, done));
}

/** Starts a game, or replaces the photo of the one named. */
export const sendPhoto = (file, retakeOf) => upload(file, retakeOf ? `games/${retakeOf}/photo` : "games", goBack);

export const trySample = (name) => whileReading(1, () => call("POST", `samples/${name}`));

export function setGrid(game, corners) {
  const send = () => call("POST", `games/${game.id}/grid`, { version: game.versions.table, corners });
  return whileReading(1, send, (changed) => {
    const { dropped } = changed;
    goBack();
    const text = tn(
      "The new grid lacks {n} tile that you had answered about. Undo brings it back.",
      "The new grid lacks {n} tiles that you had answered about. Undo brings them back.",
      dropped,
    );
    if (dropped) notify(text, { alert: true });
    else if (game.scan?.several) notify(t("Layout chosen."), { action: [t("Undo"), () => undo(changed)] });
  });
}

/** A second tap while the first is being saved does nothing. */
export async function oneAtATime(work) {
  if (state.saving) return;
  update({ saving: true });
  await attempt(work);
  update({ saving: false });
}

/** `game` is the one that was on the screen: the server refuses the change if what it is `about` has moved on. */
function editTable(game, route, body, done, undoable = true) {
  return oneAtATime(async () => {
    const changed = await call("POST", `games/${game.id}/${route}`, { version: game.versions.table, ...body });
    if (state.game?.id === game.id) accept(changed);
    update({ asking: null });
    goBack();
    notify(done, { action: undoable ? [t("Undo"), () => undo(changed)] : null });
  });
}

export const answer = (game, { route, about }, tiles) => editTable(game, route, { about, tiles }, t("Answer saved."));
export const correct = (game, { id, about }, face) =>
  editTable(game, "answer", { about, tiles: [{ id, face }] }, t("Tile corrected."));
export const readAgain = (game) => editTable(game, "again", {}, t("The photo was read again."));
export const dismiss = (game, { kind, about }) => editTable(game, "dismiss", { about, kind }, t("Warning set aside."));
export const undo = (game) => editTable(game, "undo", {}, t("Undone: {what}.", { what: game.undo }), false);
export const redo = (game) => editTable(game, "redo", {}, t("Redone: {what}.", { what: game.redo }));

/** `edit` changes a copy of the seating. Quick taps queue up, and each is applied to the result of the last. */
export function editSeating(edit) {
  const { id } = state.game;
  const send = async () => {
    if (state.game?.id !== id) return;
    const { seating: seen, versions } = state.game;
    const seating = structuredClone(seen);
    edit(seating);
    const changed = await call("POST", `games/${id}/seating`, { version: versions.seating, seen, seating });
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

export const deleteGame = (id) =>
  oneAtATime(async () => {
    await call("DELETE", `games/${id}`);
    await refresh();
    if (state.place.deleting === id) amend({ deleting: null });
    notify(t("Game deleted."), { action: [t("Undo"), () => restoreGame(id)] });
  });

export const restoreGame = (id) =>
  oneAtATime(async () => {
    await call("POST", `games/${id}/restore`);
    await refresh();
    notify(t("The game is back."));
  });

export function showPast() {
  go("past", { count: 12 });
  attempt(loadPast);
}

export function showMorePast() {
  amend({ count: state.place.count + 12 });
  attempt(loadPast);
}
