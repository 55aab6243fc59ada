// The result in words: who is where, and each sum spelled out.

import { listed, t, tn } from "./i18n.js";
import { fish, playerName, sheep } from "./nouns.js";

export const isFinal = (game) => game.scan.certain && game.seating.confirmed;
export const signed = (n) => String(n).replace("-", "−");

/** The players from first to last. Equal players share a rank, unless a tie-break has named the winner. */
export function standings({ scan }) {
  const merit = (player) => scan.totals[player] + (scan.winners.includes(player) ? 0.5 : 0);
  const players = Object.keys(scan.totals).sort((a, b) => merit(b) - merit(a));
  return players.map((player) => ({
    player,
    total: scan.totals[player],
    rank: 1 + players.filter((other) => merit(other) > merit(player)).length,
  }));
}

export function headline(game) {
  const { winners } = game.scan;
  const names = listed(winners.map((player) => playerName(game, player)));
  if (isFinal(game)) return tn("{names} wins!", "{names} share the win!", winners.length, { names });
  return tn("{names} leads for now", "{names} lead for now", winners.length, { names });
}

export function spelledSum({ scan }, player) {
  const sum = scan.sums[player];
  const terms = [
    sum.sheep ? sheep(sum.sheep) : t("no enclosure counts"),
    sum.fish && `+\u00a0${fish(sum.fish)}`,
    sum.leaving_bonus && t("+ {n} for leaving", { n: sum.leaving_bonus }),
    sum.moo_box && t("− {n} for the moo box", { n: -sum.moo_box }),
  ];
  return terms.filter(Boolean).join(" ");
}

export function tieBreak({ scan }) {
  const depth = scan.tie_break?.decided_by;
  if (!depth) return null;
  return depth === 1
    ? t("Equal totals: the better enclosure wins.")
    : t("Equal totals: the next best enclosures decide.");
}
