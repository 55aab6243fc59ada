// The link by which the app BG Stats takes a play.

import { folded, nameOf, playerName } from "./nouns.js";

/** A player's id must stay the same from play to play, so it is their name. @param {Game} game */
export function bgStatsUrl({ id, created, seating, result }) {
  const play = {
    sourceName: "Moutons",
    sourcePlayId: id,
    playDate: new Date(created).toISOString().slice(0, 19).replace("T", " "),
    game: { name: "La guerre des moutons", sourceGameId: "la-guerre-des-moutons", highestWins: true },
    players: result.places.map(({ player, total, rank }) => ({
      name: playerName(seating, player),
      sourcePlayerId: nameOf(seating, player) ? `name:${folded(nameOf(seating, player))}` : `flock:${player}`,
      score: total,
      rank,
      winner: rank === 1,
    })),
  };
  return `https://app.bgstatsapp.com/createPlay.html?data=${encodeURIComponent(JSON.stringify(play))}`;
}
