// What the open screen needs from the server besides its game. It follows from the state, and is loaded as that changes.

import { apiError, send } from "../api/http.js";
import * as routes from "../api/routes.js";
import { midnight } from "../lib/dates.js";
import { isHandheld } from "../lib/device.js";
import { draftOf } from "./drafts.js";
import { rootOf } from "./navigation.js";
import { state, update } from "./state.js";
import { currentStep, openVerdict } from "./steps.js";

const RETRY_MS = 2000;
export const LISTED = { past: 12, box: 24 }; // entries at a time

/** @type {Map<string, string>} what was last asked for, by resource */
const asked = new Map();
/** @type {Set<string>} */
const loading = new Set();

/** The season's span, as a query. Null if it runs backwards. */
export function seasonSpan() {
  const { first, last } = state.place.dates ?? {};
  if (first && last && first > last) return null;
  return [first && `start=${midnight(first)}`, last && `end=${midnight(last, 1)}`].filter(Boolean).join("&");
}

/** The game that the QR code leads to, if any. */
export const invitingTo = () =>
  state.place.name === "pairing" && !state.place.apart && !state.game?.check ? state.game?.id : undefined;

/** Each is a request, and what has it made again when it changes. @returns {Partial<Record<keyof Resources, false | [Call<unknown>, unknown]>>} */
function wanted() {
  const { game, place, pulse, seconds, resources } = state;
  const [step, verdict, record] = [currentStep(), openVerdict(), resources.season?.reply?.record];
  const pairing = step === "pairing" || (step === "start" && !isHandheld());
  const teaching = rootOf() === "box";
  const listedInBox = (place.name === "box" ? place : place.back)?.count ?? LISTED.box;
  return {
    tables: [routes.tables(), [pulse.stamp, pulse.tables]],
    past: step === "past" && [routes.past(place.count ?? LISTED.past), pulse.stamp],
    trash: step === "trash" && [routes.trash(), pulse.stamp],
    backups: step === "backups" && pulse.computer && [routes.backups(), [pulse.stamp, seconds]],
    history: step === "history" && [routes.history(game.id), pulse.stamp],
    players: ["players", "by-hand"].includes(step) && [routes.players(), pulse.stamp],
    box: teaching && [routes.box(listedInBox), [pulse.stamp, pulse.box_trouble]],
    rows: teaching && draftOf("rows") && [routes.rows(draftOf("rows")), pulse.stamp],
    pairing: pairing && [routes.pairing(invitingTo()), seconds], // the laptop may join another network
    computer: step === "settings" && pulse.computer && !state.stopped && [routes.computer(), seconds],
    season: step === "season" && seasonSpan() !== null && [routes.season(seasonSpan()), pulse.stamp],
    record: step === "season" && record && [routes.game(record.id), record.versions],
    closing: game?.check && verdict && verdict.sure && verdict.gaps.length > 0 && [routes.closing(game, verdict), null],
    caseOffer: step === "test-case" && [routes.caseOffer(game.id), game.versions],
    bigVerdict: !isHandheld() && pulse.verdict && [routes.game(pulse.verdict.game), pulse.stamp],
  };
}

/** @template {keyof Resources} Name @param {Name} name @param {Resources[Name]} changes */
export function setResource(name, changes) {
  update({ resources: { ...state.resources, [name]: { ...state.resources[name], ...changes } } });
}

/** A reply to another request stays until the right one comes, and is `stale` meanwhile. */
export function loadResources() {
  if (!state.pulse) return;
  for (const [key, need] of Object.entries(wanted())) {
    const name = /** @type {keyof Resources} */ (key);
    setResource(name, { stale: !need || state.resources[name]?.path !== need[0].path });
    if (!need) asked.delete(name);
    else if (!loading.has(name) && asked.get(name) !== JSON.stringify(need)) {
      asked.set(name, JSON.stringify(need));
      load(name, need[0]);
    }
  }
}

/** @param {keyof Resources} name @param {Call<any>} call */
async function load(name, call) {
  loading.add(name);
  try {
    setResource(name, { reply: await send(call), path: call.path, failure: undefined });
  } catch (error) {
    setResource(name, { failure: apiError(error).message });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    asked.delete(name);
    update();
  } finally {
    loading.delete(name);
  }
}
