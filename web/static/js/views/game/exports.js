// A game to keep: as a picture, in the board notation, as JSON, or as a test case.

import { UNANSWERED } from "../../api/http.js";
import { jsonUrl, notationUrl } from "../../api/urls.js";
import { isHandheld } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { fileName, once, save } from "../../lib/files.js";
import { t } from "../../lib/i18n.js";
import { go } from "../../store/navigation.js";
import { notify } from "../../store/notices.js";
import { button, folded, icon } from "../parts.js";
import { resultPicture } from "../result-picture.js";

/** Browsers keep sharing from a page on plain HTTP, so a phone mostly saves it. @param {Game} game */
async function share(game) {
  const picture = await resultPicture(game).catch((error) =>
    error.name === "EncodingError" ? /** @type {null} */ (null) : Promise.reject(error),
  );
  if (!picture) return notify(UNANSWERED, { alert: true });
  const file = new File([picture], fileName(game.created, ".jpg"), { type: "image/jpeg" });
  if (navigator.canShare?.({ files: [file] }) && isHandheld()) {
    const done = await navigator.share({ files: [file] }).then(
      () => true,
      (error) => error.name === "AbortError",
    );
    if (done) return;
  }
  save(file);
}

/** @param {Game} game */
export const shareButton = (game) =>
  button(
    "plain",
    once(() => share(game)),
    icon("download"),
    t("Save the picture"),
  );

/** @param {Game} game */
export function exportLinks(game) {
  /** @type {(href: string, ending: string, label: string) => View} */
  const link = (href, ending, label) =>
    h("a.plain", { href, download: fileName(game.created, ending) }, icon("download"), label);
  const links = h(
    "div.pair.exports",
    link(notationUrl(game), ".txt", t("Notation")),
    link(jsonUrl(game), ".json", "JSON"),
  );
  const testCase = button("plain.wide", () => go("test-case"), icon("check"), t("Save as a test case"));
  return folded(t("Export this game"), links, testCase);
}
