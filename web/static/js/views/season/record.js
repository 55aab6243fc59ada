// The season's best enclosure, on its photo.

import { dayOf } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { Layout, viewBoxOf } from "../../lib/layout.js";
import { flockName } from "../../lib/nouns.js";
import { showGame } from "../../store/games.js";
import { state } from "../../store/state.js";
import { bestEnclosures, evidenceCells, photoImage, verdictMarks } from "../board/marks.js";
import { button, figure } from "../parts.js";

/** @param {RecordField} record */
export function recordCard({ id, created, name, colour, points }) {
  const { reply: answer, stale, failure } = state.resources.record;
  /** @param {Verdict} verdict */
  const isIt = (verdict) => verdict.colour === colour;
  const verdict = !stale && answer?.scan && bestEnclosures(answer).find(isIt);
  const holder = [h("b", h("bdi", name ?? flockName(colour))), h("small", dayOf(created))];
  const worth = [h("b", tn("{n} point", "{n} points", points)), h("small", verdict?.holds)];
  return h(
    "section.card.record",
    h("h3.title", t("Record field")),
    h("div.holder", figure(colour), h("span.terms", holder), h("span.terms", worth)),
    verdict ? onItsPhoto(answer, verdict) : h("p.field.hint", failure),
    button("plain.wide", () => showGame(id), t("Open this game")),
  );
}

/** @param {Game} game @param {Verdict} verdict */
function onItsPhoto(game, verdict) {
  const layout = new Layout(game);
  const viewBox = viewBoxOf(layout.around(evidenceCells(game.scan, verdict), 3));
  const label = t("The record field, outlined on the photo of its game");
  return h(
    "svg.field",
    { viewBox, role: "img", "aria-label": label },
    photoImage(game),
    h("g.marks", { "aria-hidden": true }, verdictMarks(layout, game.scan, verdict)),
  );
}
