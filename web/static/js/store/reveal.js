// The clock of the reveal. The server starts it, so that every screen of a game shows the same moment.

import { apiError, send } from "../api/http.js";
import * as routes from "../api/routes.js";
import { state, update } from "./state.js";

const TICK_MS = 80;

let [begun, timer] = ["", 0];

export function trackReveal() {
  const { game, pulse, reveal } = state;
  if (game?.reveal && game.reveal.id !== begun) play(game.id, game.reveal);
  else if (reveal && (pulse.skipped === reveal.id || game?.id !== reveal.game || !game.result?.decided)) end();
}

/** @param {string} game @param {Reveal} reveal */
function play(game, { id, elapsed, seconds }) {
  const start = performance.now() - 1000 * elapsed;
  function tick() {
    const share = (performance.now() - start) / 1000 / seconds;
    if (share < 1) update({ reveal: { id, game, share } });
    else end();
  }
  clearInterval(timer);
  [begun, timer] = [id, setInterval(tick, TICK_MS)];
  tick();
}

function end() {
  clearInterval(timer);
  update({ reveal: null });
}

/** If the request is lost, the other screens only play on. */
export function skipReveal() {
  if (!state.reveal) return;
  send(routes.skipReveal(state.reveal.game)).catch(apiError);
  end();
}
