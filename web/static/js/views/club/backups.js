// Backups: to save one, to restore one, and what to do after the games' file was found damaged.

import { dated } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { language, t, tn } from "../../lib/i18n.js";
import {
  backUp,
  chooseBackup,
  chosenBackup,
  closeIncident,
  fillFrom,
  removeCopy,
  restoreChosen,
  restoreCopy,
  saveCopy,
} from "../../store/backups.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import { button, closableHeading, confirmation, fileInput, icon, iconButton, keeping, sheet } from "../parts.js";

const KINDS = {
  backup: t("Backup"),
  "last-good": t("The last before the damage"),
  replaced: t("What a restore replaced"),
  damaged: t("A damaged file"),
  format: t("From before an update"),
};
const KEEP = keeping(t("Cancel"));
const megabytes = new Intl.NumberFormat(language, { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });

export function backupsScreen() {
  if (!state.pulse.computer)
    return sheet("sheet", t("Backups"), h("p", t("See this on the computer: Past games, then Backups.")));
  const { reply, failure } = state.resources.backups;
  const title = closableHeading("backups", t("Backups"));
  if (!reply) return h("main.sheet.broad", title, h("p", { role: "status" }, failure));
  const policy = t("Moutons keeps the last backup of up to {n} days by itself, within {share}% of the disk, in:", {
    n: reply.most,
    share: 100 * reply.share,
  });
  return h(
    "main.sheet.broad",
    title,
    reply.incident && incident(reply),
    h("section.card.backing-up", h("p", t("One file holds all the games, their photos, and your box.")), ways()),
    h("p.hint", policy, " ", h("code", reply.folder)),
    h("ul.stack", reply.copies.map(entry)),
  );
}

/** @param {Backups} backups */
function incident({ incident: text, last_good: copy }) {
  const label = copy && t("Bring back what is missing, from {date}", { date: dated(copy.made) });
  return h(
    "div.warning.serious",
    { role: "alert" },
    h("p", icon("warning"), h("span", text, " ", !copy && t("There is no backup on this computer."))),
    h(
      "div.chips",
      copy && button("primary", () => fillFrom(copy), label),
      button("plain", closeIncident, t("Go on as it is")),
    ),
  );
}

function ways() {
  if (state.place.confirming === "file" && chosenBackup()) return replacing(chosenBackup(), restoreChosen);
  return h(
    "div.pair",
    button("primary", backUp, icon("download"), t("Back up now")),
    h(
      "label.plain",
      icon("undo"),
      t("Restore from a file"),
      fileInput(([file]) => chooseBackup(file)),
    ),
  );
}

/** @param {string} backup @param {() => unknown} run */
function replacing(backup, run) {
  const question = t(
    "Replace all the games and the box with those of {backup}? The present ones are kept as a backup.",
    { backup },
  );
  return confirmation(question, KEEP, { label: t("Restore"), run });
}

/** @param {KeptCopy} copy */
function entry(copy) {
  const { name, kind, made, size, games } = copy;
  const remove = { label: t("Delete"), run: () => removeCopy(copy) };
  const asked = {
    [`restore ${name}`]: () => replacing(dated(made), () => restoreCopy(copy)),
    [`remove ${name}`]: () => confirmation(t("Delete this file for good?"), KEEP, remove),
  }[state.place.confirming];
  if (asked) return h("li.card", { key: `asking ${name}` }, asked());
  const facts = [KINDS[kind], games !== null && tn("{n} game", "{n} games", games), megabytes.format(size / 1e6)];
  return h(
    "li.card.past.copy",
    { key: name },
    h("span.terms", h("b", dated(made)), h("small", facts.filter(Boolean).join(" · "))),
    games !== null && button("plain", () => amend({ confirming: `restore ${name}` }), t("Restore")),
    iconButton("download", t("Save the file"), () => saveCopy(copy)),
    iconButton("bin", t("Delete"), () => amend({ confirming: `remove ${name}` })),
  );
}
