// A tap acts on what its author saw. So whatever replaces what is under the finger is a new scene: it comes in
// visibly, and takes no tap until it has. It comes in slowly if nobody here can have expected it.

import { t } from "../lib/i18n.js";
import { draftOf } from "./drafts.js";
import { notify } from "./notices.js";
import { reply } from "./replies.js";
import { OVERTAKEN, shownSeating } from "./seating.js";
import { state, update } from "./state.js";
import { currentStep, firstWarning, seriousWarnings } from "./steps.js";

const TOO_EARLY_MS = 1500;
const SHARED_FORMS = ["seating", "leaving", "house-rules"];
const BESIDE_THE_TABLE = ["podium", "table", "verdict", "checking", "warning"];

let last = {
  scene: "",
  step: "",
  game: "",
  asking: "",
  setup: "",
  surroundings: /** @type {unknown[]} */ ([]),
  busy: false,
};
let [arrivals, arrivedAt, timer] = [0, 0, 0];
let excuse = ""; // what another screen has just done, for whoever taps meanwhile

/** Whether the scene has been given its last tap, and waits for the server. */
export const isBusy = () => state.changes.some(({ blocks, scene }) => blocks && scene === state.scene);

/** All that tells one scene from another. @param {string} step */
function nameOf(step) {
  const { id, side, editor, confirming, renaming, saved, lesson, answer, learnt } = state.place;
  const { settled = {}, seen, dry } = reply();
  /** @type {Record<string, () => unknown>} */
  const own = {
    question: () => [state.asking, Object.keys(settled), seen, dry],
    warning: () => (firstWarning() ?? seriousWarnings()[0]).about,
    box: () => [draftOf("rows"), learnt],
    tile: () => state.game.scan.tiles.find((tile) => `${tile.id}` === `${id}`)?.face,
  };
  const inPlace = [id, side, editor?.opened, confirming, renaming?.name, renaming?.to, saved, lesson?.id, answer?.id];
  return JSON.stringify([step, state.place.game, inPlace, own[step]?.()]);
}

export function trackScene() {
  if (!state.pulse) return;
  const step = currentStep();
  update({ scene: nameOf(step) });
  const { scene, notice, stalled, upload, pulse, changes, remote, asking } = state;
  // An alert takes room, and a veil or a verdict on the big screen hides what is beneath.
  const surroundings = [notice?.alert && notice, stalled, upload === null, pulse.verdict?.name, !state.tip];
  const setup = SHARED_FORMS.includes(step) ? JSON.stringify(shownSeating().setup) : "";
  const now = { scene, step, game: state.game?.id, asking, setup, surroundings, busy: isBusy() };
  const overtaken = remote && scene === last.scene && setup !== last.setup;
  const moved = surroundings.some((each, n) => (each || null) !== (last.surroundings[n] || null));
  if (last.scene && (scene !== last.scene || overtaken || moved || (last.busy && !now.busy))) {
    const waiting = last.busy || !last.surroundings[2] || ["counting", "reveal"].includes(last.step);
    // An answer to an earlier scene may still be on its way, and explains nothing of this one.
    const slow = remote && !waiting && (stalled || !changes.some(({ edit, blocks }) => !edit && !blocks));
    const inPlace = now.game === last.game && [step, last.step].every((each) => BESIDE_THE_TABLE.includes(each));
    update({ arrival: { number: ++arrivals, slow: slow || Boolean(state.arrival?.slow), inPlace: slow && inPlace } });
    const settled = slow && last.step === "question" && now.game === last.game && asking !== last.asking;
    excuse = overtaken
      ? OVERTAKEN
      : settled
        ? t("That question has just been settled, so your answer was not needed.")
        : "";
  }
  last = now;
}

/** @param {number} number of the arrival that has ended */
export function arrive(number) {
  if (state.arrival?.number !== number) return;
  arrivedAt = performance.now();
  update({ arrival: null });
}

/**
 * Says whether a tap counts. If not, the page says so.
 * @param {number} at when it was made @param {boolean} byKey and so on the control that has the focus, wherever that is
 */
export function admit(at, byKey) {
  if (!isBusy() && (byKey || (!state.arrival && at >= arrivedAt))) return true;
  if (excuse && !state.notice?.alert) notify(excuse);
  clearTimeout(timer);
  timer = setTimeout(() => update({ tooEarly: false }), TOO_EARLY_MS);
  update({ tooEarly: true });
  return false;
}
