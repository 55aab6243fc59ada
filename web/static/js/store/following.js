// Which game this screen shows: the one that the computer has for it, unless that would throw someone out of their work.

import { isHandheld } from "../lib/device.js";
import { t } from "../lib/i18n.js";
import { isByHand } from "../lib/nouns.js";
import { draftOf } from "./drafts.js";
import { amend, goHome, rootOf } from "./navigation.js";
import { notify } from "./notices.js";
import { isBegun } from "./replies.js";
import { state, update } from "./state.js";

const WORK_ON_A_GAME = [
  "seating",
  "house-rules",
  "correcting",
  "tile",
  "grid",
  "retake",
  "adding",
  "test-case",
  "details",
];
const ASIDES = ["past", "box", "tables", "check", "rules", "help", "backups", "settings"];
const THE_START = "start"; // in the place of a game's id
const IDLE_MS = { final: 45_000, unfinished: 180_000 }; // whoever answers a question may be looking at the real table

let touched = Number(sessionStorage.touched ?? 0);

/** Notes that someone is using this screen. */
export function noteUse() {
  if (state.game && !isAside()) sessionStorage.touched = touched = Date.now();
}

/** A photo with no tiles in it is of no use to anyone. */
const isOfUse = () => Boolean(state.game && (state.game.scan || isByHand(state.game)));

const isInUse = () => isOfUse() && Date.now() - touched < IDLE_MS[state.game.result?.final ? "final" : "unfinished"];

/** A big screen that has let a game pass turns to it once it is idle. */
export const isDoneWaiting = () =>
  Boolean(state.place.passed && state.pulse?.game) && !isHandheld() && !isInUse() && !isAtWork() && !isAside();

/** Whether a place is about no game, and so suits any. */
export const isAside = (place = state.place) => ASIDES.includes(rootOf(place)) || place.purpose === "game";

export function isAtWork() {
  const { place, game } = state;
  const recounting = place.name === "by-hand" && !isAside();
  if (WORK_ON_A_GAME.includes(place.name) || recounting || ["retake", "addition"].includes(place.purpose))
    return isOfUse() || place.name === "grid" || !game;
  if (isAside() || !game?.scan || game.check) return false;
  const { confirmed, ordered, setup } = game.seating;
  if (!confirmed) return Boolean(draftOf(`deal ${game.id}`));
  return (!ordered && setup.left.length > 0) || game.scan.questions.some((question) => isBegun(game, question));
}

/** A screen that has let a game pass stays behind when its work is done, to see what came of it. @param {Pulse} pulse */
export function gameToShow({ game: shown, replaces, tables, own }) {
  const { name, game, passed } = state.place;
  const other = shown ?? THE_START;
  const reading = name === "verdict" && !shown; // a new photo is worth leaving a verdict for
  const trial = own.includes(game) && state.game?.photo.sample; // tried here, while the phone was on its way
  const foreign = replaces && !replaces.includes(game) && tables.includes(game) && !trial; // another table's
  const held = passed === other || reading || isAtWork() || (foreign && isInUse());
  const stays = game && game !== shown && !state.game?.check && held;
  if (stays || passed) amend({ passed: stays ? other : null });
  return stays ? game : shown;
}

/** Keeps the open place in step with a game that has just been replaced. @param {Game | null} old */
export function adjustPlace(old) {
  const { game, place, changes, upload, resources } = state;
  const ownDoing = upload !== null || changes.some(({ edit }) => !edit);
  if (place.game !== game?.id) {
    if (!isAside()) return goHome();
    amend({ game: game?.id, passed: null });
    const isBack = resources.trash?.reply?.games.some((each) => each.game.id === game?.id);
    const news = game && !game.check && !isBack && !ownDoing;
    const action = { label: t("See it"), run: goHome };
    if (news) notify(t("A game is on the other screens."), { action, obsolete: () => !isAside() });
  } else if (old && game?.photo.id !== old.photo.id && !isAside()) {
    if (ownDoing || !isAtWork()) return goHome();
    update({ zoom: null });
    notify(t("The photo has just been replaced on another screen."));
  } else if (old && game?.photo.mosaic !== old.photo.mosaic) update({ zoom: null });
}
