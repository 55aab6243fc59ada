// What the players can ask of their box.

import { upload } from "../actions.js";
import { attempt, oneAtATime } from "../errands.js";
import { t, tn } from "../i18n.js";
import { go, notify, state, update } from "../state.js";
import { loadBox } from "../sync.js";

export function showBox() {
  go("box");
  attempt(loadBox);
}

export function showMoreOfBox() {
  update({ listed: state.listed + 24 });
  attempt(loadBox);
}

export function openAnswer({ id }) {
  return oneAtATime(async (call) => {
    const answer = await call("GET", `box/lessons/${id}`);
    go("answer", { parent: "box", from: id, answer, value: answer.value });
  });
}

/** The server keeps the rows and what was checked. This screen only remembers which it has open. */
const showRows = (rows) => update({ rows });

export const resumeRows = (id) => attempt(async (call) => showRows(await call("GET", `box/rows/${id}`)));

export function sendRows(file) {
  function done(rows) {
    showRows(rows);
    go("box");
  }
  upload(file, "box/rows", done, () => state.rows !== null);
}

export function checkTile({ id }, face, done) {
  const { rows } = state;
  const tileIn = (some) => JSON.stringify(some?.tiles.find((tile) => `${tile.id}` === `${id}`));
  async function send(call) {
    const doubtful = state.rows.tiles.filter((tile) => tile.status === "doubtful" && `${tile.id}` !== `${id}`);
    showRows(await call("PUT", `box/rows/${state.rows.id}`, { tiles: [{ id, face }] }));
    const ready = state.rows.tiles.filter((tile) => tile.status === "ready").map((tile) => `${tile.id}`);
    const settled = doubtful.filter((tile) => ready.includes(`${tile.id}`)).length;
    if (settled) notify(tn("That settles {n} other tile.", "That settles {n} other tiles.", settled));
    done();
  }
  return oneAtATime(send, () => tileIn(state.rows) !== tileIn(rows));
}

export const cancelRows = () => changeBox("DELETE", `rows/${state.rows.id}`, null, () => showRows(null));

function changeBox(method, path, body, done) {
  return oneAtATime(async (call) => {
    update({ box: await call(method, `box/${path}?count=${state.listed}`, body) });
    done();
  });
}

export function teachRows(tiles) {
  changeBox("POST", `rows/${state.rows.id}`, { tiles: tiles.map(({ id, face }) => ({ id, face })) }, () => {
    showRows(null);
    go("box", { learnt: tiles.length });
  });
}

const backWith = (text, details) => () => {
  go("box", details);
  notify(text);
};

function backWithUndo(text) {
  return () => {
    const { forgotten } = state.box;
    go("box");
    notify(text, { action: forgotten && [t("Undo"), () => remember(forgotten)] });
  };
}

export const remember = (forgotten) =>
  changeBox("POST", `forgotten/${forgotten}/restore`, null, () => notify(t("What was forgotten is back.")));
export const relabel = ({ id }, face) =>
  changeBox("PUT", `lessons/${id}`, { face }, backWith(t("Picture relabelled."), { from: id }));
export const forget = ({ id }) => changeBox("DELETE", `lessons/${id}`, null, backWithUndo(t("Picture forgotten.")));
export const changeAnswer = ({ id }, value) =>
  changeBox("PUT", `lessons/${id}`, { value }, backWith(t("Answer changed."), { from: id }));
export const forgetAnswer = ({ id }) =>
  changeBox("DELETE", `lessons/${id}`, null, backWithUndo(t("Answer forgotten.")));
export const forgetAll = () => changeBox("DELETE", "lessons", null, backWithUndo(t("Everything was forgotten.")));
