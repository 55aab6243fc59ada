// The way from a photo to its winner: which one thing a game shows now.

import { verdictAt } from "../lib/layout.js";
import { isByHand } from "../lib/nouns.js";
import { draftOf, setDraft } from "./drafts.js";
import { amend, go } from "./navigation.js";
import { isBegun } from "./replies.js";
import { isSeatingPending, shownSeating } from "./seating.js";
import { state, update } from "./state.js";

const SCREENS = ["past", "season", "players", "tables", "check", "pairing", "retake", "webcam", "rules", "help"];
const CLUB_SCREENS = ["trash", "backups", "by-hand", "settings"];
const BOX_SCREENS = ["box", "answer", "lesson", "row-tile"];
const PANELS = ["tile", "correcting", "adding", "table"];
const FORMS = ["seating", "house-rules", "test-case"]; // which a check does not have

/** The name of the screen, or of the game's step or panel, that is on show. */
export function currentStep() {
  const { game, place } = state;
  if ([...SCREENS, ...CLUB_SCREENS, ...BOX_SCREENS].includes(place.name)) return place.name;
  if (!game) return "start";
  if (["details", "history"].includes(place.name) && game.result) return place.name;
  if (isByHand(game)) return "counted";
  if (place.name === "grid" && !game.photo.mosaic) return "grid";
  if (!game.scan) return "no-tiles";
  if (game.scan.several) return "layouts";
  if (openVerdict()) return place.asking && openQuestions().length ? "question" : "verdict";
  if (PANELS.includes(place.name)) return place.name;
  if (game.check) return "checking";
  return FORMS.includes(place.name) ? place.name : nextStep(game);
}

/** @param {Game} game */
function nextStep({ scan, result, party, id }) {
  const { confirmed, ordered, setup, names } = shownSeating();
  if (!result.decided && firstWarning()) return "warning";
  if (!confirmed)
    return Object.values(party?.people ?? {}).some(Boolean) && !Object.keys(names).length ? "rematch" : "seating";
  if ((!ordered && setup.players.length > 1) || state.lingering) return "leaving";
  if (isSeatingPending()) return "counting";
  if (!result.decided) return scan.questions.length ? "question" : seriousWarnings().length ? "warning" : "table";
  if (scan.questions.some(({ again }) => again)) return "question";
  if (state.reveal?.game === id) return "reveal";
  return state.place.asking && scan.questions.length ? "question" : "podium";
}

export const seriousWarnings = () => state.game.scan.warnings.filter(({ serious }) => serious);

/** A photo that is worth retaking comes before all else, unless the players have put that off. */
export const firstWarning = () => seriousWarnings().find(({ retake, about }) => retake && !draftOf(about));

/** @param {WarningCard} warning */
export const putOff = ({ about }) => setDraft(about, true);

/** The verdict that is open, unless someone has since corrected its field away. */
export const openVerdict = () =>
  state.place.name === "verdict" && state.game?.scan && verdictAt(state.game, state.place);

/** @param {Cell} cell @param {string} side */
export const showVerdict = ({ id }, side) => go("verdict", { id, side });

/** What the open verdict waits on, or whether its field can be closed. @returns {Reservations & {doubts?: Question[]}} */
export function reservations() {
  const { closing } = state.resources;
  return (state.place.settling && !closing?.stale && closing?.reply) || openVerdict();
}

/** The open verdict's questions, or else the game's. */
export function openQuestions() {
  const { questions, doubts } = state.game.scan;
  if (!openVerdict()) return questions;
  const own = reservations();
  return own.doubts ?? own.questions.map((about) => doubts.find((each) => each.about === about));
}

export function currentQuestion() {
  const questions = openQuestions();
  const asked = questions.find(({ about }) => about === state.asking);
  return asked ?? questions.find((question) => question.again || isBegun(state.game, question)) ?? questions[0];
}

/** Keeps to one question until it is settled, and leaves those that were only offered once there are none. */
export function trackQuestion() {
  const { game, place, resources } = state;
  const loading = place.settling && resources.closing?.stale !== false;
  if (place.asking && game?.scan && !loading && !openQuestions().length) amend({ asking: false });
  update({ asking: currentStep() === "question" ? currentQuestion().about : null });
}

export function askLater() {
  const questions = openQuestions();
  update({ asking: questions[(questions.indexOf(currentQuestion()) + 1) % questions.length].about });
}
