// What this screen knows. The game itself lives on the server, and the place in the browser's history,
// so a reload loses neither.

const MAIN = { name: "main" };
const NOTICE_MS = 6000;

export const state = {
  pulse: null, // the server's last word on the room
  game: null,
  offline: false,
  place: history.state ?? MAIN, // which screen or panel is open, and what is chosen or drafted in it
  notice: null,
  sending: null, // how much of a photo has gone, from 0 to 1
  saving: false, // an answer or a lesson is on its way
  waiting: false, // some request is slow
  drawing: sessionStorage.drawing === "true", // the drawn board rather than the photo
  zoom: null, // the part of the board on view, once it has been moved by hand
  cursor: null, // the cell that the keyboard is on
  asking: history.state?.reply?.about ?? null, // the question on this screen, which stays while other screens answer others
  pairing: null,
  host: null, // the address chosen for the QR code
  overdue: false, // a phone would have come by now
  names: [],
  past: null,
  box: null,
  listed: 24, // how many of its entries are shown
  rows: JSON.parse(sessionStorage.rows ?? null), // the photo of tiles to teach that is being checked
};

let render;
let pending = false;

export const onUpdate = (draw) => (render = draw);

export function update(changes = {}) {
  Object.assign(state, changes);
  if (pending) return;
  pending = true;
  queueMicrotask(() => {
    pending = false;
    if (state.notice?.moot?.()) state.notice = null;
    render();
  });
}

/** Open a screen or panel. The browser's Back button leads to the main one. */
export function go(name, details = {}) {
  const place = { name, game: state.game?.id, ...details, pushed: state.place.pushed || name !== "main" };
  if (place.pushed && !state.place.pushed) history.pushState(place, "");
  else history.replaceState(place, "");
  update({ place, zoom: null });
  scrollTo(0, 0);
}

export const goBack = () => go("main");

/** Close the open place: back to the `parent` that it was opened from, and `from` what in it. */
export const goUp = () => go(state.place.parent ?? "main", { from: state.place.from });

/** Change something within the open panel. */
export function amend(details) {
  const place = { ...state.place, ...details };
  history.replaceState(place, "");
  update({ place });
}

addEventListener("popstate", () => {
  const place = history.state?.game === state.game?.id ? history.state : null;
  update({ place: place ?? MAIN, zoom: null });
});

/**
 * An alert stays until it is closed, is `moot`, or a later errand succeeds; other notices fade. A `calm` one is not red.
 * `action` is a label and a function. For `precious`, see errands.js.
 */
export function notify(
  text,
  { alert = false, calm = false, action = null, moot = null, precious = false, unanswered = false } = {},
) {
  const notice = { text, alert, calm, action, moot, precious, unanswered };
  update({ notice });
  if (!alert) setTimeout(() => state.notice === notice && update({ notice: null }), NOTICE_MS);
}
