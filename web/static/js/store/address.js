// Each game has its own address. Opening it, reloading it or going back to it turns this screen to that game.

import { apiError, send } from "../api/http.js";
import * as routes from "../api/routes.js";
import { isAside } from "./following.js";
import { showGame } from "./games.js";
import { amend, mendAddress, returnTo } from "./navigation.js";
import { notify } from "./notices.js";
import { refresh } from "./polling.js";
import { state } from "./state.js";

const addressedGame = () => new URLSearchParams(location.search).get("game");

/** Before the first poll. A screen that has moved on from its address since, as to a check, stays where it is. */
export async function startAtAddress() {
  const [wanted, { game, passed }] = [addressedGame(), state.place];
  if (wanted && (!history.state || (game === wanted && !passed))) await turnTo(wanted);
  await refresh();
  if (state.pulse) mendAddress();
  addEventListener("popstate", goBackOrForward);
}

/** @param {string} game */
async function turnTo(game) {
  try {
    if ((await send(routes.pulse())).game !== game) await send(routes.show(game));
    if (state.place.game !== game) amend({ name: "main", game: undefined, passed: null });
  } catch (error) {
    const { code, message } = apiError(error);
    if (code !== "offline") notify(message, { alert: true });
  }
}

async function goBackOrForward() {
  const [wanted, entry] = [addressedGame(), history.state];
  if (entry && (isAside(entry) || entry.game === state.game?.id)) return returnTo(entry);
  returnTo();
  if (wanted !== (state.game?.id ?? null) && !state.game?.check && !(await showGame(wanted))) mendAddress();
}
