// What matters of the family's box: each thing with its picture, or still to meet.

import { taughtUrl } from "../../api/urls.js";
import { h } from "../../lib/dom.js";
import { capital, t } from "../../lib/i18n.js";
import { drawing, figure } from "../parts.js";

const WITH_MARGIN = 4 / 3; // the width of a taught picture, in tiles

/** @param {Met[]} things */
export function progress(things) {
  const why = t("Each is asked about when it first matters, and known from then on.");
  return h("section.card.known", h("ul.met", things.map(item)), h("p.hint", why));
}

/** @param {Met} thing */
function item({ label, picture, part: [east, south, width], face, figure: name }) {
  const style = `scale: ${WITH_MARGIN / width}; translate: ${(-100 * east) / width}% ${(-100 * south) / width}%`;
  const shown = picture ? h("img", { src: taughtUrl(picture), alt: "", style }) : face ? drawing(face) : figure(name);
  const status = h("small", picture ? t("Known") : t("Still to meet"));
  return h("li", { class: !picture && "unmet" }, h("div.portrait", shown), h("b", capital(label)), status);
}
