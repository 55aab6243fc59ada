// All that this screen knows. Only the store changes it, by update(), and the views draw it.

const initial = {
  pulse: /** @type {Pulse} */ (null), // the server's last word on the room
  offline: false,
  stopped: false, // from this screen
  game: /** @type {Game} */ (null),
  deleted: false, // the game, on another screen
  remote: false, // whether this update brings news from the server
  resources: /** @type {Partial<Resources>} */ ({}),

  place: /** @type {Place} */ ({ name: "main" }),
  drafts: /** @type {Record<string, {at: number, value: any}>} */ ({}),
  scene: "", // names what is on show
  arrival: /** @type {{number: number, slow: boolean, inPlace: boolean} | null} */ (null), // while it comes in
  tooEarly: false, // a tap has just been refused
  notice: /** @type {Notice | null} */ (null),

  changes: /** @type {Queued[]} */ ([]),
  stalled: false, // the first of them got no answer
  slow: false, // or is taking its time
  upload: /** @type {number | null} */ (null), // how much of a photo has gone, from 0 to 1

  asking: /** @type {string | null} */ (null), // the question here, which stays while other screens answer others
  lingering: false, // the whole order of leaving shows for a moment
  reveal: /** @type {{id: string, game: string, share: number} | null} */ (null),
  closedVerdict: "", // the last that was closed on this big screen, which the server may not have heard of yet

  drawing: sessionStorage.drawing === "true", // the drawn board, and not the photo
  zoom: /** @type {Rectangle | null} */ (null), // the part of the table on view, once it has been moved by hand
  cursor: /** @type {string | null} */ (null), // the cell that the keyboard is on
  room: /** @type {Size} */ ({ width: 300, height: 300 }), // for a question's pictures
  dropping: false, // a file is held over the page
  camera: /** @type {Camera} */ ({}),
  host: /** @type {string | null} */ (null), // the address chosen for the QR code
  autostart: /** @type {boolean | null} */ (null), // as its switch was last put, until the computer has done that
  tip: false, // whether to say how to put Moutons on the home screen
  seconds: 0, // since the page was opened, in fives
};

/** @type {Readonly<typeof initial>} */
export const state = initial;

/** @type {(() => void)[]} */
let listeners = [];
let pending = false;
let frozen = false;

/** The listeners run in order, once for all the updates of a moment. @param {(() => void)[]} inOrder */
export const subscribe = (...inOrder) => (listeners = inOrder);

/** @param {Partial<typeof initial>} changes */
export function update(changes = {}) {
  if (frozen) throw new Error("A view changed the state as it drew.");
  Object.assign(initial, changes);
  if (pending) return;
  pending = true;
  queueMicrotask(() => {
    try {
      for (const listener of listeners) listener();
    } finally {
      pending = initial.remote = false;
    }
  });
}

/** Calls a function that may only read the state. @template T @param {() => T} read */
export function readOnly(read) {
  frozen = true;
  try {
    return read();
  } finally {
    frozen = false;
  }
}
