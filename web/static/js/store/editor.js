// The draft of a tile's face. The server works out each edit, and the open place keeps the draft.

import * as routes from "../api/routes.js";
import { amend, go, open } from "./navigation.js";
import { enqueue } from "./queue.js";
import { state } from "./state.js";

let requested = 0;

/** An editor that has just been opened. @param {string} face */
export const editorOf = (face, side = 0) => ({ face, seen: face, side, opened: Math.random() });

/** A dispute in a check, and a test case, are gone back to. @param {Cell} cell @param {{misread?: boolean}} [said] of it already */
export function openTile({ id, face, draft }, said) {
  const editor = { ...editorOf(face ?? draft), seen: face, ...said };
  const returns = state.place.name === "test-case" || (state.game.check && state.place.name === "verdict");
  if (returns) open("tile", { id, editor }, String(id));
  else go("tile", { id, editor });
}

/** @param {Partial<Place["editor"]>} changes */
export const amendEditor = (changes) => amend({ editor: { ...state.place.editor, ...changes } });

/** Each edit is applied to the result of the last. @param {Edit} edit */
export function redraft(edit) {
  const { opened } = state.place.editor;
  const obsolete = () => state.place.editor?.opened !== opened;
  /** @param {Send} send */
  async function run(send) {
    const draft = !obsolete() && (await send(routes.draft(state.place.editor.face, edit)));
    if (draft && !obsolete()) amendEditor({ face: draft.face, draft });
  }
  enqueue({ run, obsolete }, null); // it stores nothing, so it needs no key
}

export function loadFirstDraft() {
  const { editor } = state.place;
  if (!editor || editor.draft || requested === editor.opened) return;
  requested = editor.opened;
  redraft({ face: editor.face });
}
