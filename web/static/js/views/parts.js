// Small pieces that many screens use.

import { closeUpUrl, faceUrl, figureUrl } from "../api/urls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { coloursOf } from "../lib/nouns.js";
import { amend, goBack } from "../store/navigation.js";
import { state } from "../store/state.js";

/** @type {Record<string, string>} */
const ICONS = {
  camera: "M3 8h4l2-3h6l2 3h4v12H3zM12 10a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7",
  picture: "M3 5h18v14H3zM3 16l5-5l5 5l3-3l5 4M16 9h.01",
  webcam: "M12 3a7 7 0 1 0 0 14a7 7 0 0 0 0-14M12 8a2 2 0 1 0 0 4a2 2 0 0 0 0-4M12 17v4M7 21h10",
  sweep: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  phone: "M7 2h10v20H7zM11 18h2",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  tables: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  clock: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M12 7v5l3 2",
  players: "M9 4a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7M2 20a7 6 0 0 1 14 0M16 4.5a3.5 3.5 0 0 1 0 6M18 14.5q4 1.5 4 5.5",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 4l5 5l-5 5M21 9H10a5.5 5.5 0 0 0 0 11h4",
  grid: "M4 4h16v16H4zM12 4v16M4 12h16",
  download: "M12 3v12M7 10l5 5l5-5M4 20h16",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  warning: "M12 3l10 18H2zM12 10v5M12 18h.01",
  check: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  next: "M9 5l7 7l-7 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  box: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  book: "M12 6q-4-3-9-2v14q5-1 9 2q4-3 9-2V4q-5-1-9 2v14",
  help: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17h.01",
  lens: "M10 3a7 7 0 1 0 0 14a7 7 0 0 0 0-14M15 15l6 6",
  globe: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M3 12h18M12 3q-7 9 0 18q7-9 0-18",
  star: "M12 3l2.7 6l6.3 .6l-4.8 4.2l1.4 6.2l-5.6-3.3l-5.6 3.3l1.4-6.2L3 9.6l6.3-.6z",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  note: "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
  power: "M12 3v9M7 6a8 8 0 1 0 10 0",
  sliders: "M3 7h9M16 7h5M3 17h5M12 17h9M14 5a2 2 0 1 0 0 4a2 2 0 0 0 0-4M10 15a2 2 0 1 0 0 4a2 2 0 0 0 0-4",
  crown: "M3 7l5 5l4-8l4 8l5-5l-2 12H5z",
};

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { class: `icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/**
 * With nothing to do, it is disabled.
 * @type {(classes: string, onclick: Handler, ...content: View[]) => VirtualNode}
 */
export const button = (classes, onclick, ...content) =>
  h(`button.${classes}`, { onclick, disabled: !onclick }, content);

/** @type {(name: string, label: string, onclick: Handler, props?: Props) => VirtualNode} */
export const iconButton = (name, label, onclick, props = {}) =>
  h("button.round", { onclick, "aria-label": label, title: label, ...props }, icon(name));

/** It loses nothing, so it works even while its scene comes in. @param {Handler} onclick */
export const closeButton = (onclick) => iconButton("close", t("Close"), onclick, { class: "steady" });

/**
 * One of several choices, or an on-off choice of its own.
 * @type {(classes: string, chosen: boolean, onclick: Handler, ...content: View[]) => VirtualNode}
 */
export const choice = (classes, chosen, onclick, ...content) =>
  h(`button.${classes}`, { onclick, "aria-pressed": chosen }, content);

/** @type {(on: boolean, onclick: Handler, ...label: View[]) => VirtualNode} */
export const toggle = (on, onclick, ...label) =>
  h("button.toggle", { role: "switch", "aria-checked": on, onclick }, h("span", label));

/** @param {string} name */
export const figure = (name) => h("img.figure", { src: figureUrl(name), alt: "" });
/** @param {string} player */
export const flock = (player) => h("span.flock", coloursOf(player).map(figure));
/** @param {string} face */
export const drawing = (face, alt = "") => h("img.face", { src: faceUrl(face), alt });

/** @type {(src: string, classes?: string, loading?: string) => VirtualNode} */
export const framed = (src, classes = "close-up", loading = null) =>
  h(`div.${classes}`, h("img", { key: src, loading, src, alt: t("The tile in the photo") }));

/** One cell of a game's photo, or of a photo of rows. @param {Game | Rows} shown @param {Cell} cell */
export const closeUp = (shown, { corners }) => framed(closeUpUrl(shown, corners));

/** @param {HTMLElement} node */
export const takeFocus = (node) => node.focus({ preventScroll: true });

/**
 * It takes the focus when `key` changes or the veil lifts, so that a screen reader starts from it.
 * @type {(key: unknown, ...content: View[]) => VirtualNode}
 */
export const heading = (key, ...content) =>
  h("h2", { key: `${key} ${state.upload === null}`, tabindex: -1, onmount: takeFocus }, content);

/** @type {(key: unknown, ...content: View[]) => VirtualNode} */
export const closableHeading = (key, ...content) => h("div.heading", heading(key, content), closeButton(goBack));

/** The safe way out of a confirmation. @param {string} label @returns {Action} */
export const keeping = (label) => ({ label, run: () => amend({ confirming: null }) });

/** Before something is lost. The safe way out takes the focus. @param {string} question @param {Action} keep @param {Action} lose */
export function confirmation(question, keep, lose, classes = "primary.danger") {
  const safe = h("button.plain", { onclick: keep.run, onmount: (node) => node.focus() }, keep.label);
  return [h("p", { role: "alert" }, question), h("div.pair", safe, button(classes, lose.run, lose.label))];
}

/** For inside the label that opens it. @param {(files: File[]) => unknown} take @param {Props} [props] */
export function fileInput(take, props) {
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    if (target.files.length) take([...target.files]);
    target.value = "";
  }
  return h("input.unseen", { type: "file", onchange, ...props });
}

/** @type {(summary: View, ...content: View[]) => VirtualNode} */
export const folded = (summary, ...content) => h("details", h("summary", summary), content);

/**
 * A screen that is one card.
 * @type {(classes: string, title: string, ...content: View[]) => VirtualNode}
 */
export const sheet = (classes, title, ...content) =>
  h(`main.${classes}`, h("section.card", closableHeading(title, title), content));

/** @type {(name: string, items: View[]) => VirtualNode} */
export const list = (name, items) => h(name, ...items.map((item) => h("li", item)));

/** @type {(classes: string, label: string, ...content: View[]) => VirtualNode} */
export const group = (classes, label, ...content) =>
  h(`div.${classes}`, { role: "group", "aria-label": label }, content);

/** @param {string} label @param {View[]} chips */
export const labelledChips = (label, chips) => group("chips", label, h("span.hint", label), chips);

export const provisionalTag = () => h("span.provisional", t("Provisional"));

/** @type {(label: string, field: View) => View} */
export const labelled = (label, field) => h("label.field", h("small", label), field);

export const jumpingSheep = () => h("div.jump", { "aria-hidden": true }, figure("blue"));
