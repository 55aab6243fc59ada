// The webcam itself: which one, its stream, and why it will not start.

import { t } from "../lib/i18n.js";
import { drawn } from "../lib/shrink.js";
import { state, update } from "./state.js";

const REMEMBERED = "moutons-camera";
/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: t("The browser may not use the camera. Allow it in the address bar, then try again."),
  NotFoundError: t("No camera was found. Plug one in, or use a phone."),
  ended: t("The camera was unplugged. Plug it in, then try again."),
};

/** @type {HTMLVideoElement | null} */
let video = null;
/** @type {MediaStream | null} */
let stream = null;
let starts = 0;

/** @param {Camera} changes */
export const amendCamera = (changes) => update({ camera: { ...state.camera, ...changes } });

/** It changes whenever the camera stops. */
export const currentRun = () => starts;

export const currentFrame = () => drawn(video, video.videoWidth, video.videoHeight);

/** @param {HTMLVideoElement} preview */
export function attachCamera(preview) {
  video = Object.assign(preview, { muted: true });
  startCamera();
}

function stop() {
  stream?.getTracks().forEach((track) => track.stop());
  if (stream) video.srcObject = null; // or it would resume, and look live, before the next one starts
  [stream, starts] = [null, starts + 1];
  amendCamera({ live: false, trouble: null, seen: null, fresh: false });
}

export function closeUnusedCamera() {
  if (state.place.name === "webcam" || !video) return;
  stop();
  video = null;
  update({ camera: {} });
}

/** @param {string} cause */
function fail(cause) {
  stop();
  const otherwise = t("The camera did not start. Close any other program that uses it, then try again.");
  amendCamera({ trouble: TROUBLES[cause] ?? otherwise });
}

/** @param {string | null} id */
const openStream = (id) =>
  navigator.mediaDevices.getUserMedia({
    video: { width: { ideal: 4096 }, height: { ideal: 3072 }, deviceId: id ? { exact: id } : undefined },
  });

/** @param {string} [chosen] by default the last one that was chosen, or any if that is gone */
export async function startCamera(chosen) {
  stop();
  const run = starts;
  try {
    const opened = await openStream(chosen ?? remembered()).catch((error) =>
      !chosen && ["OverconstrainedError", "NotFoundError"].includes(error.name)
        ? openStream(null)
        : Promise.reject(error),
    );
    const [track] = opened.getVideoTracks();
    if (run !== starts) return track.stop(); // closed while the browser was asking for permission
    if (chosen) remembered(chosen);
    track.onended = () => fail("ended");
    video.srcObject = stream = opened;
    const choices = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    amendCamera({ choices, inUse: track.getSettings().deviceId });
  } catch (error) {
    if (run === starts) fail(error.name);
  }
}

/** @param {string} [id] to remember from now on */
function remembered(id) {
  try {
    if (id) localStorage.setItem(REMEMBERED, id);
    return localStorage.getItem(REMEMBERED);
  } catch {
    return null; // where storage is forbidden
  }
}
