// A game to keep: as a picture, in the board notation, or as JSON.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, folded, icon } from "../parts.js";
import { resultPicture } from "../result-picture.js";
import { OFFLINE } from "../server.js";
import { notify } from "../state.js";

const KEPT_MS = 60000; // a phone may ask before it downloads

export function exportLinks(game) {
  const name = `moutons-${game.created.slice(0, 10)}`;
  const link = (href, ending, label) => h("a.plain", { href, download: `${name}.${ending}` }, icon("download"), label);

  function save(picture) {
    const href = URL.createObjectURL(picture);
    Object.assign(document.createElement("a"), { href, download: `${name}.jpg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  }

  const savePicture = () => resultPicture(game).then(save, () => notify(OFFLINE.text, { alert: true }));
  const picture = button("plain", savePicture, icon("download"), t("Picture"));
  const notation = link(`/page/games/${game.id}/board.txt`, "txt", t("Notation"));
  const json = link(`/api/games/${game.id}`, "json", "JSON");
  return folded(t("Export this game"), h("div.pair.exports", picture, notation, json));
}
