// @ts-check
// A game to keep: as a picture, in the board notation, or as JSON.

import { isHandheld } from "../device.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, folded, icon } from "../parts.js";
import { resultPicture } from "../result-picture.js";
import { OFFLINE } from "../server.js";
import { notify } from "../state.js";

const KEPT_MS = 60000; // a phone may ask before it downloads

/** By this device's clock, to the second, so that an evening's games keep their order. @param {Game} game @param {string} ending */
function fileName({ created }, ending) {
  const moment = new Date(created);
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString();
  return `moutons-${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(":", "")}.${ending}`;
}

/** Browsers keep sharing from a page on plain HTTP, so a phone mostly saves it. @param {Game} game */
async function share(game) {
  const file = new File([await resultPicture(game)], fileName(game, "jpg"), { type: "image/jpeg" });
  if (navigator.canShare?.({ files: [file] }) && isHandheld()) {
    const done = await navigator.share({ files: [file] }).then(
      () => true,
      (error) => error.name === "AbortError",
    );
    if (done) return;
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {Game} game */
export function shareButton(game) {
  const onclick = () => share(game).catch(() => notify(OFFLINE.text, { alert: true }));
  return button("quiet.wide", onclick, icon("download"), t("Save the picture"));
}

/** @param {Game} game */
export function exportLinks(game) {
  /** @param {string} href @param {string} ending @param {string} label */
  const link = (href, ending, label) =>
    h("a.plain", { href, download: fileName(game, ending) }, icon("download"), label);
  const notation = link(`/page/games/${game.id}/board.txt`, "txt", t("Notation"));
  return folded(t("Export this game"), h("div.pair.exports", notation, link(`/api/games/${game.id}`, "json", "JSON")));
}
