// The computer's settings, which make it ready when a game ends, and what it shows once it has been stopped.

import { dayOf, hourOf } from "../../lib/dates.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { changeCode, removePhones, startsWithComputer, stop, switchAutostart } from "../../store/computer.js";
import { amend } from "../../store/navigation.js";
import { state } from "../../store/state.js";
import {
  button,
  closableHeading,
  confirmation,
  figure,
  heading,
  icon,
  iconButton,
  keeping,
  list,
  toggle,
} from "../parts.js";

const KEEP = keeping(t("Cancel"));

/** @param {string} moment */
const briefly = (moment) => `${dayOf(moment)}, ${hourOf(moment)}`;
/** @param {string} confirming */
const asking = (confirming) => () => amend({ confirming });

export function settingsScreen() {
  const { reply, failure } = state.resources.computer;
  const title = closableHeading(`settings ${reply?.phones.length}`, t("Settings"));
  if (!reply) return h("main.sheet.broad", title, h("p", { role: "status" }, failure));
  return h("main.sheet.broad.settings", title, h("div.stack", startingCard(), lidCard()), phonesCard(reply));
}

function startingCard() {
  const on = startsWithComputer();
  const hint = on
    ? t("From your next log-in, it runs with no window. If the firewall asks again, allow it.")
    : t("Then nobody has to start it when a game ends.");
  const question = t("Stop Moutons? Your games are saved. Phones cannot reach it until it is started again.");
  return h(
    "section.card",
    toggle(on, switchAutostart, h("b", t("Start Moutons with this computer")), h("small", hint)),
    state.place.confirming === "stop"
      ? confirmation(question, KEEP, { label: t("Stop"), run: stop })
      : button("plain", asking("stop"), icon("power"), t("Stop Moutons")),
  );
}

const lidCard = () =>
  h(
    "section.card",
    h("p", t("A card in the box's lid leads any paired phone here.")),
    h("a.plain", { href: "/card" }, icon("note"), t("Print the card")),
  );

/** @param {Computer} computer */
function phonesCard({ phones, days }) {
  const all = { label: t("Remove all"), run: () => removePhones() };
  const kept = t("A phone stays paired until it has not come for {n} days.", { n: days });
  const buttons = h(
    "div.links",
    button("quiet", changeCode, t("Change the QR code")),
    phones.length > 1 && button("quiet", asking("phones"), all.label),
  );
  return h(
    "section.card",
    h("h3.title", t("Paired phones")),
    h("p.hint", phones.length ? kept : t("None yet. Scan the QR code under Add a phone.")),
    list("ul.stack", phones.map(phoneLine)),
    state.place.confirming === "phones"
      ? confirmation(t("Each will have to scan the QR code again."), KEEP, all)
      : buttons,
  );
}

/** @param {PairedPhone} phone */
function phoneLine({ id, kind, paired, seen }) {
  const name = kind || t("Another device");
  if (state.place.confirming === id) {
    const question = t("Remove this one ({name})? It will have to scan the QR code again.", { name });
    return h("div.stack", confirmation(question, KEEP, { label: t("Remove"), run: () => removePhones(id) }));
  }
  const dates = [t("Last visit: {date}", { date: briefly(seen) }), t("Paired: {date}", { date: briefly(paired) })];
  return h(
    "div.row.phone",
    icon("phone"),
    h(
      "span",
      h("b", name),
      dates.map((text) => h("small", text)),
    ),
    iconButton("bin", t("Remove"), asking(id)),
  );
}

export const stoppedScreen = () =>
  h(
    "main.empty.stopped",
    figure("blue"),
    heading("stopped", t("Moutons has stopped.")),
    h("p", t("Your games are saved. To start it again, double-click its file.")),
  );
