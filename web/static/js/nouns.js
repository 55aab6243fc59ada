// The game's nouns, in the reader's language.

import { COLOURS, NO_TILE, parseFace, TERRAINS } from "./faces.js";
import { capital, listed, t, tn } from "./i18n.js";

export const NOUNS = {
  red: t("red"),
  blue: t("blue"),
  yellow: t("yellow"),
  black: t("black"),
  village: t("village"),
  forest: t("forest"),
  pond: t("pond"),
  shepherd: t("shepherd"),
  wolf: t("wolf"),
  hunter: t("hunter"),
  fisherman: t("fisherman"),
  warden: t("warden"),
  "?": t("unknown character"),
};
export const SIDE_NAMES = [t("top"), t("right"), t("bottom"), t("left")];

export const sheep = (n) => tn("{n} sheep", "{n} sheep", n);
export const fish = (n) => tn("{n} fish", "{n} fish", n);
export const points = (n) => tn("{n} point", "{n} points", n);

export const coloursOf = (player) => player.split("+");
export const flockName = (player) => capital(listed(coloursOf(player).map((colour) => NOUNS[colour])));
export const playerName = (game, player) => game.seating.names[coloursOf(player)[0]] || flockName(player);
export const playedColours = (game) => COLOURS.filter((colour) => game.seating.setup.players.join().includes(colour));

/** A face in words: its sides clockwise from the top, then its marks. */
export function describeFace(text) {
  if (text === NO_TILE) return t("no tile");
  const face = parseFace(text);
  const sides = [...face.sides].map((letter) => NOUNS[TERRAINS[letter]]);
  const counted = face.fish.filter((count) => count > 0).map((count) => fish(Number(count)));
  return [...(new Set(sides).size > 1 ? sides : [sides[0]]), NOUNS[face.character], ...counted]
    .filter(Boolean)
    .join(", ");
}
