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
const LOOK = 6; // pixels at which a tile's look is compared
const OTHER_LOOK = 0.6; // correlation below which something moves on a tile, or it is another

/** @typedef {{seen: Sighting, middles: Point[], width: number, looks: number[][], at: number}} Moment */

export const watch = {
  seen: /** @type {Sighting | null} */ (null),
  size: [1, 1], // of the frames that are sent
  shot: /** @type {{file: File, picture: HTMLCanvasElement, moment: Moment, number: number} | null} */ (null),
};

/** @param {HTMLCanvasElement} canvas @param {number} quality @returns {Promise<File>} */
const fileOf = (canvas, quality) =>
  new Promise((resolve) => canvas.toBlob((blob) => resolve(new File([blob], "webcam.jpg")), "image/jpeg", quality));

const wholeFrame = () => drawn(camera.video, camera.video.videoWidth, camera.video.videoHeight);
export const shoot = () => fileOf(wholeFrame(), 0.95);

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
    else if (now.at - first.at > STILL_MS && !(watch.shot && isSame(watch.shot.moment, now))) {
      const file = await fileOf(picture, 0.95);
      if (attempt !== camera.attempt) break;
      watch.shot = { file, picture, moment: now, number: (watch.shot?.number ?? 0) + 1 };
      click();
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
  return { seen, middles, width, looks: middles.map((middle) => lookOf(frame, middle, 0.7 * width)), at };
}

/** Its middle in grey, less the mean. @param {HTMLCanvasElement} frame @param {Point} middle @param {number} side */
function lookOf(frame, [x, y], side) {
  const { data, width } = frame.getContext("2d").getImageData(x - side / 2, y - side / 2, side, side);
  const cells = new Array(LOOK * LOOK).fill(0);
  const counts = [...cells];
  for (let n = 0; n < width * width; n++) {
    const cell = Math.floor((LOOK * Math.floor(n / width)) / width) * LOOK + Math.floor((LOOK * (n % width)) / width);
    cells[cell] += data[4 * n] + data[4 * n + 1] + data[4 * n + 2];
    counts[cell]++;
  }
  const greys = cells.map((sum, n) => sum / (counts[n] || 1));
  const mean = greys.reduce((sum, grey) => sum + grey) / greys.length;
  return greys.map((grey) => grey - mean);
}

/** Two plain tiles are alike, whatever their noise. @param {number[]} one @param {number[]} other */
function areAlike(one, other) {
  const dot = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
    a.reduce((sum, value, n) => sum + value * b[n], 0) / a.length + 400;
  return dot(one, other) > OTHER_LOOK * Math.sqrt(dot(one, one) * dot(other, other));
}

/** For each tile now, the number of the one that lay there, or -1. @param {Moment} then @param {Moment} now @param {number} reach */
const earlier = (then, now, reach) =>
  now.middles.map((middle) => then.middles.findIndex((other) => distance(middle, other) < reach * now.width));

/** @param {Moment} then @param {Moment} now */
const isStill = (then, now) => then.middles.length === now.middles.length && !earlier(then, now, STILL).includes(-1);

/** Whether another picture would show nothing new. @param {Moment} then @param {Moment} now */
const isSame = (then, now) =>
  then.middles.length === now.middles.length &&
  earlier(then, now, 0.5).every((number, n) => number >= 0 && areAlike(then.looks[number], now.looks[n]));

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
