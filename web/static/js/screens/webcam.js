// The webcam: a live preview, a choice of camera, and a shutter.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, choice, group, icon, sheet } from "../parts.js";
import { update } from "../state.js";
import { takeIn } from "./intake.js";

const webcam = { video: null, stream: null, cameras: [], live: false, trouble: null, attempt: 0 };

const TROUBLES = {
  NotAllowedError: t("The browser may not use the camera. Allow it in the address bar, then try again."),
  NotFoundError: t("No camera was found. Plug one in, or use a phone."),
  ended: t("The camera was unplugged. Plug it in, then try again."),
};

export function stopWebcam() {
  webcam.stream?.getTracks().forEach((track) => track.stop());
  if (webcam.stream) webcam.video.srcObject = null; // or it would resume, and look live, before the next one starts
  Object.assign(webcam, { stream: null, live: false, trouble: null, attempt: webcam.attempt + 1 });
}

function fail(cause) {
  stopWebcam();
  webcam.trouble =
    TROUBLES[cause] ?? t("The camera did not start. Close any other program that uses it, then try again.");
  update();
}

async function start(deviceId) {
  stopWebcam();
  update();
  const { attempt } = webcam;
  const wanted = { width: { ideal: 4096 }, height: { ideal: 3072 }, deviceId: deviceId && { exact: deviceId } };
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
    const [track] = stream.getVideoTracks();
    if (attempt !== webcam.attempt) return track.stop(); // closed while the browser was asking for permission
    track.onended = () => fail("ended");
    webcam.video.srcObject = webcam.stream = stream;
    webcam.cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    update();
  } catch (error) {
    if (attempt === webcam.attempt) fail(error.name);
  }
}

function shoot() {
  const { videoWidth: width, videoHeight: height } = webcam.video;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(webcam.video, 0, 0);
  canvas.toBlob((blob) => takeIn(new File([blob], "webcam.jpg")), "image/jpeg", 0.95);
}

export function webcamScreen() {
  const inUse = webcam.stream?.getVideoTracks()[0].getSettings().deviceId;
  const camera = ({ deviceId, label }, index) =>
    choice("chip", deviceId === inUse, () => start(deviceId), label || t("Camera {n}", { n: index + 1 }));

  function onmount(video) {
    webcam.video = Object.assign(video, { muted: true });
    start();
  }

  function onplaying() {
    webcam.live = true;
    update();
  }

  const preview = { autoplay: true, playsinline: true, hidden: Boolean(webcam.trouble), onmount, onplaying };
  return sheet("sheet.broad", "webcam", t("Webcam"), [
    h("video", { ...preview, "aria-label": t("Live preview") }),
    h("p.centred", { role: "status" }, webcam.trouble ?? t("From above, with every tile in view and no flash.")),
    webcam.cameras.length > 1 && group("chips", t("Camera"), webcam.cameras.map(camera)),
    webcam.trouble
      ? button("plain.wide", () => start(), t("Try again"))
      : button("primary.wide.large", webcam.live && shoot, icon("camera"), t("Take the photo")),
  ]);
}
