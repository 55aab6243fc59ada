// @ts-check
// A serious warning that has been scrolled away leaves one line at the top of the screen, which leads back to it.

import { h } from "../dom.js";
import { icon } from "../parts.js";
import { update } from "../state.js";

/** @type {Element | null} */
let watched = null;
let away = false;

const watcher = new IntersectionObserver(
  (changes) => {
    const { intersectionRatio, boundingClientRect } = changes.at(-1);
    away = intersectionRatio < 0.9 && boundingClientRect.top < innerHeight / 2;
    update();
  },
  { threshold: [0, 0.9] },
);

/** @param {HTMLElement} cards */
function watch(cards) {
  [watched, away] = [cards.querySelector("p"), false];
  watcher.disconnect();
  watcher.observe(watched);
  cards.firstElementChild.scrollIntoView({ block: "nearest" });
  // A screen reader starts from it too, and not from the heading that appears with it.
  queueMicrotask(() => document.activeElement.matches("body, h2") && cards.focus({ preventScroll: true }));
}

/** @param {Warning[]} warnings @param {View[]} cards one for each */
export function keptInSight(warnings, cards) {
  const key = warnings.map(({ kind }) => kind).join();
  const onclick = () => watched.scrollIntoView({ block: "center" });
  const line = away && h("button", { onclick }, icon("warning"), h("span", warnings[0].texts[0]));
  return [h("div.reminder", line), h("div.stack.first", { key, tabindex: -1, onmount: watch }, cards)];
}
