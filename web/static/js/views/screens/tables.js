// Tonight's tables, to choose from. With one phone and one laptop, none of this shows beside the game.

import { hourOf } from "../../lib/dates.js";
import { isHandheld } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { listed, t } from "../../lib/i18n.js";
import { peopleOf } from "../../lib/nouns.js";
import { showGame, tonightsTables } from "../../store/games.js";
import { go } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { button, group, icon, sheet } from "../parts.js";

/** @param {Game | Listed} game */
export const tableName = ({ seating, created }) =>
  listed(peopleOf(seating)) || t("Game of {time}", { time: hourOf(created) });

/** @param {Listed} game */
function card(game) {
  const here = game.id === state.game?.id;
  const words = h("span", h("b", tableName(game)), h("small", game.headline));
  const props = { key: game.id, "aria-current": here, onclick: () => showGame(game.id) };
  return h("button.table", props, h("img", { src: game.thumbnail, alt: "" }), words, icon(here ? "check" : "next"));
}

/** For the first screen, after the camera, so that a new table never moves that. A phone's own are left out. */
export function tablesToJoin() {
  const games = tonightsTables().filter(({ id }) => !(isHandheld() && state.pulse.own.includes(id)));
  const onPhone = games[1] ? t("Or join a table") : t("Or join the game going on");
  const title = h("h3", isHandheld() ? onPhone : t("Tonight's tables"));
  return games.length > 0 && h("section.stack.tonight", title, h("div.tables", games.map(card)));
}

/** For under the table on a big screen, where it moves nothing by appearing. */
export function tablesStrip() {
  const chips = tonightsTables().map((game) => {
    const props = { key: game.id, title: tableName(game), "aria-pressed": game.id === state.game.id };
    const label = h("span", listed(peopleOf(game.seating)) || hourOf(game.created));
    return h(
      "button.chip",
      { ...props, onclick: () => showGame(game.id) },
      h("img", { src: game.thumbnail, alt: "" }),
      label,
    );
  });
  return !isHandheld() && chips.length > 1 && group("strip", t("Tonight's tables"), chips);
}

export function tablesScreen() {
  const code = button("plain.wide", () => go("pairing"), icon("phone"), t("Show the QR code"));
  return sheet("sheet.broad", t("Tonight's tables"), h("div.tables", tonightsTables().map(card)), code);
}
