// Who played, and by which rules. An edit shows at once, on top of the server's seating, until the server has it.

import { ApiError } from "../api/http.js";
import * as routes from "../api/routes.js";
import { t } from "../lib/i18n.js";
import { COLOURS, isSameName, peopleOf } from "../lib/nouns.js";
import { amend } from "./navigation.js";
import { notify } from "./notices.js";
import { acceptReply } from "./polling.js";
import { enqueue } from "./queue.js";
import { state, update } from "./state.js";

const LINGER_MS = 900; // a finger may be on its way to the player who was filled in

export const OVERTAKEN = t("Someone else has just changed this. Look at the players again.");

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Seating} before @param {SeatingEdit} edit */
function applied(before, edit) {
  const seating = structuredClone(before);
  const refusal = edit(seating);
  return { seating: refusal ? before : seating, refusal };
}

const pendingEdits = () => state.changes.filter(({ game, edit }) => edit && game === state.game.id);
export const isSeatingPending = () => pendingEdits().length > 0;

/** The seating of the game on show, with the edits that are on their way. */
export const shownSeating = () =>
  pendingEdits().reduce((seating, { edit }) => applied(seating, edit).seating, state.game.seating);

/** @param {SeatingEdit} edit @param {number} stamp of the game whose names were on offer */
export function editSeating(edit, stamp = state.game.stamp) {
  let { game } = state;
  const latest = () => (game = state.game?.id === game.id ? state.game : game);
  /** @param {Send} send */
  async function run(send) {
    const { id, seating: seen, versions } = latest();
    const { seating, refusal } = applied(seen, edit);
    if (refusal) throw new ApiError({ error: "seating-settled", text: refusal });
    if (isSame(seating, seen)) return;
    acceptReply(await send(routes.changeGame(id, "seating", { version: versions.seating, seen, seating, stamp })));
  }
  const obsolete = () => isSame(applied(latest().seating, edit), { seating: game.seating });
  return enqueue({ run, obsolete, edit, game: game.id });
}

/** Keeps the form open here, even if another screen presses Done. */
export const holdSeating = () => state.place.name === "main" && amend({ name: "seating" });

/** An edit in the form. @param {Partial<Setup>} changes */
export function editSetup(changes) {
  holdSeating();
  editSeating(({ setup }) => {
    if (changes.box && !setup.players.includes(changes.box)) return OVERTAKEN;
    Object.assign(setup, changes, { rulings: { ...setup.rulings, ...changes.rulings } });
  });
}

/** Whoever leaves the game gives up the box and their place. A newcomer's place has to be asked. @param {string} colour @param {boolean} plays */
export function setPlaying(colour, plays) {
  if (!plays && shownSeating().setup.players.length === 1) return notify(t("At least one flock must play."));
  if (plays && shownSeating().setup.left.length) notify(t("The order of leaving will be asked again."));
  holdSeating();
  editSeating((seating) => {
    const { setup, names } = seating;
    if (setup.players.includes(colour) === plays) return;
    const players = COLOURS.filter((each) => (each === colour ? plays : setup.players.includes(each)));
    if (!players.length || !COLOURS.includes(setup.players[0])) return OVERTAKEN;
    if (plays && names[colour] && peopleOf(seating).some((name) => isSameName(name, names[colour])))
      delete names[colour];
    const left = plays ? [] : setup.left.filter((player) => player !== colour);
    setup.adjustments = setup.adjustments.filter(({ player }) => players.includes(player));
    Object.assign(setup, { players, left, box: players.includes(setup.box) ? setup.box : null });
    seating.ordered = false;
  });
}

/**
 * Gives the order of leaving so far. The last player is filled in, which ends it.
 * @param {string[]} leavers @param {boolean} ordered whether nobody else stopped
 */
export function setOrder(leavers, ordered) {
  const { players, left: seen } = shownSeating().setup;
  const others = players.filter((player) => !leavers.includes(player));
  const filled = others.length === 1 && leavers.length > 0;
  const left = filled ? [...leavers, ...others] : leavers;
  if (filled) {
    update({ lingering: true });
    setTimeout(() => update({ lingering: false }), LINGER_MS);
  }
  editSeating((seating) => {
    const { setup } = seating;
    if (!isSame(setup.players, players) || ![seen, left].some((each) => isSame(each, setup.left))) return OVERTAKEN;
    // Another screen's same tap may have come first, and its last one too.
    seating.ordered = ordered || filled || (seating.ordered && isSame(setup.left, left) && left.length > 0);
    setup.left = left;
  });
}
