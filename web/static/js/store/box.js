// What the players can ask of their box. The server keeps a photo of rows, and this device only which one it has open.

import * as routes from "../api/routes.js";
import { t, tn } from "../lib/i18n.js";
import { draftOf, setDraft } from "./drafts.js";
import { editorOf } from "./editor.js";
import { go, goBack, open } from "./navigation.js";
import { notify } from "./notices.js";
import { refresh } from "./polling.js";
import { submit } from "./queue.js";
import { setResource } from "./resources.js";
import { state } from "./state.js";

/** The photo of rows that is being checked, once it has come. */
export function openRows() {
  const { reply } = state.resources.rows ?? {};
  return reply?.id === draftOf("rows") ? reply : null;
}

export const isLoadingRows = () => Boolean(draftOf("rows")) && !openRows() && !state.resources.rows?.failure;

/** @param {string | null} id */
export const resumeRows = (id) => setDraft("rows", id);

/** Opens an entry of the box's list, to which it leads back. @param {string} name @param {Partial<Place>} details @param {Place["from"]} from */
function openEntry(name, details, from) {
  if (state.place.name === "box") open(name, details, from);
  else go(name, { ...details, back: { ...state.place.back, from } });
}

/** @param {number} index */
export const openRowTile = (index) => openEntry("row-tile", { editor: editorOf(openRows().tiles[index].face) }, index);

/** @param {Lesson} lesson @param {Place["from"]} from */
export function openLesson(lesson, from) {
  const side = Math.max((lesson.told ?? lesson.sides).findIndex(Boolean), 0);
  openEntry("lesson", { lesson, editor: editorOf(lesson.draft, side) }, from);
}

/** @param {Lesson} entry */
export const openAnswer = ({ id }) =>
  submit(async (send) => {
    const answer = await send(routes.taughtAnswer(id));
    openEntry("answer", { answer, value: answer.value }, id);
  });

/** Saves the draft of a tile in rows, or leaves the tile out. One doubtful tile leads to the next. @param {boolean} kept */
export function checkTile(kept) {
  const [before, index, { opened }] = [openRows(), Number(state.place.back.from), state.place.editor];
  return submit(async (send) => {
    if (state.place.editor?.opened !== opened) return notify(t("The correction was not saved."));
    const rows = await send(routes.checkTile(before.id, before.tiles[index].id, kept ? state.place.editor.face : null));
    setResource("rows", { reply: rows });
    const isSettled = (/** @type {RowTile} */ tile, /** @type {number} */ n) =>
      n !== index && tile.status === "ready" && before.tiles[n]?.status === "doubtful";
    const settled = rows.tiles.filter(isSettled).length;
    if (settled) notify(tn("That settles {n} other tile.", "That settles {n} other tiles.", settled));
    const next = rows.tiles.findIndex((tile, n) => n > index && tile.status === "doubtful");
    if (state.place.editor?.opened !== opened) return;
    if (before.tiles[index].status === "doubtful" && next >= 0) openRowTile(next);
    else goBack();
  });
}

/** @param {() => Call<Box> | false} call made in its turn @param {(box: Box) => unknown} done */
const changeBox = (call, done) =>
  submit(async (send) => {
    const request = call();
    if (!request) return notify(t("The correction was not saved."));
    const box = await send(request);
    await refresh();
    done(box);
  });

/** @param {Rows} rows */
export const cancelRows = ({ id }) =>
  changeBox(
    () => routes.closeRows(id),
    () => resumeRows(null),
  );

/** @param {Rows} rows @param {RowTile[]} tiles */
export function teachRows(rows, tiles) {
  const faces = tiles.map(({ id, face }) => ({ id, face }));
  function done() {
    resumeRows(null);
    go("box", { learnt: tiles.length });
  }
  changeBox(() => routes.teachRows(rows.id, faces), done);
}

/** @param {string} text */
const backWith = (text) => () => {
  goBack();
  notify(text);
};

/** @param {Lesson} lesson */
export function relabel({ id }) {
  const { opened } = state.place.editor;
  const call = () => state.place.editor?.opened === opened && routes.relabel(id, { face: state.place.editor.face });
  changeBox(call, backWith(t("Picture relabelled.")));
}

/** @param {TaughtAnswer} answer @param {string} value */
export const changeAnswer = ({ id }, value) =>
  changeBox(() => routes.relabel(id, { value }), backWith(t("Answer changed.")));

/** With no id, it forgets everything. @param {string} text to say @param {string | number} [id] */
export function forget(text, id) {
  /** @param {Box} box */
  function done({ forgotten }) {
    go("box");
    notify(text, { action: forgotten ? { label: t("Undo"), run: () => remember(forgotten) } : undefined });
  }
  changeBox(() => routes.forget(id), done);
}

/** @param {string} forgotten */
export const remember = (forgotten) =>
  changeBox(
    () => routes.remember(forgotten),
    () => notify(t("What was forgotten is back.")),
  );
