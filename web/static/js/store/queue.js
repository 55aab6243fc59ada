// Changes go to the server one at a time, in the order of their taps. One that gets no answer waits, with all after it.

import { apiError, CANCELLED, send } from "../api/http.js";
import { newKey } from "../lib/device.js";
import { t, words } from "../lib/i18n.js";
import { closeNotice, notify, onceAnotherPhotoShows } from "./notices.js";
import { refresh } from "./polling.js";
import { state, update } from "./state.js";

const SLOW_MS = 800; // a quicker request needs no sign

/** @type {AbortController | null} of the request that is on its way */
let running = null;
let wasOffline = false;

/**
 * Says in the end whether the change was made. If not, the players have been told why.
 * @param {Change} change @param {string} key the same for every try @returns {Promise<boolean>}
 */
export function enqueue(change, key = newKey()) {
  return new Promise((settle) => {
    update({ changes: [...state.changes, { ...change, key, scene: state.scene, settle }] });
    resume();
  });
}

/** For a change that is the last thing to do in its scene. @param {Change["run"]} run @param {Change["obsolete"]} [obsolete] */
export const submit = (run, obsolete) => enqueue({ run, obsolete, blocks: true });

/** Sends what is waiting. */
export async function resume() {
  if (running || !state.changes.length) return;
  const [[change], earlier] = [state.changes, state.notice];
  const { signal } = (running = new AbortController());
  const timer = setTimeout(() => update({ slow: true }), SLOW_MS);
  let [done, stalled] = [false, false];
  update({ stalled });
  try {
    await change.run((call) => send(call, { key: change.key, signal }));
    done = true;
    if (earlier?.alert && !earlier.lasting && state.notice === earlier) closeNotice();
  } catch (error) {
    const { code, message } = apiError(error);
    stalled = code === "offline";
    if (!stalled && code !== "aborted") await refuse(change, code, message);
  } finally {
    clearTimeout(timer);
    running = null;
    update({ slow: false, stalled });
    if (!stalled) finish(change, done);
  }
}

/** @param {Queued} change @param {boolean} done */
function finish(change, done) {
  update({ changes: state.changes.filter((each) => each !== change), stalled: false });
  change.settle(done);
  resume();
}

/** @param {Queued} change @param {string} code @param {string} text */
async function refuse(change, code, text) {
  await refresh();
  const action = { label: t("Try again"), run: () => enqueue(change, change.key) };
  if (words.passing.includes(code)) notify(text, { alert: true, action, obsolete: change.obsolete });
  else notify(text, { alert: !code.endsWith("-settled"), obsolete: onceAnotherPhotoShows() });
}

export function cancelChanges() {
  state.changes.forEach((change) => change.settle(false));
  update({ changes: [], stalled: false });
  running?.abort();
  notify(CANCELLED);
}

/** A change that waits goes on once the computer is back, or goes if only its reply was lost. */
export function reviewQueue() {
  const isBack = wasOffline && !state.offline;
  wasOffline = state.offline;
  if (state.stalled && state.changes[0].obsolete?.()) finish(state.changes[0], true);
  else if (state.stalled && isBack) resume();
}
