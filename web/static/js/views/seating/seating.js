// Who played which colour, the moo box and the wool.

import { h } from "../../lib/dom.js";
import { t, tn, words } from "../../lib/i18n.js";
import {
  arePaired,
  COLOURS,
  coloursOf,
  flockName,
  MAX_NAME_LENGTH,
  nameOf,
  peopleOf,
  playerName,
  signed,
} from "../../lib/nouns.js";
import { pairUp, shareOut } from "../../store/flocks.js";
import { confirmSeating, giveName, namesakesIn, saveNames, typedSeating, typeName } from "../../store/names.js";
import { open } from "../../store/navigation.js";
import { editSetup, setPlaying } from "../../store/seating.js";
import { button, choice, figure, flock, group, heading, icon } from "../parts.js";
import { rulesOf } from "./house-rules.js";

const MAX_OFFERED = 16; // names

/** @param {Game} game */
export function seatingCard(game) {
  const seating = typedSeating();
  const { players, box, left } = seating.setup;
  const paired = arePaired(players);
  /** @param {string[]} pair */
  const pairing = (pair) =>
    choice("pick", pair[0] === players[0], () => shareOut(pair), flock(pair[0]), h("span.unseen", flockName(pair[0])));
  const holders = players.map((player) =>
    holder(
      box === player,
      () => editSetup({ box: box === player ? null : player }),
      flock(player),
      playerName(seating, player),
    ),
  );
  const order = left.map((player) => playerName(seating, player)).join(" → ") || t("Nobody stopped early");
  return h(
    "section.card.seating",
    heading("seating", t("Who played?")),
    group(
      "segments",
      t("Colours"),
      choice("segment", !paired, paired && (() => shareOut(COLOURS)), t("One colour each")),
      choice("segment", paired, !paired && pairUp, t("Two colours each")),
    ),
    paired && group("picks", t("The first player's colours"), words.pairings.map(pairing)),
    h(
      "div.seats",
      (paired ? players : COLOURS).map((player) => seat(seating, player)),
    ),
    nameChips(game, seating),
    mooBox(holders),
    seating.ordered && row(t("Order of leaving"), order, () => confirmSeating(true)),
    h(
      "div.pair",
      button("plain", () => open("house-rules"), t("House rules")),
      button("primary", () => confirmSeating(), t("Done"), icon("next")),
    ),
    rulesOf(seating.setup) && h("p.hint", rulesOf(seating.setup)),
    h("p.unsure.namesakes", { role: "alert" }, namesakesIn(seating)),
  );
}

/** @type {(title: string, value: string, onclick: Handler) => View} */
const row = (title, value, onclick) =>
  button("row", onclick, h("span", h("b", title), h("small", value)), icon("next"));

/** @type {(holds: boolean, onclick: Handler, picture: View, name: string) => View} */
export const holder = (holds, onclick, picture, name) =>
  choice("pick", holds, onclick, picture, h("span.name", name), holds && h("span.badge", signed(words.moo_box)));

/** @param {View[]} holders */
export const mooBox = (holders) => [
  h("h3", t("Who holds the moo box?"), h("small", t("Expansion only."))),
  group("picks", t("Moo box"), holders),
];

/** @param {Seating} seating @param {string} player */
function seat(seating, player) {
  const [[colour], playing] = [coloursOf(player), seating.setup.players.includes(player)];
  const field = h("input", {
    value: nameOf(seating, player),
    placeholder: t("Name"),
    "aria-label": t("Name of the player: {flock}", { flock: flockName(player) }),
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
    enterkeyhint: "done",
    onkeydown: (event) => event.key === "Enter" && event.target.blur(),
    oninput: (event) => typeName(colour, event.target.value),
    onblur: saveNames,
  });
  const tick = [figure(colour), flockName(colour), icon(playing ? "check" : "plus")];
  return h(
    `div.seat.${colour}`,
    { class: !playing && "absent" },
    player === colour
      ? choice("plays", playing, () => setPlaying(colour, !playing), tick)
      : h("div.plays", flock(player), h("span.unseen", flockName(player))),
    playing ? field : h("span.hint", t("Did not play")),
  );
}

/**
 * Names from past games, for the first player who has none. Each keeps its place, so a double tap gives it once.
 * @param {Game} game @param {Seating} seating
 */
function nameChips({ names }, seating) {
  const player = seating.setup.players.find((each) => !nameOf(seating, each));
  const chips = names.slice(0, MAX_OFFERED).map((name) => {
    const taken = peopleOf(seating).includes(name);
    return h(
      "button.chip",
      { "aria-pressed": taken, disabled: taken || !player, onclick: () => giveName(player, name) },
      name,
    );
  });
  const label = player
    ? tn("{flock} was:", "{flock} were:", coloursOf(player).length, { flock: flockName(player) })
    : t("Everyone has a name.");
  return names.length > 0 && group("offered-names", label, h("span.hint", label), h("div.chips", chips));
}
