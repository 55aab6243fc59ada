// The bar that holds what the page has to say, and Undo and Redo. It has its own place, and covers nothing.

import { UNANSWERED } from "../api/http.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { catchUp, declineSequel, offeredSequel, restoreGame, showGame } from "../store/games.js";
import { go } from "../store/navigation.js";
import { actOnNotice, closeNotice } from "../store/notices.js";
import { cancelChanges, resume } from "../store/queue.js";
import { isBusy } from "../store/scene.js";
import { state } from "../store/state.js";
import { step } from "../store/table.js";
import { closeButton, icon } from "./parts.js";

/** @typedef {{text: string, buttons?: View}} Line */

/** @param {boolean} inGame whether the screen shows a game, whose changes can be undone */
export function noticeBar(inGame) {
  const [alert, status] = [alertLine(), statusLine()];
  const tooEarly = state.tooEarly && (isBusy() ? t("Still saving…") : t("Too quick! The screen was changing."));
  /** @type {(text: string, buttons: View) => View} */
  const line = (text, buttons) => text && h("div.notice", h("p", { tabindex: text.length > 60 && 0 }, text), buttons);
  return h(
    "footer.notices",
    h("div.alerts", { role: "alert" }, alert && line(alert.text, alert.buttons)),
    h(
      "div.footing",
      inGame && !state.game.confirmed && stepButtons(state.game),
      h("div.status", { role: "status" }, line(tooEarly || status?.text, status?.buttons)),
    ),
  );
}

/** @type {(label: string, onclick: Handler, steady?: boolean) => View} */
function action(label, onclick, steady = false) {
  return h(
    "button.quiet",
    { onclick, class: steady && "steady", "aria-disabled": !steady && Boolean(state.arrival) },
    label,
  );
}

/** @param {Notice} notice @returns {Line} */
function noticeLine({ text, action: offer, alert, lasting }) {
  return { text, buttons: [offer && action(offer.label, actOnNotice), (alert || lasting) && closeButton(closeNotice)] };
}

/** @returns {Line | undefined} */
function alertLine() {
  const buttons = [action(t("Try again"), resume, true), action(t("Cancel"), cancelChanges, true)];
  if (state.stalled) return { text: UNANSWERED, buttons };
  if (state.notice?.alert) return noticeLine(state.notice);
}

/** The most pressing of all that there is to say. @returns {Line | undefined} */
function statusLine() {
  const { notice, offline, slow, deleted, game, place, pulse, upload } = state;
  const sequel = game && offeredSequel();
  if (slow) return { text: t("Waiting for the computer…"), buttons: action(t("Cancel"), cancelChanges, true) };
  if (offline && !state.stalled) return { text: t("The computer is out of reach. Wake it, and check the Wi-Fi.") };
  if (game && deleted) {
    return {
      text: t("Someone has deleted this game."),
      buttons: action(t("Bring it back"), () => restoreGame(game.id)),
    };
  }
  if (notice && !notice.alert) return noticeLine(notice);
  if (game && place.passed && pulse.game)
    return { text: t("Another game has come in."), buttons: action(t("See it"), catchUp) };
  if (sequel) {
    const buttons = [action(t("Join it"), () => showGame(sequel)), closeButton(declineSequel)];
    return { text: t("This table has started another game."), buttons };
  }
  if (pulse.incident && place.name !== "backups") {
    return { text: t("Some games may be missing."), buttons: action(t("See why"), () => go("backups")) };
  }
  if (pulse.reading && upload === null) return { text: t("A photo is being read…") };
}

/** They stay where they are from step to step, so each press counts. @param {Game} game */
function stepButtons(game) {
  /** @param {"undo" | "redo"} way @param {string} label */
  function stepButton(way, label) {
    const steady = !state.arrival?.slow;
    const props = {
      title: game[way],
      "aria-description": game[way],
      class: steady && "steady",
      "aria-disabled": !steady,
    };
    return h(
      "button.bar-link",
      { ...props, disabled: !game[way], onclick: () => step(game, way) },
      icon(way),
      h("span", label),
    );
  }
  return (
    (game.undo || game.redo) &&
    h("div.steps-back", stepButton("undo", t("Undo")), game.redo && stepButton("redo", t("Redo")))
  );
}
