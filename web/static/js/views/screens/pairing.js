// The QR code that leads a phone here, and help for when none arrives.

import { isComputer } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { changeCode } from "../../store/computer.js";
import { chooseHost } from "../../store/display.js";
import { amend } from "../../store/navigation.js";
import { invitingTo } from "../../store/resources.js";
import { state } from "../../store/state.js";
import { button, choice, group, icon, labelledChips, list, sheet } from "../parts.js";

const OVERDUE_SECONDS = 25; // by which a phone would have come

export function pairing() {
  const { reply, stale } = state.resources.pairing;
  if (stale) return null;
  const { addresses, digits, guessed, advice } = reply;
  const address = addresses.find(({ host }) => host === state.host) ?? addresses.find(({ doubtful }) => !doubtful);
  if (!address) return noAddress(advice, addresses);
  const { phone } = state.pulse;
  const square = {
    viewBox: `0 0 ${address.side} ${address.side}`,
    "aria-label": t("QR code for {url}", { ...address }),
  };
  const connected = [icon("check"), t("A phone is connected. Take the photo!")];
  const waiting = [h("span.dot"), t("Waiting for a phone…")];
  const trouble = [h("summary", t("The phone does not connect?")), help(addresses, address)];
  return h(
    "div.pairing",
    h("svg.qr", { ...square, role: "img" }, h("path", { d: address.path })),
    h("p.hint.centred.short-code", t("If the phone asks for six digits:"), " ", h("b", digits)),
    guessed &&
      h(
        "p.hint.centred",
        t("Too many wrong digits were typed."),
        isComputer && button("quiet", changeCode, t("Change the QR code")),
      ),
    !invitingTo() && h("p.link-state", { role: "status", class: phone && "connected" }, phone ? connected : waiting),
    h("details", { open: state.seconds >= OVERDUE_SECONDS && !phone }, trouble),
  );
}

/** @param {string[]} advice @param {Address[]} doubtful */
const noAddress = (advice, doubtful) =>
  h(
    "div.no-network",
    icon("phone"),
    advice.map((text) => h("p", text)),
    doubtful.length > 0 && labelledChips(t("Or try what seems to be a VPN or a virtual network:"), chips(doubtful)),
  );

/** @param {Address[]} addresses @param {Address} [chosen] */
const chips = (addresses, chosen) =>
  addresses.map(({ host }) => choice("chip", host === chosen?.host, () => chooseHost(host), host));

/** @param {Address[]} addresses @param {Address} address */
function help(addresses, address) {
  const causes = [
    t("Put both on the same Wi-Fi. A guest network keeps devices apart."),
    t("Turn off any VPN, on the phone and on the computer."),
    t("Let Python through the computer's firewall. On Windows, mark the network as private."),
    t(
      "If the firewall asked and you pressed Cancel, it will not ask again: delete its rules for Python, and restart Moutons.",
    ),
    t("With no Wi-Fi, join the phone's hotspot from the computer."),
    t("The phone may say “Not Secure”: the page is not encrypted, but it stays on your own network."),
  ];
  return [
    list("ul.notes", causes),
    addresses.length > 1 && labelledChips(t("Try another address:"), chips(addresses, address)),
    h("p.hint", t("Or type this on the phone:"), " ", h("code", new URL(address.url).host)),
  ];
}

export function pairingScreen() {
  const game = invitingTo();
  const ways = [
    choice("segment", Boolean(game), () => amend({ apart: false }), t("To join this game")),
    choice("segment", !game, () => amend({ apart: true }), t("For another table")),
  ];
  const purpose = state.game && !state.game.check && group("segments", t("What the code is for"), ways);
  return sheet("sheet", t("Scan with a phone"), purpose, pairing());
}
