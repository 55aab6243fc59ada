// Whole games: opening, deleting and bringing them back, and tonight's tables.

import * as routes from "../api/routes.js";
import { isHandheld } from "../lib/device.js";
import { t } from "../lib/i18n.js";
import { peopleOf } from "../lib/nouns.js";
import { draftOf, setDraft } from "./drafts.js";
import { amend } from "./navigation.js";
import { notify } from "./notices.js";
import { join, refresh } from "./polling.js";
import { enqueue, submit } from "./queue.js";
import { state, update } from "./state.js";

/** Turns this screen to a game, or with null to the start. @param {string | null} id */
export const showGame = (id) => submit((send) => send(routes.show(id)).then(join));

export const endCheck = () => submit((send) => send(routes.endCheck()).then(join));

/** Turns to the game that this screen had let pass. */
export const catchUp = () => submit(join);

/** @param {string} id */
export const deleteGame = (id) =>
  submit(async (send) => {
    await send(routes.deleteGame(id));
    await refresh();
    if (state.place.confirming === id) amend({ confirming: null });
    notify(t("Game deleted."), { action: { label: t("Undo"), run: () => restoreGame(id) } });
  });

/** @param {string} id */
export const restoreGame = (id) =>
  submit(async (send) => {
    await send(routes.restoreGame(id));
    await refresh();
    notify(t("The game is back."));
  });

/** One that is damaged has no seating. */
export const tonightsTables = () =>
  (state.resources.tables?.reply ?? []).filter(({ id, seating }) => seating && state.pulse.tables.includes(id));

/** The game that another phone of this table has gone on to, unless it has turned out to be other people's. */
export function offeredSequel() {
  const { sequel } = state.pulse;
  if (!sequel || !isHandheld() || draftOf("declined") === sequel) return null;
  const games = [state.game, tonightsTables().find(({ id }) => id === sequel)];
  const [ours, theirs] = games.map((game) => (game?.seating?.confirmed ? peopleOf(game.seating) : []));
  return ours.length && theirs.length && !theirs.some((name) => ours.includes(name)) ? null : sequel;
}

export const declineSequel = () => setDraft("declined", state.pulse.sequel);

/** @param {Game} game @param {Place} place of the verdict */
export const sendVerdict = (game, { id, side }) =>
  submit((send) => send(routes.sendVerdict(game.id, id, side)).then(() => refresh()));

export function withdrawVerdict() {
  const { verdict } = state.pulse;
  if (!verdict || verdict.name === state.closedVerdict) return;
  update({ closedVerdict: verdict.name });
  enqueue({ run: (send) => send(routes.withdrawVerdict(verdict.name)), obsolete: () => true });
}
