// The webcam's screen. It shows no points, since colours are secret during play.

import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { polygonOf } from "../../lib/layout.js";
import { attachCamera, startCamera } from "../../store/camera.js";
import { state } from "../../store/state.js";
import { notePlaying, sendLiveFrame, sendShot, troubleOf } from "../../store/webcam.js";
import { button, choice, group, icon, sheet } from "../parts.js";

const THUMBNAIL = { width: 160, height: 120 };

export function webcamScreen() {
  const { choices = [], inUse, live, trouble } = state.camera;
  const chips = choices.map(({ deviceId, label }, index) =>
    choice("chip", deviceId === inUse, () => startCamera(deviceId), label || t("Camera {n}", { n: index + 1 })),
  );
  const ofRows = state.place.purpose === "rows";
  const shutter = trouble
    ? button("plain", () => startCamera(), t("Try again"))
    : button(ofRows ? "primary" : "plain", live && sendLiveFrame, icon("camera"), t("Take the photo"));
  return sheet("sheet.broad.webcam", t("Webcam"), [
    preview(),
    h("p.centred.advice", { role: "status" }, trouble ?? advice()),
    h("div.pair", shutter, !ofRows && shotButton()),
    chips.length > 1 && group("chips", t("Camera"), chips),
  ]);
}

function preview() {
  const { seen, size = [1, 1], trouble } = state.camera;
  const outlines = h(
    "svg",
    { viewBox: `0 0 ${size[0]} ${size[1]}`, "aria-hidden": true },
    h("path.sighted", { d: seen?.tiles.map(polygonOf).join("") }),
    seen && troubleOf(seen) && h("path.sighted.flawed", { d: seen.flawed.map(polygonOf).join("") }),
  );
  const props = { autoplay: true, playsinline: true, onmount: attachCamera, onplaying: notePlaying };
  return h(
    "div.preview",
    { hidden: Boolean(trouble) },
    h("video", { ...props, "aria-label": t("Live preview") }),
    outlines,
  );
}

function advice() {
  const { seen, shot, fresh } = state.camera;
  if (fresh) return t("Picture taken. It is up to date.");
  if (shot && !seen?.tiles.length) return t("The table is out of view. Its last picture is kept.");
  if (seen) return troubleOf(seen) ? seen.advice : t("Hold still: the picture takes itself.");
  return t("From above, with every tile in view and no flash.");
}

/** Its thumbnail is painted over, and never replaced: a press that began on it would be lost. */
function shotButton() {
  const [{ shot }, { purpose }] = [state.camera, state.place];
  /** @param {HTMLCanvasElement} canvas */
  function onupdate(canvas) {
    const pen = canvas.getContext("2d");
    if (shot) pen.drawImage(shot.picture, 0, 0, canvas.width, canvas.height);
    else pen.clearRect(0, 0, canvas.width, canvas.height);
  }
  const label =
    purpose === "addition"
      ? t("Add this picture")
      : purpose === "check"
        ? t("Check this picture")
        : t("Score this picture");
  const count = shot && h("small", tn("{n} tile", "{n} tiles", shot.tiles));
  return button(
    "primary.large.taken",
    shot && sendShot,
    h("canvas", { ...THUMBNAIL, onupdate }),
    h("span", label, count),
  );
}
