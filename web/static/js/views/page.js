// The whole page. To add a screen, add it to SCREENS here and in store/steps.js, and open it with go().

import { h } from "../lib/dom.js";
import { arrive, isBusy } from "../store/scene.js";
import { state } from "../store/state.js";
import { currentStep } from "../store/steps.js";
import { answerScreen } from "./box/answer.js";
import { boxScreen } from "./box/box.js";
import { lessonScreen } from "./box/lessons.js";
import { rowTileScreen } from "./box/rows.js";
import { backupsScreen } from "./club/backups.js";
import { byHandScreen, countedScreen } from "./club/by-hand.js";
import { detailsScreen } from "./club/details.js";
import { historyScreen } from "./club/history.js";
import { trashScreen } from "./club/trash.js";
import { gameScreen } from "./game/game.js";
import { noticeBar } from "./notices.js";
import { questionScreen } from "./questions/question.js";
import { revealScreen } from "./reveal/reveal.js";
import { bigVerdict } from "./screens/big-verdict.js";
import { checkScreen, retakeScreen } from "./screens/intake.js";
import { helpScreen, rulesScreen } from "./screens/manual.js";
import { pairingScreen } from "./screens/pairing.js";
import { pastScreen } from "./screens/past.js";
import { playersScreen } from "./screens/players.js";
import { settingsScreen, stoppedScreen } from "./screens/settings.js";
import { startScreen } from "./screens/start.js";
import { tablesScreen } from "./screens/tables.js";
import { testCaseScreen } from "./screens/test-case.js";
import { webcamScreen } from "./screens/webcam.js";
import { seasonScreen } from "./season/screen.js";
import { houseRulesScreen } from "./seating/house-rules.js";
import { topBar, veil } from "./shell.js";

/** @type {Record<string, () => View>} */
const SCREENS = {
  start: startScreen,
  past: pastScreen,
  season: seasonScreen,
  players: playersScreen,
  tables: tablesScreen,
  check: checkScreen,
  pairing: pairingScreen,
  retake: retakeScreen,
  webcam: webcamScreen,
  rules: rulesScreen,
  help: helpScreen,
  box: boxScreen,
  answer: answerScreen,
  lesson: lessonScreen,
  "row-tile": rowTileScreen,
  "house-rules": houseRulesScreen,
  "test-case": testCaseScreen,
  reveal: revealScreen,
  details: detailsScreen,
  history: historyScreen,
  "by-hand": byHandScreen,
  counted: countedScreen,
  trash: trashScreen,
  backups: backupsScreen,
  settings: settingsScreen,
};

export function page() {
  if (!state.pulse) return [];
  if (state.stopped) return [stoppedScreen()];
  const step = currentStep();
  const screen = SCREENS[step]?.() ?? (step === "question" ? questionScreen() : gameScreen(step));
  const scroller = h("div.scroller", { key: `${step} ${step in SCREENS || state.game.id}` }, screen);
  const stage = h("div.stage", { "aria-busy": isBusy() }, scroller, curtain());
  const look = { inert: state.upload !== null, class: state.dropping && "dropping" };
  return [h("div.page", look, topBar(), stage, noticeBar(!(step in SCREENS))), veil(), bigVerdict()];
}

/** It fades away as a scene comes in, and the scene has arrived when it is gone. */
function curtain() {
  const { number, slow } = state.arrival ?? {};
  /** @param {Element} node */
  const onmount = (node) =>
    Promise.allSettled(node.getAnimations().map((each) => each.finished)).then(() => arrive(number));
  if (state.arrival) return h("div.curtain.lifting", { key: number, class: slow && "slowly", onmount });
  return isBusy() && h("div.curtain");
}
