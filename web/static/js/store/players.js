// Correcting a name in every game.

import * as routes from "../api/routes.js";
import { t } from "../lib/i18n.js";
import { amend } from "./navigation.js";
import { notify } from "./notices.js";
import { submit } from "./queue.js";
import { setResource } from "./resources.js";

/** @param {string} name @param {string} other */
export const renamingText = (name, other) =>
  other ? t("{name} is now {other}.", { name, other }) : t("{name} was taken out.", { name });

/** An empty name takes it out of every game. @param {string} name @param {string} to @param {boolean} merging */
export const rename = (name, to, merging) =>
  submit(async (send) => {
    const { renaming } = await send(routes.rename(name, to, merging));
    setResource("players", { reply: await send(routes.players()) });
    amend({ renaming: null });
    notify(renamingText(name, to), {
      lasting: true,
      action: { label: t("Undo"), run: () => undoRenaming(renaming, name) },
    });
  });

/** @param {string} renaming @param {string} name */
export const undoRenaming = (renaming, name) =>
  submit((send) => send(routes.undoRenaming(renaming)).then(() => notify(t("{name} is back.", { name }))));
