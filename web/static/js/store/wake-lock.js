// Keeps the computer awake on a games evening. A browser holds the lock only while the page is in view.

import { isComputer } from "../lib/device.js";
import { state } from "./state.js";

const EVENING_MS = 4 * 3600_000; // after the last sign of play, a page that was left open lets it sleep

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let [lastSign, stamp] = [Date.now(), ""];

export const notePlay = () => (lastSign = Date.now());

/** It runs at each change and each tick of the clock, so a lock that was lost or refused is asked for again. */
export function keepAwake() {
  if (!isComputer || !navigator.wakeLock || !state.pulse) return;
  if (state.pulse.stamp !== stamp) notePlay();
  stamp = state.pulse.stamp;
  const wanted = !document.hidden && !state.offline && Date.now() - lastSign < EVENING_MS;
  if (wanted) lock ??= acquire();
  else lock?.then((held) => held?.release());
}

async function acquire() {
  const held = await navigator.wakeLock.request("screen").catch(() => /** @type {null} */ (null));
  if (held) held.onrelease = () => (lock = null);
  else lock = null; // as when the battery is low
  return held;
}
