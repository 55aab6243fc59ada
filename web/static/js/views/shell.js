// What surrounds every screen: the top bar, and the veil while a photo is read.

import { isComputer, isHandheld } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { language, switchLanguage, t } from "../lib/i18n.js";
import { showGame, tonightsTables } from "../store/games.js";
import { go } from "../store/navigation.js";
import { cancelUpload } from "../store/photos.js";
import { state } from "../store/state.js";
import { button, figure, icon, jumpingSheep } from "./parts.js";

const OTHER = language === "fr" ? { code: "en", name: "English" } : { code: "fr", name: "Français" };

/** Its links never move, so it needs no curtain. */
export function topBar() {
  /** @type {(picture: string, label: string, onclick: Handler, lang?: string) => View} */
  const link = (picture, label, onclick, lang) =>
    h("button.bar-link", { onclick, lang }, icon(picture), h("span", label));
  return h(
    "header.bar",
    h("h1", figure("red"), h("span", "Moutons")),
    h(
      "nav",
      link("plus", t("New game"), () => showGame(null)),
      link("clock", t("Past games"), () => go("past")),
      link("box", t("My box"), () => go("box")),
      isHandheld() && tonightsTables().length > 1
        ? link("tables", t("Tables"), () => go("tables"))
        : link("phone", t("Add a phone"), () => go("pairing")),
      isComputer && link("sliders", t("Settings"), () => go("settings")),
      link("globe", OTHER.name, () => switchLanguage(OTHER.code), OTHER.code),
    ),
  );
}

export function veil() {
  const { upload, pulse } = state;
  if (upload === null) return null;
  const label = upload < 1 ? t("Sending the photo…") : t("Counting the sheep…");
  const value = upload < 1 ? upload : pulse.progress;
  const bar = h("progress", {
    key: `${label} ${value === null}`,
    "aria-label": label,
    ...(value !== null && { value }),
  });
  const cancel = button("plain", cancelUpload, t("Cancel"));
  return h("div.veil", h("div.card", jumpingSheep(), h("p.title", { role: "status" }, label), bar, cancel));
}
