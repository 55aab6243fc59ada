// "Save as a test case". What Moutons read is no label, however sure it is, so a player first checks every tile.

import { photoUrl } from "../../api/urls.js";
import { isApple } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { Layout, viewBoxOf } from "../../lib/layout.js";
import { cellName } from "../../lib/nouns.js";
import { openTile } from "../../store/editor.js";
import { saveTestCase } from "../../store/exports.js";
import { amend, go } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { frame, photoImage } from "../board/marks.js";
import { entry } from "../box/parts.js";
import { button, closeUp, drawing, icon, sheet, takeFocus, toggle } from "../parts.js";

export function testCaseScreen() {
  const { game, place, resources } = state;
  const { reply: offer, stale, failure } = resources.caseOffer;
  const thanks = t(
    "Thank you! The file goes to your downloads, and nowhere else. To offer it, pass it on to whoever gave you Moutons.",
  );
  let body;
  if (stale || offer.version !== game.versions.table) body = h("p", failure ?? t("Waiting for the computer…"));
  else if (offer.obstacle) body = h("p", { role: "status" }, offer.obstacle);
  else if (place.saved === offer.version)
    body = h("p.learnt", { key: "thanks", tabindex: -1, onmount: takeFocus }, thanks);
  else body = steps(game, offer);
  return sheet("sheet.broad.test-case", t("Save as a test case"), body);
}

/** @param {Game} game @param {CaseOffer} offer */
function steps(game, { version, photos, agreed }) {
  const checked = state.place.checked === version;
  const thumbnails = photos.map((id, index) =>
    h("img", { src: `${photoUrl({ id })}/thumbnail`, alt: t("Photo {n}", { n: index + 1 }), loading: "lazy" }),
  );
  return [
    h("p", t("Real photos help Moutons read better. This saves one file on this device, and sends nothing.")),
    h("h3", t("1. Is every tile outlined, and nothing else?")),
    outlines(game),
    button("plain", () => go("correcting"), icon("pencil"), t("No: correct it")),
    h("h3", t("2. Does each drawing match its photo?")),
    h("p.hint", t("Tap one that differs, to correct it. A question mark may stay.")),
    h(
      "ul.entries",
      game.scan.tiles.map((tile) => pair(game, tile, agreed)),
    ),
    h("h3", tn("3. May others see this photo?", "3. May others see these photos?", photos.length)),
    h("div.shots", thumbnails),
    h("p.hint", t("The file holds all that is in the picture, but no name and no location.")),
    toggle(checked, () => amend({ checked: checked ? undefined : version }), t("Yes, I checked every tile")),
    button("primary.wide", checked && (() => saveTestCase(game, version)), icon("download"), t("Save the file")),
    !isSecureContext && !isApple && h("p.hint", t("If the browser warns that it is not secure, choose Keep.")),
  ];
}

/** @param {Game} game */
function outlines(game) {
  const layout = new Layout(game);
  const frames = game.scan.tiles.map(({ row, col }) => frame(layout, [row, col], "guard"));
  const props = { viewBox: viewBoxOf(layout.whole([], 1)), role: "img", "aria-label": t("The table") };
  return h("svg.field", props, photoImage(game), h("g.marks", frames));
}

/** @param {Game} game @param {Cell} tile @param {Id[]} agreed */
function pair(game, tile, agreed) {
  const unlabelled = agreed.some((id) => String(id) === String(tile.id));
  const note = unlabelled ? t("Counted as agreed, so saved without a drawing") : null;
  return entry({
    picture: closeUp(game, tile),
    meaning: unlabelled ? h("div.face.none", "?") : drawing(tile.face),
    label: cellName(tile, note ?? tile.label),
    note,
    returning: state.place.from === String(tile.id),
    onclick: () => openTile(tile),
  });
}
