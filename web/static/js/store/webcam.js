// Watches the table through the webcam, and takes the picture once it is whole and still.

import { apiError, send } from "../api/http.js";
import * as routes from "../api/routes.js";
import { distance, meanWidth, middleOf } from "../lib/layout.js";
import { drawn } from "../lib/shrink.js";
import { amendCamera, currentFrame, currentRun } from "./camera.js";
import { takeIn } from "./photos.js";
import { state } from "./state.js";

const FRAME_SIDE = 960;
const BETWEEN_FRAMES_MS = 120;
const STILL_MS = 1000;
const STILL = 0.12; // tiles that a tile may drift meanwhile: arms are never quite still
const PUTTING_DOWN_MS = 2500; // for which the table may stay in view while the laptop goes back to its desk
const KEPT = "webcam-picture";

/** @typedef {{seen: Sighting, middles: Point[], at: number}} Moment */

/** @param {HTMLCanvasElement} canvas @param {number} quality @returns {Promise<File>} */
const fileOf = (canvas, quality) =>
  new Promise((resolve) => canvas.toBlob((blob) => resolve(new File([blob], "webcam.jpg")), "image/jpeg", quality));

/** Part of the table is enough for a photo that is added. @param {Sighting} seen */
export const troubleOf = ({ trouble }) =>
  trouble === "cut-off" && state.place.purpose === "addition" ? null : trouble;

export const sendLiveFrame = async () => takeIn([await fileOf(currentFrame(), 0.95)]);

/** While the whole table is in view, the picture that was kept may no longer be of it. */
export async function sendShot() {
  const { shot, fresh, seen } = state.camera;
  if (!fresh && seen && !troubleOf(seen)) return sendLiveFrame();
  takeIn([await fileOf(shot.picture, 0.95)]);
}

export function notePlaying() {
  if (!state.camera.live && state.place.purpose !== "rows") keepWatch(); // rows of tiles make no layout
  amendCamera({ live: true });
}

/** Until the camera stops. */
async function keepWatch() {
  const run = currentRun();
  /** @type {Moment | null} */
  let first = null;
  let [unsteady, last] = [0, performance.now()]; // how long tiles have been in view since the picture was taken
  while (run === currentRun()) {
    const picture = currentFrame(); // the very frame that is judged
    const now = state.upload === null ? await look(picture) : null;
    if (run !== currentRun()) break;
    const whole = Boolean(now) && !troubleOf(now.seen);
    if (!whole) first = null;
    else if (!first || !isStill(first, now)) first = now;
    const fresh = whole && now.at - first.at > STILL_MS;
    unsteady = fresh ? 0 : unsteady + (now?.middles.length ? performance.now() - last : 0);
    last = performance.now();
    let { shot } = state.camera;
    if (fresh && !state.camera.fresh) click();
    // The latest frame always takes the place of the last: a hunter laid on a wolf moves no tile.
    if (fresh) shot = { picture, tiles: now.middles.length };
    else if (unsteady > PUTTING_DOWN_MS || (whole && now.middles.length > shot?.tiles)) shot = null;
    amendCamera({ seen: now?.seen, fresh, shot });
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_FRAMES_MS));
  }
}

/** @param {HTMLCanvasElement} picture @returns {Promise<Moment | null>} */
async function look(picture) {
  const [at, scale] = [performance.now(), Math.min(1, FRAME_SIDE / Math.max(picture.width, picture.height))];
  const frame = drawn(picture, scale * picture.width, scale * picture.height);
  const form = new FormData();
  form.append("photo", await fileOf(frame, 0.8));
  form.append("trail", state.camera.seen?.trail ?? "");
  try {
    const seen = await send(routes.preview(form));
    amendCamera({ size: [frame.width, frame.height] });
    return { seen, middles: seen.tiles.map(middleOf), at };
  } catch (error) {
    apiError(error);
    return null;
  }
}

/** @param {Moment} then @param {Moment} now */
function isStill(then, now) {
  const reach = STILL * meanWidth(now.seen.tiles);
  const hasStayed = (/** @type {Point} */ middle) => then.middles.some((other) => distance(middle, other) < reach);
  return then.middles.length === now.middles.length && now.middles.every(hasStayed);
}

/** @type {AudioContext | undefined} */
let sound;

/** Whoever holds the laptop over the table cannot see its screen. */
function click() {
  sound ??= new AudioContext();
  const [tone, volume, now] = [sound.createOscillator(), sound.createGain(), sound.currentTime];
  tone.frequency.setValueAtTime(880, now);
  tone.frequency.setValueAtTime(1320, now + 0.09);
  volume.gain.setValueAtTime(0.3, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.4);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(now + 0.4);
}

/** The picture outlives a reload, since by then the laptop may be back on its desk. */
export async function keepShotThroughReloads() {
  addEventListener("pagehide", storeShot);
  const { tiles, url } = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
  sessionStorage.removeItem(KEPT);
  if (!url) return;
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const shot = { picture: drawn(bitmap, bitmap.width, bitmap.height), tiles };
  if (state.place.name === "webcam" && !state.camera.shot) amendCamera({ shot });
}

function storeShot() {
  const { picture, tiles } = state.camera.shot ?? {};
  for (const quality of picture ? [0.95, 0.7] : []) {
    try {
      return sessionStorage.setItem(KEPT, JSON.stringify({ tiles, url: picture.toDataURL("image/jpeg", quality) }));
    } catch {
      // It is too large for the browser's storage.
    }
  }
}
