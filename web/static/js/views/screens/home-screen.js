// How to put Moutons on a phone's home screen.

import { isApple } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { closeTip } from "../../store/home-screen.js";
import { state } from "../../store/state.js";
import { iconButton } from "../parts.js";

export const howToAddTheIcon = () =>
  isApple
    ? t("Tap the browser's Share button, then Add to Home Screen.")
    : t("Open the browser's menu, then Add to Home screen.");

export const iconTip = () =>
  state.tip &&
  h(
    "aside.tip",
    h("img", { src: "/static/icon.png", alt: "" }),
    h("p", h("b", t("Next time, one tap.")), " ", howToAddTheIcon()),
    iconButton("close", t("Got it"), closeTip),
  );
