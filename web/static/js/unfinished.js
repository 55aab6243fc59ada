// @ts-check
// What this device has begun and not yet sent. It outlives the tab: after a restart, the QR code opens a new one.

const PREFIX = "moutons-unfinished ";
const KEPT_MS = 3 * 3600_000; // tomorrow's game must not walk into tonight's retake

/** @type {Map<string, unknown>} all that is left where the browser's storage is full or forbidden */
const inMemory = new Map();

/** @param {string} name @returns {any} */
export const recall = (name) => inMemory.get(name) ?? null;

/** Null drops it. @param {string} name @param {unknown} value */
export function keep(name, value) {
  inMemory.set(name, value);
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify({ at: Date.now(), value }));
  } catch {
    // It will do until a reload.
  }
}

try {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    const { at, value } = JSON.parse(localStorage.getItem(key));
    if (Date.now() - at < KEPT_MS) inMemory.set(key.slice(PREFIX.length), value);
    else localStorage.removeItem(key);
  }
} catch {
  // Nothing was kept.
}
