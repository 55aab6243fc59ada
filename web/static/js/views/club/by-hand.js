// A game that was counted by hand: its form, and its podium.

import { jsonUrl } from "../../api/urls.js";
import { dated } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { fileName } from "../../lib/files.js";
import { t } from "../../lib/i18n.js";
import { COLOURS, flockName, MAX_NAME_LENGTH } from "../../lib/nouns.js";
import { changeByHand, draftByHand, saveByHand, tiedIn } from "../../store/by-hand.js";
import { showGame } from "../../store/games.js";
import { state } from "../../store/state.js";
import { resultCard } from "../game/podium.js";
import { button, choice, flock, icon, labelledChips, sheet } from "../parts.js";
import { dateField } from "./details.js";
import { standingOf } from "./standing.js";

export function byHandScreen() {
  const form = state.place.hand;
  const known = (state.resources.players?.reply ?? []).map(({ name }) => h("option", { value: name }));
  const tied = tiedIn(form).map((colour) =>
    choice(
      "chip",
      form.tieWinner === colour,
      () => draftByHand({ tieWinner: form.tieWinner === colour ? undefined : colour }),
      form.names[colour] || flockName(colour),
    ),
  );
  return sheet(
    "sheet",
    t("A game counted by hand"),
    h("p.hint", t("Type each total, bonuses included. Leave a line empty if nobody had that colour.")),
    COLOURS.map((colour) => line(form, colour)),
    h("datalist", { id: "known-names" }, known),
    tied.length > 0 && labelledChips(t("A tie is shared, unless you tap its winner:"), tied),
    "played" in form && dateField(form.played, ({ target }) => draftByHand({ played: target.value })),
    button("primary.wide", saveByHand, icon("check"), t("Save")),
  );
}

/** @param {HandForm} form @param {string} colour */
function line({ names, totals }, colour) {
  const name = h("input", {
    value: names[colour],
    placeholder: t("Name"),
    list: "known-names",
    maxlength: MAX_NAME_LENGTH,
    "aria-label": t("Name of the player: {flock}", { flock: flockName(colour) }),
    oninput: ({ target }) => draftByHand({ names: { ...state.place.hand.names, [colour]: target.value } }),
  });
  const total = h("input", {
    type: "number",
    value: totals[colour],
    placeholder: t("Total"),
    "aria-label": t("Total: {flock}", { flock: flockName(colour) }),
    oninput: ({ target }) => draftByHand({ totals: { ...state.place.hand.totals, [colour]: target.value } }),
  });
  return h("div.field.counted-line", flock(colour), name, total);
}

export function countedScreen() {
  const { game } = state;
  return h(
    "main.sheet",
    resultCard(game),
    h("p.hint.centred", dated(game.created)),
    h(
      "div.pair",
      !game.confirmed && button("plain", () => changeByHand(game), icon("pencil"), t("Correct")),
      button("primary", () => showGame(null), icon("plus"), t("New game")),
    ),
    standingOf(game),
    h("a.quiet", { href: jsonUrl(game), download: fileName(game.created, ".json") }, "JSON"),
  );
}
