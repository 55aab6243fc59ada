// What makes a phone's next evening one tap: an address that lasts, and an icon for it.

import { isHandheld } from "../lib/device.js";
import { update } from "./state.js";

const NAME_TIMEOUT_MS = 2000;
const TOLD = "moutons-tip-shown";

/**
 * Moves to the computer's name if this phone can find it. It is tried once in a tab, before anything is begun there.
 * @returns {Promise<boolean>} whether the page is leaving
 */
export async function moveToTheName() {
  const { iconByName } = document.documentElement.dataset;
  if (!iconByName || sessionStorage.settled) return false;
  sessionStorage.settled = true;
  const found = await new Promise((resolve) => {
    Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src: iconByName });
    setTimeout(resolve, NAME_TIMEOUT_MS, false);
  });
  if (found) location.replace(`/by-name${location.search}`);
  return found;
}

/** On a phone's first visit alone, for as long as that tab lasts. */
export function offerTip() {
  if (!isHandheld() || matchMedia("(display-mode: standalone)").matches) return;
  try {
    if (!localStorage[TOLD]) localStorage[TOLD] = sessionStorage.tip = true;
  } catch {
    // With no storage it would come at every visit, so it is left to the help.
  }
  update({ tip: Boolean(sessionStorage.tip) });
}

export function closeTip() {
  delete sessionStorage.tip;
  update({ tip: false });
}
