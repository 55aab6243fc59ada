// The ways to bring a photo in: a phone's camera or gallery, a file that is chosen, dropped or pasted, or the webcam.

import { isApple, isHandheld } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t, words } from "../../lib/i18n.js";
import { go, open } from "../../store/navigation.js";
import { purposeOfPhoto, takeIn } from "../../store/photos.js";
import { state } from "../../store/state.js";
import { button, fileInput, icon, sheet } from "../parts.js";

/** @type {(classes: string, picture: string, label: string, props: Props) => View} */
const picker = (classes, picture, label, props) =>
  h(`label.${classes}`, icon(picture), label, fileInput(takeIn, props));

/** @param {string} classes */
const camera = (classes) => picker(classes, "camera", t("Take a photo"), { accept: "image/*", capture: "environment" });

/** With `capture` a phone hides its gallery, and without it Android may hide the camera: hence two buttons. */
export function intake(hint = t("From above, with every tile in view and no flash.")) {
  const [advice, filming] = [h("p.hint.centred", hint), purposeOfPhoto() !== "rows" && !words.no_video];
  // Naming HEIC makes Safari convert a JPEG to it. Other browsers do not count it among images.
  const accept = ["image/*", !isHandheld() && !isApple && ".heic,.heif", filming && "video/*"].filter(Boolean).join();
  if (isHandheld()) {
    const gallery = picker("plain.wide.large", "picture", t("Choose a photo"), { accept });
    const sweep = picker("quiet.wide", "sweep", t("Too large? Film the table"), {
      accept: "video/*",
      capture: "environment",
    });
    const how = h("p.hint.centred.filming", t("Move slowly, with about 8 tiles along the picture."));
    return h("div.stack", camera("primary.wide.large"), gallery, advice, filming && [sweep, how]);
  }
  const openWebcam = () => open("webcam", { purpose: purposeOfPhoto() });
  const webcam = navigator.mediaDevices && button("plain", openWebcam, icon("webcam"), t("Use the webcam"));
  const sources = h("div.pair", picker("primary", "picture", t("Choose a photo"), { accept, multiple: true }), webcam);
  return h("div.drop-zone", h("p", t("Drop or paste a photo here")), sources, advice);
}

/** For a question that asks for a photo. A phone opens its camera at once. @param {boolean} whole */
export function photoButton(whole) {
  if (isHandheld()) return camera("primary.wide.large");
  const onclick = () => (whole ? go("retake") : go("adding", { warning: "photo" }));
  return button("primary.wide.large", onclick, icon("camera"), whole ? t("Retake") : t("Add a photo"));
}

export function retakeScreen() {
  const kept =
    !state.game?.check && h("p", t("The players and rules stay as they are. Undo brings back the old photo."));
  return sheet("sheet", t("Retake the photo"), kept, intake());
}

export function checkScreen() {
  const what = t(
    "A photo of the table as it stands, then tap any field. No other screen shows it, and it is not kept.",
  );
  return sheet("sheet", t("Just check"), h("p", what), intake());
}
