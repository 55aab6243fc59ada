// Calls to the server. A failure is thrown as the server's own object, with `error` and `text`.

import { t } from "./i18n.js";

const PATIENCE_MS = 10000;
export const OFFLINE = { error: "offline", text: t("The computer did not answer. Check the Wi-Fi, then try again.") };

/** XMLHttpRequest, since fetch cannot tell how far an upload has gone. */
export function call(method, path, body = null, onProgress = null) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, `/page/${path}`);
    request.responseType = "json";
    if (method === "GET") request.timeout = PATIENCE_MS;
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = request.ontimeout = request.onabort = () => reject(OFFLINE);
    request.onload = () => (request.status < 300 ? resolve(request.response) : reject(request.response ?? OFFLINE));
    if (body === null || body instanceof FormData) return request.send(body);
    request.setRequestHeader("Content-Type", "application/json");
    request.send(JSON.stringify(body));
  });
}

export const photoUrl = (photo) => `/page/photos/${photo.id}`;
const sourceUrl = ({ id, photo }) => (photo ? photoUrl(photo) : `/page/box/rows/${id}`);
export const closeUpUrl = (shown, corners) => `${sourceUrl(shown)}/close-up?corners=${corners.flat().map(Math.round)}`;
export const faceUrl = (face) => `/page/face?face=${encodeURIComponent(face)}`;
export const figureUrl = (name) => `/page/figures/${name}`;
