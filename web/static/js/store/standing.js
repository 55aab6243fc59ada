// A result that stands: its note, adjustments and date, and confirming it.

import * as routes from "../api/routes.js";
import { forField } from "../lib/dates.js";
import { t, words } from "../lib/i18n.js";
import { tidied } from "../lib/nouns.js";
import { draftOf, setDraft } from "./drafts.js";
import { amend, goBack } from "./navigation.js";
import { notify } from "./notices.js";
import { acceptReply } from "./polling.js";
import { enqueue, submit } from "./queue.js";
import { editSeating, isSame, OVERTAKEN, shownSeating } from "./seating.js";
import { state } from "./state.js";

const LATER_MS = 3 * 3600_000; // after which a photo is of an earlier game

/** It confirms the result that is on show, and no later one. @param {Game} game */
export const confirmResult = ({ id, versions }) =>
  submit(async (send) => {
    acceptReply(await send(routes.changeGame(id, "confirmation", versions)));
    amend({ confirming: null });
  });

/** @param {Game} game */
export const unlock = ({ id }) => submit((send) => send(routes.unlock(id)).then(acceptReply));

/** @param {Game} game @param {string | number} moment */
export const setDate = ({ id }, moment) =>
  enqueue({ run: (send) => send(routes.changeGame(id, "date", { played: new Date(moment) })).then(acceptReply) });

/** @param {Game} game @param {File} file its photo */
export function noteFileDate({ id }, { lastModified }) {
  if (lastModified > Date.UTC(2000) && Date.now() - lastModified > LATER_MS) setDraft(`taken ${id}`, lastModified);
}

/** When an old photo was taken, by its file, unless the game is dated so. @param {Game} game @returns {number | null} */
export function fileDateOf({ id, created }) {
  const taken = draftOf(`taken ${id}`);
  return taken && forField(taken) !== forField(created) ? taken : null;
}

/** @param {Details} changes */
export const draftDetails = (changes) => amend({ details: { ...state.place.details, ...changes } });

/** @param {Adjustment[]} wanted */
export function setAdjustments(wanted) {
  const seen = shownSeating().setup.adjustments;
  editSeating(({ setup }) => {
    const stands = [seen, wanted].some((each) => isSame(each, setup.adjustments));
    if (!stands || !wanted.every(({ player }) => setup.players.includes(player))) return OVERTAKEN;
    setup.adjustments = wanted;
  });
}

/** What the drafted details still lack, if anything. @param {Details} details */
function lackIn({ player, points, reason, played }) {
  if (played !== undefined && !(new Date(played) <= new Date())) return t("Give a date that is not in the future.");
  if (!player && !points && !reason?.trim()) return;
  if (!player) return t("Choose whose points are adjusted.");
  const size = Number(points);
  if (!Number.isInteger(size) || size < 1 || size > words.limits.points) {
    return t("Type the points, from 1 to {n}.", { n: words.limits.points });
  }
  if (!reason?.trim()) return t("Give the reason.");
}

export function saveDetails() {
  const [details, seating] = [state.place.details ?? {}, shownSeating()];
  const { note, played, player, sign = -1, points, reason } = details;
  if (lackIn(details)) return notify(lackIn(details));
  if (note !== undefined) editSeating((now) => void (now.note = note.trim()));
  if (player) {
    const added = { player, points: sign * Number(points), reason: tidied(reason) };
    setAdjustments([...seating.setup.adjustments, added]);
  }
  if (played) setDate(state.game, played);
  goBack();
}
