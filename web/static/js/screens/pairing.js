// The QR code that leads a phone here, and help for when none arrives.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choice, icon, labelledChips, list, sheet } from "../parts.js";
import { state, update } from "../state.js";

const PATIENCE_MS = 25000;
let chosenHost = null;
let overdue = false;

setTimeout(() => {
  overdue = true;
  update();
}, PATIENCE_MS);

export function pairing() {
  if (!state.pairing) return null;
  const { addresses, loopback_only: shutIn } = state.pairing;
  if (!addresses.length) {
    const why = shutIn
      ? t("Moutons was started for this computer alone. To let a phone in, start it again without --host.")
      : t("This computer is on no network. Join the same Wi-Fi as the phone, or the phone's hotspot.");
    return h("div.no-network", icon("phone"), h("p", why));
  }
  const address = addresses.find(({ host }) => host === chosenHost) ?? addresses[0];
  const { phone } = state.pulse;
  return h(
    "div.pairing",
    h(
      "svg.qr",
      { viewBox: `0 0 ${address.side} ${address.side}`, role: "img", "aria-label": t("QR code for {url}", address) },
      h("path", { d: address.path }),
    ),
    h(
      "p.link-state",
      { role: "status", class: phone && "connected" },
      phone ? [icon("check"), t("A phone is connected. Take the photo!")] : [h("span.dot"), t("Waiting for a phone…")],
    ),
    h("details", { open: overdue && !phone }, h("summary", t("The phone does not connect?")), help(addresses, address)),
  );
}

function help(addresses, address) {
  const causes = [
    t("Put both on the same Wi-Fi. A guest network keeps devices apart."),
    t("Turn off any VPN, on the phone and on the computer."),
    t("Let Python through the computer's firewall. On Windows, mark the network as private."),
    t("With no Wi-Fi, join the phone's hotspot from the computer."),
  ];
  const choose = (host) => () => {
    chosenHost = host;
    update();
  };
  const hosts = addresses.map(({ host }) => choice("chip", host === address.host, choose(host), host));
  return [
    list("ul.notes", causes),
    hosts.length > 1 && labelledChips(t("Try another address:"), hosts),
    h("p.hint", t("Or type this on the phone:"), " ", h("code", address.url)),
  ];
}

export const pairingScreen = () => sheet("sheet", "pairing", t("Scan with a phone"), pairing());
