// The QR code that leads a phone here, and help for when none arrives.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choice, icon, labelledChips, list, sheet } from "../parts.js";
import { state, update } from "../state.js";

const PATIENCE_MS = 25000;

setTimeout(() => update({ overdue: true }), PATIENCE_MS);

export function pairing() {
  if (!state.pairing) return null;
  const { addresses, loopback_only: shutIn } = state.pairing;
  if (!addresses.length) {
    const why = shutIn
      ? t("Moutons was started for this computer alone. To let a phone in, start it again without --host.")
      : t("This computer is on no network. Join the same Wi-Fi as the phone, or the phone's hotspot.");
    return h("div.no-network", icon("phone"), h("p", why));
  }
  const address = addresses.find(({ host }) => host === state.host) ?? addresses[0];
  const { phone } = state.pulse;
  const square = { viewBox: `0 0 ${address.side} ${address.side}`, "aria-label": t("QR code for {url}", address) };
  const connected = [icon("check"), t("A phone is connected. Take the photo!")];
  const waiting = [h("span.dot"), t("Waiting for a phone…")];
  const trouble = [h("summary", t("The phone does not connect?")), help(addresses, address)];
  return h(
    "div.pairing",
    h("svg.qr", { ...square, role: "img" }, h("path", { d: address.path })),
    h("p.link-state", { role: "status", class: phone && "connected" }, phone ? connected : waiting),
    h("details", { open: state.overdue && !phone }, trouble),
  );
}

function help(addresses, address) {
  const causes = [
    t("Put both on the same Wi-Fi. A guest network keeps devices apart."),
    t("Turn off any VPN, on the phone and on the computer."),
    t("Let Python through the computer's firewall. On Windows, mark the network as private."),
    t("With no Wi-Fi, join the phone's hotspot from the computer."),
  ];
  const hosts = addresses.map(({ host }) => choice("chip", host === address.host, () => update({ host }), host));
  return [
    list("ul.notes", causes),
    hosts.length > 1 && labelledChips(t("Try another address:"), hosts),
    h("p.hint", t("Or type this on the phone:"), " ", h("code", address.url)),
  ];
}

export const pairingScreen = () => sheet("sheet", "pairing", t("Scan with a phone"), pairing());
