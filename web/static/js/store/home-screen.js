// What makes a phone's next evening one tap: an address that lasts, and an icon for it.

import { isHandheld } from "../lib/device.js";
import { update } from "./state.js";

const NAME_TIMEOUT_MS = 2000;
const TOLD = "moutons-tip-shown";

/**
 * Moves to the computer's name if this phone finds it before anything is begun. It is tried once in a tab.
 * @returns {Promise<void>} once the page may as well be drawn here
 */
export async function moveToTheName() {
  const { iconByName } = document.documentElement.dataset;
  if (!iconByName || sessionStorage.settled) return;
  sessionStorage.settled = true;
  const probe = new Image();
  probe.onload = () => location.replace(`/by-name${location.search}`);
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (probe.onload = null), true);
  await new Promise((resolve) => {
    Object.assign(probe, { onerror: resolve, src: iconByName });
    setTimeout(resolve, NAME_TIMEOUT_MS);
  });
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
