// What this device has begun and not yet sent. It outlives the tab, since the QR code opens a new one.

import { state, update } from "./state.js";

const PREFIX = "moutons-unfinished ";
const KEPT_MS = 3 * 3600_000; // tomorrow's game must not walk into tonight's retake

/** @param {string} name */
export const draftOf = (name) => state.drafts[name]?.value ?? null;

/** Null drops it. @param {string} name @param {unknown} value */
export function setDraft(name, value) {
  const draft = { at: Date.now(), value };
  update({ drafts: { ...state.drafts, [name]: draft } });
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(draft));
  } catch {
    // The browser's storage is full or forbidden, so it will do until a reload.
  }
}

export function restoreDrafts() {
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      const draft = JSON.parse(localStorage.getItem(key));
      if (Date.now() - draft.at < KEPT_MS) update({ drafts: { ...state.drafts, [key.slice(PREFIX.length)]: draft } });
      else localStorage.removeItem(key);
    }
  } catch {
    // Nothing was kept.
  }
}
