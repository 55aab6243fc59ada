// What the players can ask of their box.

import { attempt, oneAtATime, upload } from "../actions.js";
import { isComplete } from "../faces.js";
import { t } from "../i18n.js";
import { call } from "../server.js";
import { go, notify, state, update } from "../state.js";
import { loadBox } from "../sync.js";

const SURE = 0.9; // a reading less likely than this is taught only once it has been opened and saved

export function showBox() {
  go("box");
  attempt(loadBox);
}

/** The rows that are being checked on this screen outlive a reload. */
export function keepRows(rows) {
  sessionStorage.rows = JSON.stringify(rows);
  update({ rows });
}

/** A tile's `status` is "ready" to be taught, "doubtful", or "dropped". */
export function sendRows(file) {
  upload(file, "box/rows", ({ id, tiles }) => {
    const status = (tile) => (isComplete(tile.face) && tile.confidence > SURE ? "ready" : "doubtful");
    keepRows({ id, tiles: tiles.map((tile) => ({ ...tile, status: status(tile) })) });
    go("box");
  });
}

function changeBox(method, path, body, done) {
  return oneAtATime(async () => {
    update({ box: await call(method, `box/${path}`, body) });
    done();
  });
}

export function teachRows(tiles) {
  const body = { tiles: tiles.map(({ row, col, face }) => ({ row, col, face })) };
  changeBox("POST", `rows/${state.rows.id}`, body, () => {
    keepRows(null);
    go("box", { learnt: tiles.length });
  });
}

const backWith = (text, details) => () => {
  go("box", details);
  notify(text);
};

export const relabel = ({ id }, face) =>
  changeBox("PUT", `lessons/${id}`, { face }, backWith(t("Picture relabelled."), { from: id }));
export const forget = ({ id }) => changeBox("DELETE", `lessons/${id}`, null, backWith(t("Picture forgotten.")));
export const forgetAll = () => changeBox("DELETE", "lessons", null, backWith(t("Everything was forgotten.")));
