// @ts-check
// An answer of the server that a screen keeps up to date by merely being drawn.

import { call } from "./server.js";
import { update } from "./state.js";

const RETRY_MS = 2000;

/**
 * The function that it gives asks for `path` whenever that or `version` is new, one request at a time, and says what
 * has come so far, which is `stale` if it was for another path.
 * @template T
 * @returns {(path: string, version: string) => {answer: T | null, stale: boolean, failure: {text: string} | null}}
 */
export function watched() {
  /** @type {{path?: string, version?: string, answer: T | null, failure: {text: string} | null}} */
  let held = { answer: null, failure: null };
  let busy = false;

  /** @param {string} path @param {string} version */
  async function load(path, version) {
    busy = true;
    try {
      const answer = await call("GET", path);
      held = { path, version, answer, failure: null };
    } catch (failure) {
      held = { ...held, version: undefined, failure };
      update();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    busy = false;
    update();
  }

  return (path, version) => {
    if (!busy && (held.path !== path || held.version !== version)) load(path, version);
    return { answer: held.answer, stale: held.path !== path, failure: held.failure };
  };
}
