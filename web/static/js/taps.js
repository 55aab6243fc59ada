// @ts-check
// A tap acts on what its author saw. This is the one guard: it drops a tap on a control that the finger cannot have
// been aiming at. A control that was already there, and still means the same, is never slowed.

import { notify } from "./state.js";

const CONTROLS = "button, a, label, summary, input:not([type=file]), .viewport";
const MEANING = ["aria-label", "aria-pressed", "aria-checked", "data-about", "viewBox", "disabled"];
const DOUBLE_TAP_MS = 500;
const FINGER_PIXELS = 40;
const REACTION_MS = 1200; // for someone who has chosen an answer to notice that the question is another

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {Map<Element, {box: DOMRect, meaning: string}>} Sight the controls at one moment */

/** @type {Spot & {at: number, control: Element | null, sight: Sight, impatient: boolean} | null} the last tap that counted */
let first = null;
/** @type {{at: number, sight: Sight, reason: string} | null} */
let overtaken = null;
/** @type {{at: number, box: DOMRect} | null} a button that went while a finger may have been on its way */
let vanished = null;
let pointer = "mouse";

/** @param {Element} control */
const meaningOf = (control) => [control.textContent, ...MEANING.map((name) => control.getAttribute(name))].join();

/** @returns {Sight} */
function look() {
  const controls = [...document.querySelectorAll(CONTROLS)];
  return new Map(controls.map((each) => [each, { box: each.getBoundingClientRect(), meaning: meaningOf(each) }]));
}

/** @param {Spot} spot @param {DOMRect} box */
const isIn = ({ x, y }, box) => x >= box.left - 1 && x <= box.right + 1 && y >= box.top - 1 && y <= box.bottom + 1;

/** @param {Sight} sight @param {Element} control @param {Spot} spot */
function wasAt(sight, control, spot) {
  const { box, meaning } = sight.get(control) ?? {};
  return box && isIn(spot, box) && meaning === meaningOf(control);
}

/** A mouse counts its clicks by the system's own setting. Not every phone counts taps. @param {MouseEvent} tap */
function isTail(tap) {
  if (!first) return false;
  if (pointer === "mouse") return tap.detail > 1;
  return tap.timeStamp - first.at < DOUBLE_TAP_MS && Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER_PIXELS;
}

/** @param {MouseEvent} tap @param {Element} control */
function isStrayTail(tap, control) {
  if (!isTail(tap)) return false;
  const wasCovered = control !== first.control && wasAt(first.sight, control, first); // as by a toast
  return wasCovered || !wasAt(first.sight, control, tap);
}

/** @param {MouseEvent} tap @param {Element} control */
function isLate(tap, control) {
  if (!overtaken || tap.timeStamp - overtaken.at >= REACTION_MS) return false;
  const opened = first?.at > overtaken.at && first.control?.closest("nav") && !first.sight.has(control); // from the menu, since
  return !opened && !wasAt(overtaken.sight, control, tap);
}

/** Call it just before a change that nobody here expects alters what is asked. @param {string} reason for a tap's refusal */
export function expectLateTap(reason) {
  overtaken = { at: performance.now(), sight: look(), reason };
}

/** Whether the last tap was on an answer that was already being saved: another may well follow it. */
export const isImpatient = () => Boolean(first?.impatient);

/** Call it just before a notice goes by itself: a finger may be on its way to Try again or Undo. */
export function expectTapOnNotice() {
  const box = document.querySelector(".toast.notice .quiet")?.getBoundingClientRect();
  if (box) vanished = { at: performance.now(), box };
}

/** Call it just before another game is shown: whoever chose its table, and saw nothing happen, may be choosing it again. */
export function expectTapOnTable() {
  if (first?.control?.matches("main .table") && first.control.isConnected) {
    vanished = { at: performance.now(), box: first.control.getBoundingClientRect() };
  }
}

/** @param {MouseEvent} tap */
const wasForVanished = (tap) => vanished && tap.timeStamp - vanished.at < REACTION_MS && isIn(tap, vanished.box);

/** @param {MouseEvent} tap */
function guard(tap) {
  if (tap.detail === 0) return; // a key or a screen reader, which acts on the control that has the focus
  const control = /** @type {Element} */ (tap.target).closest(CONTROLS);
  const late = control && isLate(tap, control);
  if (late || wasForVanished(tap) || (control && isStrayTail(tap, control))) {
    tap.preventDefault();
    tap.stopPropagation();
    if (late && tap.type === "click") notify(overtaken.reason);
  } else if (tap.type === "click") {
    const impatient = Boolean(control?.closest("[aria-busy=true]"));
    first = { x: tap.x, y: tap.y, at: tap.timeStamp, control, sight: look(), impatient };
  }
}

export function guardTaps() {
  addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);
  addEventListener("mousedown", guard, true); // or a field would still take the focus
  addEventListener("click", guard, true);
  // Enter, held down, would press a button again and again.
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}
