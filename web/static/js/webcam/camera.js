// @ts-check
// The camera itself: which one, its stream, and why it will not start.

import { t } from "../i18n.js";
import { update } from "../state.js";

const REMEMBERED = "moutons-camera";
/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: t("The browser may not use the camera. Allow it in the address bar, then try again."),
  NotFoundError: t("No camera was found. Plug one in, or use a phone."),
  ended: t("The camera was unplugged. Plug it in, then try again."),
};

export const camera = {
  video: /** @type {HTMLVideoElement | null} */ (null),
  stream: /** @type {MediaStream | null} */ (null),
  choices: /** @type {MediaDeviceInfo[]} */ ([]),
  live: false,
  trouble: /** @type {string | null} */ (null),
  attempt: 0,
};

export function stop() {
  camera.stream?.getTracks().forEach((track) => track.stop());
  if (camera.stream) camera.video.srcObject = null; // or it would resume, and look live, before the next one starts
  Object.assign(camera, { stream: null, live: false, trouble: null, attempt: camera.attempt + 1 });
}

/** @param {string} cause */
function fail(cause) {
  stop();
  camera.trouble =
    TROUBLES[cause] ?? t("The camera did not start. Close any other program that uses it, then try again.");
  update();
}

/** @param {string} [chosen] by default the last one that was chosen, or any if that is gone */
export async function start(chosen) {
  stop();
  update();
  const { attempt } = camera;
  /** @param {string | null} id */
  function open(id) {
    const deviceId = id ? { exact: id } : undefined;
    return navigator.mediaDevices.getUserMedia({
      video: { width: { ideal: 4096 }, height: { ideal: 3072 }, deviceId },
    });
  }
  try {
    const stream = await open(chosen ?? remembered()).catch((error) =>
      !chosen && ["OverconstrainedError", "NotFoundError"].includes(error.name) ? open(null) : Promise.reject(error),
    );
    const [track] = stream.getVideoTracks();
    if (attempt !== camera.attempt) return track.stop(); // closed while the browser was asking for permission
    if (chosen) remembered(chosen);
    track.onended = () => fail("ended");
    camera.video.srcObject = camera.stream = stream;
    camera.choices = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    update();
  } catch (error) {
    if (attempt === camera.attempt) fail(error.name);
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
