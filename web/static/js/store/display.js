// How this screen shows things: nothing here reaches the server.

import { amend } from "./navigation.js";
import { state, update } from "./state.js";

const CLOCK_SECONDS = 5;

/** @param {Rectangle | null} zoom */
export const setZoom = (zoom) => update({ zoom });
/** @param {string} cursor */
export const setCursor = (cursor) => update({ cursor });
/** @param {string} host */
export const chooseHost = (host) => update({ host });
/** @param {boolean} dropping */
export const setDropping = (dropping) => dropping !== state.dropping && update({ dropping });
/** @param {Size} room */
export const setRoom = ({ width, height }) => height > 0 && update({ room: { width, height } });
export const redraw = () => update();

/** @param {boolean} drawing */
export function showDrawing(drawing) {
  sessionStorage.drawing = drawing;
  update({ drawing, zoom: null });
}

/** The frame that is being fitted to one tile. Null until the first tap. @param {Game} game */
export const frameOn = ({ photo }) => (state.place.grid?.photo === photo.id ? state.place.grid.corners : null);
/** @param {Game} game @param {Point[]} corners */
export const setFrame = ({ photo }, corners) => amend({ grid: { photo: photo.id, corners } });

export const startClock = () =>
  setInterval(() => update({ seconds: state.seconds + CLOCK_SECONDS }), 1000 * CLOCK_SECONDS);
