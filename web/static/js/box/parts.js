// A picture of a tile beside what it is taken for: in a list, and opened to be changed.

import { h } from "../dom.js";
import { closableHeading } from "../parts.js";

/** `returning` gives it the focus back, so that a long list is not lost after each change. */
export function entry({ picture, meaning, label, note = null, status = null, returning = false, onclick }) {
  function onmount(node) {
    if (!returning) return;
    node.focus();
    node.scrollIntoView({ block: "center" });
  }

  const props = { class: status, "aria-label": label, onclick, onmount };
  return h("li", h("button.entry", props, picture, meaning, note && h("small", note)));
}

export function editorSheet(key, title, editor, ...buttons) {
  const card = h("section.card.editor", closableHeading(key, title), editor);
  return h("main.sheet.editing", { key }, card, h("div.dock", buttons));
}
