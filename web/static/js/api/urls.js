// The addresses of pictures and files.

/** @param {{id: string, mosaic?: string}} photo */
export const photoUrl = ({ id, mosaic }) => `/page/${mosaic ?? `photos/${id}`}`;

/** A straightened picture of what lies between these corners. @param {Game | Rows} shown @param {Point[]} corners */
export function closeUpUrl(shown, corners, large = false) {
  const source = "photo" in shown ? photoUrl(shown.photo) : `/page/box/rows/${shown.id}`;
  return `${source}/close-up?corners=${corners.flat().map(Math.round)}${large ? "&large" : ""}`;
}

/** @param {string} face */
export const faceUrl = (face) => `/page/face?face=${encodeURIComponent(face)}`;
/** @param {string} name */
export const figureUrl = (name) => `/page/figures/${name}`;
/** @param {string} name */
export const ruleUrl = (name) => `/page/rules/${name.replaceAll("_", "-")}`;
/** @param {string} name */
export const sampleUrl = (name) => `/page/samples/${name}`;
/** @param {string} name */
export const taughtUrl = (name) => `/page/box/pictures/${name}`;
/** @param {Game} game */
export const notationUrl = ({ id }) => `/page/games/${id}/board.txt`;
/** @param {Game} game */
export const jsonUrl = ({ id }) => `/api/games/${id}`;
/** @param {Game} game @param {number} version of the table that was checked */
export const testCaseUrl = ({ id }, version) => `/page/games/${id}/test-case.zip?confirmed=${version}`;
/** @param {KeptCopy} copy */
export const copyUrl = ({ name }) => `/page/backups/files/${name}`;
