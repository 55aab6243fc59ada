// Deleted games and changed names: to bring back, or on the computer to delete for good.

import { dated } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t, words } from "../../lib/i18n.js";
import { erase } from "../../store/backups.js";
import { restoreGame } from "../../store/games.js";
import { amend } from "../../store/navigation.js";
import { renamingText, undoRenaming } from "../../store/players.js";
import { state } from "../../store/state.js";
import { button, closableHeading, confirmation, figure, icon, keeping } from "../parts.js";
import { termsOf } from "../screens/past.js";

export function trashScreen() {
  const { reply, failure } = state.resources.trash;
  const entries = reply && [...reply.games.map(gameEntry), ...reply.renamings.map(renamingEntry)];
  return h(
    "main.sheet.broad",
    closableHeading("trash", t("Trash")),
    h("p.hint", t("Deleted games and changed names can be brought back for {n} days.", { n: words.limits.days })),
    !reply && failure && h("p", { role: "status" }, failure),
    entries?.length === 0 && h("div.card.empty", figure("blue"), h("p", t("The trash is empty."))),
    h("ul.stack", entries),
  );
}

/** @param {DeletedGame} deleted */
function gameEntry({ game, at }) {
  const back = { label: t("Bring it back"), run: () => restoreGame(game.id) };
  const what = [game.text ? h("p", game.text) : termsOf(game), h("p.hint", t("Deleted: {date}", { date: dated(at) }))];
  return entry(game.id, what, back, t("Delete this game and its photos for good?"), () => erase("games", game.id));
}

/** @param {ChangedName} renaming */
function renamingEntry({ id, at, old: name, new: other }) {
  const back = { label: t("Undo"), run: () => undoRenaming(id, name) };
  const question = t("Forget the name {name} for good? This change can then no longer be undone.", { name });
  return entry(id, [h("b", renamingText(name, other)), h("p.hint", dated(at))], back, question, () =>
    erase("renamings", id),
  );
}

/** @param {string} id @param {View} what @param {Action} back @param {string} question @param {() => unknown} run */
function entry(id, what, back, question, run) {
  const [label, keep] = [t("Delete for good"), keeping(t("Keep it"))];
  const ways = h(
    "div.pair",
    button("plain", back.run, icon("undo"), back.label),
    state.pulse.computer && button("plain", () => amend({ confirming: id }), icon("bin"), label),
  );
  return h(
    "li.card.trashed",
    { key: id },
    what,
    state.place.confirming === id ? confirmation(question, keep, { label, run }) : ways,
  );
}
