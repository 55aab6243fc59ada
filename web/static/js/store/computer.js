// What the computer's owner sets there: which phones come in, starting with the computer, and stopping.

import * as routes from "../api/routes.js";
import { t } from "../lib/i18n.js";
import { amend } from "./navigation.js";
import { notify } from "./notices.js";
import { enqueue, submit } from "./queue.js";
import { invitingTo, setResource } from "./resources.js";
import { state, update } from "./state.js";

let switchings = 0;

/** @param {Call<Computer>} call @param {string} done */
const change = (call, done) =>
  submit(async (send) => {
    setResource("computer", { reply: await send(call) });
    setResource("pairing", { reply: await send(routes.pairing(invitingTo())) });
    amend({ confirming: null });
    notify(done);
  });

export const startsWithComputer = () => state.autostart ?? state.resources.computer.reply.autostart;

export async function switchAutostart() {
  const [autostart, turn] = [!startsWithComputer(), ++switchings];
  update({ autostart });
  await enqueue({
    run: async (send) => setResource("computer", { reply: await send(routes.switchAutostart(autostart)) }),
  });
  if (turn === switchings) update({ autostart: null });
}

/** @param {string} [id] */
export const removePhones = (id) =>
  change(routes.removePhones(id), t("Removed. The QR code and the six digits have changed."));

export const changeCode = () => change(routes.changeCode(), t("The QR code and the six digits have changed."));

export const stop = () =>
  submit(async (send) => {
    await send(routes.stop());
    amend({ confirming: null });
    update({ stopped: true });
  });
