// The page's entry point: it starts the store, and draws the views whenever that changes.

import { patch } from "./lib/dom.js";
import { startAtAddress } from "./store/address.js";
import { closeUnusedCamera } from "./store/camera.js";
import { startClock } from "./store/display.js";
import { restoreDrafts } from "./store/drafts.js";
import { loadFirstDraft } from "./store/editor.js";
import { moveToTheName, offerTip } from "./store/home-screen.js";
import { dropSavedNames } from "./store/names.js";
import { restorePlace } from "./store/navigation.js";
import { dropObsoleteNotice } from "./store/notices.js";
import { startPolling } from "./store/polling.js";
import { reviewQueue } from "./store/queue.js";
import { loadResources } from "./store/resources.js";
import { trackReveal } from "./store/reveal.js";
import { trackScene } from "./store/scene.js";
import { readOnly, subscribe } from "./store/state.js";
import { trackQuestion } from "./store/steps.js";
import { keepAwake } from "./store/wake-lock.js";
import { keepShotThroughReloads } from "./store/webcam.js";
import { listenToTheWindow } from "./views/events.js";
import { page } from "./views/page.js";

function draw() {
  const views = readOnly(page);
  // Later, since taking away a field that has the focus calls its handlers.
  queueMicrotask(() => patch(document.getElementById("app"), views));
}

function start() {
  subscribe(
    reviewQueue,
    dropSavedNames,
    loadFirstDraft,
    closeUnusedCamera,
    trackReveal,
    loadResources,
    trackQuestion,
    dropObsoleteNotice,
    trackScene,
    keepAwake,
    draw,
  );
  restoreDrafts();
  restorePlace();
  offerTip();
  listenToTheWindow();
  keepShotThroughReloads();
  startClock();
  startAtAddress().then(startPolling);
}

moveToTheName().then(start);
