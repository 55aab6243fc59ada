// Sends requests to the server. Every failure is an `ApiError`.

import { isHandheld } from "../lib/device.js";
import { t } from "../lib/i18n.js";

// How long a request may go without a sign of life. A photo may wait behind others, and an answer may teach the box.
const TIMEOUT_MS = { read: 10_000, change: 30_000, photo: 90_000, video: 600_000, backup: 600_000 };

export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor({ error, text }) {
    super(text);
    this.code = error;
  }
}

export const UNANSWERED = t("The computer did not answer. Wake it, and check the Wi-Fi.");
export const CANCELLED = t("Cancelled. The computer may have received it all the same.");
const offline = () => new ApiError({ error: "offline", text: UNANSWERED });
const aborted = () => new ApiError({ error: "aborted", text: CANCELLED });

/** The error, if it is the server's or the network's. Any other is a fault of ours, and is thrown on. @param {unknown} error */
export function apiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/**
 * By XMLHttpRequest, since fetch cannot tell how far an upload has gone. `key` makes a change safe to repeat.
 * @template T
 * @param {Call<T>} call
 * @param {{key?: string, signal?: AbortSignal, onProgress?: (share: number) => void, video?: boolean}} options
 * @returns {Promise<T>}
 */
export function send({ method, path, body }, { key, signal, onProgress, video } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(aborted());
    const request = new XMLHttpRequest();
    let timer = 0;
    /** @param {ApiError} error */
    function giveUp(error) {
      reject(error);
      request.abort();
    }
    /** @param {number} timeout */
    function wait(timeout) {
      clearTimeout(timer);
      timer = setTimeout(() => giveUp(offline()), timeout);
    }

    request.open(method, `/page/${path}`);
    request.responseType = "json";
    if (key && method !== "GET") request.setRequestHeader("Idempotency-Key", key);
    if (!isHandheld() && !document.hidden) request.setRequestHeader("Big-Screen", "in view");
    if (onProgress) {
      request.upload.onprogress = ({ loaded, total }) => {
        wait(loaded < total ? TIMEOUT_MS.change : TIMEOUT_MS[video ? "video" : "photo"]);
        onProgress(loaded / total);
      };
    }
    signal?.addEventListener("abort", () => giveUp(aborted()));
    request.onloadend = () => clearTimeout(timer);
    request.onerror = request.onabort = () => reject(offline());
    request.onload = () => {
      if (!request.response)
        reject(offline()); // it was cut short, or comes from a hotel's portal
      else if (request.status < 300) resolve(request.response);
      else reject(new ApiError(request.response));
    };
    wait(method === "GET" ? TIMEOUT_MS.read : path.startsWith("backups") ? TIMEOUT_MS.backup : TIMEOUT_MS.change);
    if (body instanceof FormData) return request.send(body);
    if (body) request.setRequestHeader("Content-Type", "application/json");
    request.send(body && JSON.stringify(body));
  });
}
