// Changes to a game's table: answers, corrections, and taking them back.

import * as routes from "../api/routes.js";
import { t } from "../lib/i18n.js";
import { setDraft } from "./drafts.js";
import { goBack } from "./navigation.js";
import { closeNotice, notify } from "./notices.js";
import { acceptReply } from "./polling.js";
import { enqueue, submit } from "./queue.js";
import { amendReply, reply } from "./replies.js";
import { ringsOn } from "./rings.js";
import { state, update } from "./state.js";

/** @type {Map<string, number>} the version that each of this screen's own steps led to, by game and version */
const ownSteps = new Map();

/** Whether what a change was `about` has been settled since. By default that is the table. @param {Game} game @param {string} [about] */
export function isSettled(game, about) {
  const now = state.game;
  if (now?.id !== game.id) return true;
  if (!about || !now.scan) return now.versions.table !== game.versions.table;
  const { questions, doubts, warnings, tiles } = now.scan;
  return ![...questions, ...doubts, ...warnings, ...tiles, ...now.vacancies].some((each) => each.about === about);
}

/** The server refuses it if what it is about has moved on since `game`. @param {Send} send @param {Game} game @param {string} route */
async function change(send, game, route, body = {}) {
  const changed = await send(routes.changeGame(game.id, route, { version: game.versions.table, ...body }));
  acceptReply(changed);
  return changed;
}

/** @param {Game} game @param {Question} question @param {object[]} tiles @param {unknown} choice the button that was pressed */
export function answer(game, { route, about }, tiles, choice) {
  /** @param {Send} send */
  async function run(send) {
    const { scan } = await change(send, game, route, { about, tiles });
    setDraft(about, null);
    // An answer that is asked about again has not been taken yet.
    if ([...(scan?.questions ?? []), ...(scan?.doubts ?? [])].some(({ again }) => again)) closeNotice();
    else notify(t("Answer saved."));
  }
  return enqueue({ run, choice, blocks: true, obsolete: () => isSettled(game, about) });
}

/**
 * One answer for several things that look alike. Those that the players leave out are asked about next, and all are
 * sent together: left unanswered, they would be taken for their look-alikes.
 * @param {Game} game @param {Question} question @param {Answer} option
 */
export function answerForLookalikes(game, question, { edit, label }) {
  const { settled, leftOut = [] } = reply();
  const meant = [...question.subjects.keys()].filter((index) => !leftOut.includes(index));
  /** @type {Record<number, Edit>} */
  const now = { ...Object.fromEntries(meant.map((index) => [index, edit])), ...settled };
  if (leftOut.length) return amendReply({ settled: now, leftOut: [] });
  const tiles = question.subjects.map((subject, index) => ({ ...subject, ...now[index] }));
  answer(game, question, tiles, label);
}

/** @param {Game} game @param {Question} question @param {unknown} choice */
export function answerWithRings(game, question, choice) {
  const tiles = question.ponds.map(({ shores }, pond) => ({
    shores: shores.map((shore) => ({ id: shore.id, side: shore.sides[0], rings: ringsOn(game, shore) })),
    typed: reply().typed?.[pond] ?? null,
  }));
  answer(game, question, tiles, choice);
}

/**
 * @param {Game} game @param {Cell} cell
 * @param {() => {face: string | null, agreed?: boolean | null}} wanted asked in its turn, once the editor's draft is whole.
 * A face that is `agreed` on is not the one that lies there, so it teaches nothing.
 */
export function correct(game, { id, about, face: seen }, wanted) {
  const { opened } = state.place.editor;
  /** @type {ReturnType<typeof wanted>} */
  let sent;
  /** @param {Send} send */
  async function run(send) {
    if (!sent && state.place.editor?.opened !== opened) return notify(t("The correction was not saved."));
    const { face, agreed = null } = (sent ??= wanted());
    await change(send, game, "answer", { about, tiles: [{ id, face }], agreed });
    if (state.place.editor?.opened === opened) goBack();
    const done = face === seen ? t("Tile confirmed.") : t("Tile corrected.");
    notify(agreed ? t("Counted as you agreed. The box learns nothing from it.") : done);
  }
  return submit(run, () => isSettled(game, about));
}

/** @param {Game} game @param {WarningCard | Question} card @param {string} text */
export const dismiss = (game, { kind, about }, text) =>
  submit(
    (send) => change(send, game, "dismiss", { about, kind }).then(() => notify(text)),
    () => isSettled(game, about),
  );

/** @param {Game} game */
export const readAgain = (game) =>
  submit((send) => change(send, game, "again").then(() => notify(t("The photo was read again."))));

/** Undo or Redo. Each press goes on from this screen's last, and never from another screen's change. @param {Game} game @param {"undo" | "redo"} way */
export function step({ id, versions }, way) {
  /** @type {string | undefined} */
  let what;
  /** @type {Set<string> | undefined} the questions before it, since a poll may bring its result first */
  let open;
  /** @param {Send} send */
  async function run(send) {
    let version = versions.table;
    while (ownSteps.has(`${id} ${version}`)) version = ownSteps.get(`${id} ${version}`);
    what ??= state.game?.[way];
    open ??= new Set(state.game?.scan?.questions.map(({ about }) => about));
    const changed = await send(routes.changeGame(id, way, { version }));
    ownSteps.set(`${id} ${version}`, changed.versions.table);
    const reopened = changed.scan?.questions.find(({ about }) => !open.has(about));
    acceptReply(changed);
    if (reopened && state.game?.id === id) update({ asking: reopened.about });
    notify(way === "undo" ? t("Undone: {what}.", { what }) : t("Redone: {what}.", { what }));
  }
  return enqueue({ run });
}

/** @param {Game} check @param {boolean} waterproof */
export const setWool = (check, waterproof) =>
  enqueue({ run: (send) => send(routes.setWool(check.id, waterproof)).then(acceptReply), choice: { waterproof } });

/** The wool of a check, as it was last set here. @param {Game} check @returns {boolean} */
export const woolOf = (check) =>
  Object.assign({}, check.check, ...state.changes.map(({ choice }) => choice)).waterproof;
