// @ts-check
// Watches the table through the camera, and takes the picture once it is whole and still.

import { distance, middleOf } from "../board/layout.js";
import { call } from "../server.js";
import { drawn } from "../shrink.js";
import { state, update } from "../state.js";
import { camera } from "./camera.js";

const FRAME_SIDE = 960;
const BETWEEN_FRAMES_MS = 120;
const STILL_MS = 1000;
const STILL = 0.12; // tiles that a tile may drift meanwhile: arms are never quite still

/** @typedef {{seen: Sighting, middles: Point[], width: number, at: number}} Moment */

export const watch = {
  seen: /** @type {Sighting | null} */ (null),
  size: [1, 1], // of the frames that are sent
  shot: /** @type {{picture: HTMLCanvasElement, tiles: number, since: number, at: number} | null} */ (null),
};

/** @param {HTMLCanvasElement} canvas @param {number} quality @returns {Promise<File>} */
const fileOf = (canvas, quality) =>
  new Promise((resolve) => canvas.toBlob((blob) => resolve(new File([blob], "webcam.jpg")), "image/jpeg", quality));

const wholeFrame = () => drawn(camera.video, camera.video.videoWidth, camera.video.videoHeight);
export const shoot = (picture = wholeFrame()) => fileOf(picture, 0.95);

/** Part of the table is enough for a photo that is added. @param {Sighting} seen */
export const troubleOf = ({ trouble }) => (trouble === "cut-off" && state.place.adding ? null : trouble);

/** Until the camera stops. */
export async function keepWatch() {
  const { attempt } = camera;
  /** @type {Moment | null} */
  let first = null;
  watch.seen = null;
  while (attempt === camera.attempt) {
    const picture = wholeFrame(); // the very frame that is judged
    const now = state.sending === null ? await look(picture).catch(() => /** @type {null} */ (null)) : null;
    if (attempt !== camera.attempt) break;
    watch.seen = now?.seen ?? null;
    if (!now || troubleOf(now.seen)) first = null;
    else if (!first || !isStill(first, now)) first = now;
    else if (now.at - first.at > STILL_MS) {
      // The latest frame always takes the place of the last: a hunter laid on a wolf moves no tile.
      if (watch.shot?.since !== first.at) click();
      watch.shot = { picture, tiles: now.middles.length, since: first.at, at: now.at };
    }
    update();
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_FRAMES_MS));
  }
}

/** @param {HTMLCanvasElement} picture @returns {Promise<Moment>} */
async function look(picture) {
  const [at, scale] = [performance.now(), Math.min(1, FRAME_SIDE / Math.max(picture.width, picture.height))];
  const frame = drawn(picture, scale * picture.width, scale * picture.height);
  const form = new FormData();
  form.append("photo", await fileOf(frame, 0.8));
  form.append("trail", watch.seen?.trail ?? "");
  /** @type {Sighting} */
  const seen = await call("POST", "preview", form);
  watch.size = [frame.width, frame.height];
  const middles = seen.tiles.map(middleOf);
  // By both sides, since any corner may come first.
  const width = seen.tiles.reduce((sum, [a, b, c]) => sum + distance(a, b) + distance(b, c), 0) / 2 / middles.length;
  return { seen, middles, width, at };
}

/** @param {Moment} then @param {Moment} now */
const isStill = (then, now) =>
  then.middles.length === now.middles.length &&
  now.middles.every((middle) => then.middles.some((other) => distance(middle, other) < STILL * now.width));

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
