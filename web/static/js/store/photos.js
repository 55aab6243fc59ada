// Photos and videos on their way to the server, behind a veil. What one is for depends on the screen that is open.

import { ApiError, apiError, send } from "../api/http.js";
import * as routes from "../api/routes.js";
import { isComputer, newKey } from "../lib/device.js";
import { t, tn, words } from "../lib/i18n.js";
import { secondsOf, shrunk } from "../lib/shrink.js";
import { chooseBackup } from "./backups.js";
import { setDraft } from "./drafts.js";
import { showGame } from "./games.js";
import { go, goHome, rootOf } from "./navigation.js";
import { notify, onceAnotherPhotoShows } from "./notices.js";
import { join, refresh } from "./polling.js";
import { noteFileDate } from "./standing.js";
import { state, update } from "./state.js";
import { currentQuestion, currentStep, firstWarning } from "./steps.js";
import { isSettled } from "./table.js";

const MAX_HELD_BYTES = 100e6; // a larger video is sent from where it lies

/** @type {AbortController | null} */
let running = null;
/** @type {File[]} those that came with the one on its way, or after it */
let waiting = [];

/** @returns {Purpose} */
export function purposeOfPhoto() {
  const [{ place, game }, step] = [state, currentStep()];
  if (place.purpose) return place.purpose;
  if (rootOf() === "box") return "rows";
  if (step === "check") return "check";
  if (step === "adding" || (step === "warning" && firstWarning()?.add)) return "addition";
  if (step === "question" && currentQuestion().kind === "photo") return currentQuestion().whole ? "retake" : "addition";
  if (["retake", "no-tiles", "layouts", "grid"].includes(step) || (step === "warning" && firstWarning()))
    return "retake";
  return game?.check ? "check" : "game";
}

/**
 * Says whether it was done. If not, the players have been told why.
 * @param {(send: Send) => Promise<unknown>} work
 * @param {{progress?: number, video?: boolean, obsolete?: () => boolean, key?: string}} options
 */
async function behindVeil(work, { progress = 1, video = false, obsolete = onceAnotherPhotoShows(), key = newKey() }) {
  const { signal } = (running = new AbortController());
  const onProgress = (/** @type {number} */ upload) => update({ upload });
  update({ upload: progress, notice: null });
  try {
    await work((call) =>
      send(call, { key, signal, video, onProgress: call.body instanceof FormData ? onProgress : null }),
    );
    return true;
  } catch (error) {
    const { code, message } = apiError(error);
    const again = ["offline", "aborted", ...words.passing].includes(code);
    const run = async () => (await behindVeil(work, { progress, video, obsolete, key })) && takeNext();
    const action = again ? { label: t("Try again"), run } : undefined;
    if (!again) await refresh();
    notify(message, { alert: true, lasting: again, action, obsolete });
    return false;
  } finally {
    running = null;
    update({ upload: null });
  }
}

/** The server is told too, or what it is reading would come in later. */
export function cancelUpload() {
  running?.abort();
  send(routes.cancelReading()).catch(apiError);
}

/** The first file is for `purpose`, and the others are added to its table. @param {File[]} files @param {Purpose} purpose */
export async function takeIn(files, purpose = purposeOfPhoto()) {
  if (currentStep() === "backups") return chooseBackup(files[0]);
  if (state.upload !== null) {
    waiting.push(...files);
    return;
  }
  waiting = files.slice(1);
  if (await sendFile(files[0], purpose)) takeNext();
  else if (waiting.length && !state.notice?.action) {
    const others = tn("{n} other file was not sent.", "{n} other files were not sent.", waiting.length);
    notify(`${state.notice.text} ${others}`, { alert: true, obsolete: onceAnotherPhotoShows() });
  }
}

function takeNext() {
  const purpose = purposeOfPhoto();
  if (waiting.length) takeIn(waiting, purpose === "rows" ? "rows" : state.game?.scan ? "addition" : purpose);
}

/** @param {File} file @param {Purpose} purpose */
function sendFile(file, purpose) {
  const video = file.type.startsWith("video/") && purpose !== "rows";
  const [id, count] = [state.place.game, state.game?.photo.count]; // after a reload, a photo may come before its game
  const ready = prepared(file, video);
  /** @param {Send} send */
  async function work(send) {
    const form = new FormData();
    form.append("photo", await ready, file.name);
    if (purpose === "rows") return showRows(await send(routes.addRows(form)));
    if (purpose === "addition") return showAddition(await send(routes.addPhoto(id, form)));
    if (purpose === "check") return send(routes.startCheck(form)).then(join);
    if (purpose === "retake") return showSent(await send(routes.retake(id, form)));
    const game = await send(routes.startGame(form));
    noteFileDate(game, file);
    return showSent(game);
  }
  const isAdded = () => state.game?.id === id && state.game.photo.count !== count;
  return behindVeil(work, { progress: 0, video, obsolete: purpose === "addition" ? isAdded : undefined });
}

/** The bytes are read at once: a phone may take back a camera's file before it can be sent again. @param {File} file @param {boolean} video */
async function prepared(file, video) {
  if (video && words.no_video) throw new ApiError({ error: "unreadable", text: words.no_video });
  const { most_bytes, refusal, seconds, side } = video ? words.video : words.upload;
  const tooLarge = new ApiError({ error: "too-large", text: refusal });
  const gone = new ApiError({ error: "unreadable", text: t("This file could not be opened. Choose it again.") });
  const bytes = file.size < MAX_HELD_BYTES ? await file.arrayBuffer().catch(() => Promise.reject(gone)) : file;
  const held = new Blob([bytes], { type: file.type });
  const blob = video || (isComputer && held.size <= most_bytes) ? held : await shrunk(held, side);
  if (blob.size > most_bytes || (video && (await secondsOf(blob)) > seconds)) throw tooLarge;
  return blob;
}

/** Another table's game may have reached a big screen just after its own. @param {Game} game */
async function showSent({ id }) {
  await join();
  if (!state.offline && state.game?.id !== id) showGame(id);
}

/** @param {Game} game */
async function showAddition({ dropped = 0 }) {
  await join();
  const overruled = tn(
    "Photo added. It shows {n} tile otherwise than you had answered, and the photo counts.",
    "Photo added. It shows {n} tiles otherwise than you had answered, and the photo counts.",
    dropped,
  );
  notify(dropped ? overruled : t("Photo added."), { alert: dropped > 0 });
}

/** @param {Rows} rows */
function showRows({ id }) {
  setDraft("rows", id);
  go("box");
}

/** @param {string} name */
export const trySample = (name) => behindVeil((send) => send(routes.startSample(name)).then(showSent), {});

/** Has the photo read again: from one tile's corners, or for one of its layouts. @param {Game} game @param {{corners: Point[]} | {number: number}} choice */
export function regrid(game, choice) {
  const body = { version: game.versions.table, ...choice };
  /** @param {Send} send */
  async function work(send) {
    const { dropped } = await send(routes.changeGame(game.id, "corners" in choice ? "grid" : "layout", body));
    await refresh();
    goHome();
    const text = tn(
      "The new grid lacks {n} tile that you had answered about. Undo brings it back.",
      "The new grid lacks {n} tiles that you had answered about. Undo brings them back.",
      dropped,
    );
    if (dropped) notify(text, { alert: true });
  }
  return behindVeil(work, { obsolete: () => isSettled(game) });
}
