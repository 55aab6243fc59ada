// What the whole window listens for: taps that come too early, keys, broken pictures, and dropped or pasted files.

import { handheld } from "../lib/device.js";
import { redraw, setDropping } from "../store/display.js";
import { noteUse } from "../store/following.js";
import { goBack } from "../store/navigation.js";
import { takeIn } from "../store/photos.js";
import { skipReveal } from "../store/reveal.js";
import { admit } from "../store/scene.js";
import { state } from "../store/state.js";
import { notePlay } from "../store/wake-lock.js";

const RETRY_MS = 1500;

/** The curtain takes most such taps, but a busy device may hand one over after it has lifted. @param {MouseEvent} tap */
function refuseEarlyTap(tap) {
  const target = /** @type {Element} */ (tap.target);
  if (!target.closest(".stage, .notices button") || target.closest(".steady")) return;
  if (admit(tap.timeStamp, tap.detail === 0)) return;
  tap.preventDefault();
  tap.stopPropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would press a button again and again
  if (event.key !== "Escape" || state.upload !== null) return;
  if (state.place.name !== "main" || state.place.asking) goBack();
  else skipReveal();
}

/** A lapse of the Wi-Fi must not leave a question without its picture. @param {Event} error */
function fetchPictureAgain({ target }) {
  if (!(target instanceof HTMLImageElement || target instanceof SVGImageElement)) return;
  const address = target instanceof HTMLImageElement ? "src" : "href";
  setTimeout(() => target.isConnected && target.setAttribute(address, target.getAttribute(address)), RETRY_MS);
}

/** @param {Event} event @param {FileList} files */
function take(event, files) {
  setDropping(false);
  if (!files.length) return;
  event.preventDefault();
  takeIn([...files]);
}

export function listenToTheWindow() {
  for (const kind of ["mousedown", "click"]) addEventListener(kind, refuseEarlyTap, true);
  for (const kind of ["pointerdown", "keydown", "wheel"])
    for (const note of [noteUse, notePlay]) addEventListener(kind, note, { capture: true, passive: true });
  addEventListener("keydown", onKey);
  addEventListener("error", fetchPictureAgain, true);
  addEventListener("paste", (event) => take(event, event.clipboardData.files));
  addEventListener("drop", (event) => take(event, event.dataTransfer.files));
  addEventListener("dragleave", () => setDropping(false));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    setDropping(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("resize", redraw);
  document.addEventListener("visibilitychange", redraw);
  handheld.addEventListener("change", redraw);
}
