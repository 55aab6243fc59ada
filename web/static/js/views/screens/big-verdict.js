// A verdict sent from a phone, large enough for the table to read. It lies over the page, and changes nothing there.

import { h } from "../../lib/dom.js";
import { Layout, verdictAt, viewBoxOf } from "../../lib/layout.js";
import { tonightsTables, withdrawVerdict } from "../../store/games.js";
import { state } from "../../store/state.js";
import { evidenceCells, photoImage, verdictMarks } from "../board/marks.js";
import { storyOf, titleOf } from "../game/verdict.js";
import { closeButton, figure, provisionalTag } from "../parts.js";
import { tableName } from "./tables.js";

/** The dialog is always there: one that was merely removed would not give the focus back. */
export function bigVerdict() {
  const [sent, { reply: game, stale }] = [state.pulse.verdict, state.resources.bigVerdict];
  const verdict = !stale && sent.name !== state.closedVerdict && game.scan && verdictAt(game, sent);
  /** @type {Props} */
  const props = {
    "aria-label": verdict && titleOf(verdict),
    onupdate: (dialog) => dialog.open !== Boolean(verdict) && (verdict ? dialog.showModal() : dialog.close()),
    oncancel: withdrawVerdict,
    onkeydown: (event) => event.stopPropagation(), // Escape must not also close what is beneath
  };
  return h("dialog.big-verdict", props, verdict && content(game, verdict));
}

/** @param {Game} game @param {Verdict} verdict */
function content(game, verdict) {
  const layout = new Layout(game, false, "big");
  const viewBox = viewBoxOf(layout.around(evidenceCells(game.scan, verdict), 4));
  // The heading takes the focus, so that someone who was typing presses no button.
  const title = h("h2", { tabindex: -1, autofocus: true }, figure(verdict.colour), titleOf(verdict));
  const whose = tonightsTables().length > 1 && h("p.hint", tableName(game));
  return [
    h(
      "svg",
      { viewBox, "aria-hidden": true },
      photoImage(game),
      h("g.marks", verdictMarks(layout, game.scan, verdict)),
    ),
    h("section", { tabindex: 0 }, whose, title, !game.result.final && h("p", provisionalTag()), storyOf(verdict)),
    closeButton(withdrawVerdict),
  ];
}
