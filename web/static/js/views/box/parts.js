// A picture of a tile beside what it is taken for: in a list, and opened to be changed.

import { h } from "../../lib/dom.js";
import { closableHeading } from "../parts.js";

/**
 * `returning` gives it the focus back, so that a long list is not lost after each change.
 * @param {{picture: View, meaning: View, label: string, note?: View, status?: string, returning?: boolean, onclick: Handler}} item
 */
export function entry({ picture, meaning, label, note, status, returning, onclick }) {
  /** @param {HTMLElement} node */
  function onmount(node) {
    if (!returning) return;
    node.focus();
    node.scrollIntoView({ block: "center" });
  }

  const props = { key: returning, class: status, "aria-label": label, onclick, onmount };
  return h("li", h("button.entry", props, picture, meaning, note && h("small", note)));
}

/** @type {(title: string, editor: View, ...buttons: View[]) => View} */
export const editorSheet = (title, editor, ...buttons) =>
  h("main.sheet.editing", h("section.card.editor", closableHeading(title, title), editor), h("div.dock", buttons));
