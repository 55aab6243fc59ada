// The one thing that the page has to say. It has a place of its own, and covers nothing.

import { state, update } from "./state.js";

const SHOWN_MS = 8000;

/** @param {string} text @param {Omit<Notice, "text">} options */
export function notify(text, options = {}) {
  const notice = { text, ...options };
  update({ notice });
  if (!notice.alert && !notice.lasting) setTimeout(() => state.notice === notice && closeNotice(), SHOWN_MS);
}

export const closeNotice = () => update({ notice: null });

export function actOnNotice() {
  const { run } = state.notice.action;
  closeNotice();
  run();
}

export const dropObsoleteNotice = () => state.notice?.obsolete?.() && closeNotice();

/** For a notice about the photo that is on show. */
export function onceAnotherPhotoShows() {
  const before = state.game?.photo.id;
  return () => Boolean(state.game) && state.game.photo.id !== before;
}
