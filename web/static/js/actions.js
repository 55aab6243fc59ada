// What the players can ask of the server about their games.

import { backToField } from "./check/panels.js";
import { attempt, oneAtATime, whenAnotherPhotoShows } from "./errands.js";
import { t, tn, words } from "./i18n.js";
import { isHandheld } from "./device.js";
import { secondsOf, shrunk } from "./shrink.js";
import { amend, go, goBack, notify, state, update } from "./state.js";
import { accept, join, loadPast, refresh } from "./sync.js";

const MOST_HELD_BYTES = 100e6; // a larger video is sent from where it lies
let seatingTurn = Promise.resolve();

/** Behind the veil, which shows how much of a photo has gone. */
function whileReading(progress, work, done = goBack, moot = whenAnotherPhotoShows()) {
  async function around(run) {
    if (state.sending !== null) return false;
    update({ sending: progress, notice: null });
    return run().finally(() => update({ sending: null }));
  }
  async function read(call) {
    const result = await work(call);
    await refresh();
    await done(result);
  }
  return attempt(read, { around, moot, precious: true });
}

/** The bytes are read at once: a phone may take back a camera's file before it can be sent again. */
export async function upload(file, path, done, moot = undefined) {
  const refuse = (text) => notify(text, { alert: true, moot: whenAnotherPhotoShows() });
  const video = file.type.startsWith("video/") && !path.startsWith("box");
  const { most_bytes, refusal } = video ? words.video : words.upload;
  if (file.size > most_bytes) return refuse(refusal);
  const bytes = file.size < MOST_HELD_BYTES ? await file.arrayBuffer().catch(() => null) : file;
  if (!bytes) return refuse(t("This file could not be opened. Choose it again."));
  const held = new Blob([bytes], { type: file.type });
  const ready = video ? secondsOf(held).then((seconds) => !(seconds > words.video.seconds) && held) : forTheWay(held);
  async function send(call) {
    const [form, blob] = [new FormData(), await ready];
    if (!blob) throw { error: "too-large", text: refusal };
    form.append("photo", blob, file.name);
    return call("POST", path, form, { onProgress: (sending) => update({ sending }), video });
  }
  return whileReading(0, send, done, moot);
}

const isOnTheComputer = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && !isHandheld();
const forTheWay = (photo) => (isOnTheComputer() ? photo : shrunk(photo, words.upload.side));

/** Adds a photo or a sweep to the table of the game named. */
export function addPhoto(file, id) {
  const count = () => state.game?.id === id && state.game.photo.count;
  const before = count();
  async function done(changed) {
    await join();
    const overruled = tn(
      "Photo added. It shows {n} tile otherwise than you had answered, and the photo counts.",
      "Photo added. It shows {n} tiles otherwise than you had answered, and the photo counts.",
      changed.dropped ?? 0,
    );
    const manner = { action: [t("Undo"), () => undo(changed)], alert: changed.dropped > 0, calm: true, low: true };
    notify(changed.dropped ? overruled : t("Photo added."), manner);
  }
  return upload(file, `games/${id}/photos`, done, () => Boolean(before) && count() !== before);
}

/** Another table's game may have reached a big screen just after its own. */
async function showSent({ id }) {
  await join();
  if (!state.offline && state.game?.id !== id) reopen(id);
}

/** Starts a game, or replaces the photo of the one named. */
export const sendPhoto = (file, retakeOf) => upload(file, retakeOf ? `games/${retakeOf}/photo` : "games", showSent);

export const trySample = (name) => whileReading(1, (call) => call("POST", `samples/${name}`), showSent);

/** Whether what a change was `about` has been settled since, by that change or another. By default it is the table. */
function isSettled(game, about) {
  const now = state.game;
  if (now?.id !== game.id) return true;
  if (!about || !now.scan) return now.versions.table !== game.versions.table;
  const { questions, doubts, warnings, tiles } = now.scan;
  return ![...questions, ...doubts, ...warnings, ...tiles, ...now.vacancies].some((each) => each.about === about);
}

export const setGrid = (game, corners) => regrid(game, "grid", { corners });
export const chooseLayout = (game, number) => regrid(game, "layout", { number });

function regrid(game, route, body) {
  const send = (call) => call("POST", `games/${game.id}/${route}`, { version: game.versions.table, ...body });
  function done(changed) {
    const { dropped } = changed;
    goBack();
    const text = tn(
      "The new grid lacks {n} tile that you had answered about. Undo brings it back.",
      "The new grid lacks {n} tiles that you had answered about. Undo brings them back.",
      dropped,
    );
    if (dropped) notify(text, { alert: true });
    else if (game.scan?.several) notify(t("Layout chosen."), { action: [t("Undo"), () => undo(changed)] });
  }
  return whileReading(1, send, done, () => isSettled(game));
}

/** `game` is the one that was on the screen: the server refuses the change if what it is `about` has moved on. */
function editTable(game, route, body, done, undoable = true) {
  async function send(call) {
    const changed = await call("POST", `games/${game.id}/${route}`, { version: game.versions.table, ...body });
    if (state.game?.id === game.id) accept(changed);
    update({ asking: null });
    // An answer given under a game's verdict leaves that verdict open.
    if (game.check) backToField();
    else if (state.place.name !== "verdict") goBack();
    // An answer that is asked about again has not been taken yet.
    const queried = [...(changed.scan?.questions ?? []), ...(changed.scan?.doubts ?? [])].some(({ again }) => again);
    if (queried && body.tiles) return update({ notice: null });
    notify(done, { action: undoable ? [t("Undo"), () => undo(changed)] : null });
  }
  return oneAtATime(send, () => isSettled(game, body.about));
}

export const answer = (game, { route, about }, tiles) => editTable(game, route, { about, tiles }, t("Answer saved."));
/** A face that is `agreed` on is not the one that lies there, so it teaches nothing. */
export function correct(game, { id, about }, face, agreed = null) {
  const done = agreed ? t("Counted as you agreed. The box learns nothing from it.") : t("Tile corrected.");
  return editTable(game, "answer", { about, tiles: [{ id, face }], agreed }, done);
}
export const readAgain = (game) => editTable(game, "again", {}, t("The photo was read again."));
export const dismiss = (game, { kind, about }) => editTable(game, "dismiss", { about, kind }, t("Warning set aside."));
export const declinePhoto = (game, { kind, about }) => editTable(game, "dismiss", { about, kind }, t("Answer saved."));
export const undo = (game) => editTable(game, "undo", {}, t("Undone: {what}.", { what: game.undo }), false);
export const redo = (game) => editTable(game, "redo", {}, t("Redone: {what}.", { what: game.redo }));

/** It stays open here, even if another screen presses Done. */
export const holdSeating = () => amend({ name: "seating" });

/** `edit` changes a copy of the seating. Quick taps queue up, and each is applied to the result of the last. */
export function editSeating(edit, done = null) {
  const { id } = state.game;
  if (!done) holdSeating();
  const send = async (call) => {
    if (state.game?.id !== id) return;
    const { seating: seen, versions } = state.game;
    const seating = structuredClone(seen);
    edit(seating);
    const changed = await call("POST", `games/${id}/seating`, { version: versions.seating, seen, seating });
    if (state.game?.id === id) accept(changed);
    done?.();
  };
  const around = (run) => (seatingTurn = seatingTurn.then(run, run));
  return attempt(send, { around, moot: () => state.game?.id !== id || changesNothing(edit) });
}

function changesNothing(edit) {
  const seating = structuredClone(state.game.seating);
  try {
    edit(seating);
  } catch {
    return false;
  }
  return JSON.stringify(seating) === JSON.stringify(state.game.seating);
}

function turnTo(method, body) {
  const turn = (call) => call(method, "shown", body).then(join);
  const before = state.game?.id;
  return attempt(turn, { moot: () => state.game?.id !== before });
}

export const newGame = () => turnTo("DELETE", null);
export const reopen = (game) => turnTo("PUT", { game });

export const deleteGame = (id) =>
  oneAtATime(
    async (call) => {
      await call("DELETE", `games/${id}`);
      await refresh();
      if (state.place.deleting === id) amend({ deleting: null });
      notify(t("Game deleted."), { action: [t("Undo"), () => restoreGame(id)] });
    },
    () => state.past?.deleted === id,
  );

export const restoreGame = (id) =>
  oneAtATime(async (call) => {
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
