// What only the computer does with the stored games: backups, restoring, and deleting for good.

import * as routes from "../api/routes.js";
import { copyUrl } from "../api/urls.js";
import { download } from "../lib/files.js";
import { t, tn, words } from "../lib/i18n.js";
import { amend, go } from "./navigation.js";
import { notify } from "./notices.js";
import { refresh } from "./polling.js";
import { submit } from "./queue.js";
import { setResource } from "./resources.js";

/** @type {File | null} that was chosen, and is to be confirmed */
let chosen = null;

/** @template T @param {Call<T>} call @param {(reply: T) => unknown} [done] */
const ask = (call, done) =>
  submit(async (send) => {
    const reply = await send(call);
    setResource("backups", { reply: await send(routes.backups()) });
    await refresh();
    amend({ confirming: null });
    done?.(reply);
  });

/** @param {KeptCopy} copy */
export const saveCopy = (copy) => download(copyUrl(copy), `moutons-${copy.name}`);

export const backUp = () =>
  ask(routes.backUp(), (copy) => {
    saveCopy(copy);
    notify(t("The backup is in your downloads. Keep it on another disk."));
  });

/** @param {Restored} restored */
const sayRestored = ({ games }) =>
  notify(tn("{n} game and the box were restored.", "{n} games and the box were restored.", games), { lasting: true });

/** @param {KeptCopy} copy */
export const restoreCopy = ({ name }) => ask(routes.useCopy(name, "restore"), sayRestored);

/** @param {KeptCopy} copy */
export const fillFrom = ({ name }) =>
  ask(routes.useCopy(name, "fill"), ({ games }) =>
    notify(tn("{n} game came back.", "{n} games came back.", games), { lasting: true }),
  );

/** @param {KeptCopy} copy */
export const removeCopy = ({ name }) => ask(routes.removeCopy(name));

export const closeIncident = () => ask(routes.closeIncident());

/** @param {File} file */
export function chooseBackup(file) {
  if (file.size > words.video.most_bytes) {
    return notify(t("This file is too large for the page. Stop Moutons, and run: moutons restore FILE"), {
      alert: true,
    });
  }
  chosen = file;
  amend({ confirming: "file" });
}

export const chosenBackup = () => chosen?.name;

export function restoreChosen() {
  const form = new FormData();
  form.append("backup", chosen, "backup.zip");
  ask(routes.restore(form), sayRestored);
}

/** @param {"games" | "renamings"} kind @param {string} id */
export const erase = (kind, id) =>
  submit(async (send) => {
    const { copies } = await send(routes.erase(kind, id));
    setResource("trash", { reply: await send(routes.trash()) });
    amend({ confirming: null });
    const held = tn(
      "Deleted for good. {n} backup on this computer still holds it, as may those that you keep elsewhere.",
      "Deleted for good. {n} backups on this computer still hold it, as may those that you keep elsewhere.",
      copies,
    );
    if (copies) notify(held, { lasting: true, action: { label: t("Backups"), run: () => go("backups") } });
    else notify(t("Deleted for good. Only a backup that you keep elsewhere may still hold it."), { lasting: true });
  });
