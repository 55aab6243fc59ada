// The ways to bring a photo in: a phone's camera or gallery, a file that is chosen, dropped or pasted, or the webcam.

import { addPhoto, sendPhoto } from "../actions.js";
import { sendRows } from "../box/actions.js";
import { isChecking, sendCheck } from "../check/start.js";
import { handheld, isHandheld } from "../device.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, icon, sheet } from "../parts.js";
import { go, state, update } from "../state.js";

/** The game whose photo a new one would replace. */
function retaken() {
  const { game, place } = state;
  if (place.name === "retake" || place.retake) return place.game; // a photo may come before the game, after a reload
  return game && !game.scan && place.name !== "check" && !place.check ? game.id : null;
}

export const isTeaching = () => [state.place.name, state.place.parent].includes("box");

/** What a photo is for depends on the screen that is open. */
export function takeIn(file) {
  if (isTeaching()) return sendRows(file);
  if (isChecking() && !retaken()) return sendCheck(file);
  return state.place.adding ? addPhoto(file, retaken()) : sendPhoto(file, retaken());
}

function openWebcam() {
  const { name, adding } = state.place;
  go("webcam", isTeaching() ? { parent: "box" } : { retake: Boolean(retaken()), adding, check: name === "check" });
}

// With `capture` a phone hides its gallery, and without it Android may hide the camera: hence two buttons.
function picker(kind, picture, label, capture = null, only = null, take = takeIn) {
  function onchange({ target }) {
    if (target.files[0]) take(target.files[0]);
    target.value = "";
  }
  const photos = isHandheld() ? "image/*" : "image/*,.heic,.heif"; // naming HEIC makes an iPhone convert to it
  const accept = only ?? (capture || isTeaching() ? photos : `${photos},video/*`);
  return h(`label.${kind}`, icon(picture), label, h("input.unseen", { type: "file", accept, capture, onchange }));
}

export function intake(hint = t("From above, with every tile in view and no flash.")) {
  const advice = h("p.hint.centred", hint);
  if (isHandheld()) {
    const camera = picker("primary.wide.large", "camera", t("Take a photo"), "environment");
    const gallery = picker("plain.wide.large", "picture", t("Choose a photo"));
    const sweep =
      !isTeaching() && picker("quiet.wide", "sweep", t("Too large? Film the table"), "environment", "video/*");
    return h("div.stack", camera, gallery, advice, sweep);
  }
  const webcam = navigator.mediaDevices && button("plain", openWebcam, icon("webcam"), t("Use the webcam"));
  const sources = h("div.pair", picker("primary", "picture", t("Choose a photo")), webcam);
  return h("div.drop-zone", h("p", t("Drop or paste a photo here")), sources, advice);
}

/** A phone opens its camera at once. */
export function closePhoto(game) {
  const [label, add] = [t("Take a photo"), (file) => addPhoto(file, game.id)];
  if (isHandheld()) return picker("primary.wide", "camera", label, "environment", null, add);
  return button("primary.wide", () => go("retake", { adding: true, kind: "photo" }), icon("camera"), t("Add a photo"));
}

export function retakeScreen() {
  if (state.place.adding) return null; // it is a panel, beside the table
  const kept = !isChecking() && h("p", t("The players and rules stay as they are. Undo brings back the old photo."));
  return sheet("sheet", "retake", t("Retake the photo"), kept, intake());
}

export function listenForFiles() {
  const take = (event, files) => {
    if (!files.length) return;
    event.preventDefault();
    takeIn(files[0]);
  };
  const hover = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("paste", (event) => take(event, event.clipboardData.files));
  addEventListener("dragleave", () => hover(false));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hover(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("drop", (event) => {
    hover(false);
    take(event, event.dataTransfer.files);
  });
  handheld.addEventListener("change", () => update());
}
