// The rulings on which players disagree. Each switch takes the other reading.

import { editSeating } from "../actions.js";
import { h } from "../dom.js";
import { COLOURS } from "../faces.js";
import { t, tn } from "../i18n.js";
import { flockName } from "../nouns.js";
import { choice, flock, folded, group, toggle } from "../parts.js";

const RULINGS = {
  bonus_for_last: t("With 2 or 3 players, the last to stop still gains a bonus"),
  best_by_sheep: t("The best enclosure has the most sheep; its fish are added after"),
  guards_protect: t("Any hunter or warden protects his whole forest or pond"),
  cross_open_ponds: t("Waterproof sheep cross open ponds too"),
  join_safe_parts: t("With waterproof wool, only closed, safe parts join"),
  shared_ties: t("Equal totals share the win"),
};

export function houseRules(game, setPlayers) {
  const { players, rulings } = game.seating.setup;
  const paired = players.some((player) => player.includes("+"));
  const taken = Object.values(rulings).filter(Boolean).length + paired;
  const pairings = COLOURS.slice(1).map((mate) => [
    `red+${mate}`,
    COLOURS.slice(1)
      .filter((each) => each !== mate)
      .join("+"),
  ]);
  const pairing = (pair) =>
    choice(
      "pick",
      pair[0] === players[0],
      () => setPlayers(() => pair),
      flock(pair[0]),
      h("span", {}, flockName(pair[0])),
    );
  const ruling = ([name, text]) =>
    toggle(
      rulings[name],
      () => editSeating(({ setup }) => (setup.rulings[name] = !rulings[name])),
      text,
      game.scan.other_readings.some((other) => other.ruling === name) &&
        h("small.matters", {}, t("This changes the result.")),
    );
  return folded(
    [t("House rules"), taken > 0 && h("small", {}, tn("{n} in use", "{n} in use", taken))],
    toggle(paired, () => setPlayers(() => (paired ? COLOURS : pairings[0])), t("Two players, with two colours each")),
    paired && group("picks", t("The first player's colours"), pairings.map(pairing)),
    Object.entries(RULINGS).map(ruling),
  );
}
