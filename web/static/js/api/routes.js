// The page's routes, each with the type of its reply. They only describe a request: http.js sends it.

/** @type {(method: string) => (path: string, body?: object) => Call<any>} */
const by = (method) => (path, body) => ({ method, path, body });
const [get, post, put, remove] = ["GET", "POST", "PUT", "DELETE"].map(by);

/** @type {() => Call<Pulse>} */
export const pulse = () => get("pulse");
/** @type {(game: string | null) => Call<Pulse>} */
export const show = (game) => (game ? put("shown", { game }) : remove("shown"));
/** @type {(game?: string) => Call<Pairing>} */
export const pairing = (game) => get(game ? `pairing?game=${game}` : "pairing");

/** @type {() => Call<Computer>} */
export const computer = () => get("computer");
/** @type {(on: boolean) => Call<Computer>} */
export const switchAutostart = (on) => (on ? put : remove)("computer/autostart");
/** With no id, it removes them all. @type {(id?: string) => Call<Computer>} */
export const removePhones = (id) => remove(id ? `computer/phones/${id}` : "computer/phones");
/** @type {() => Call<Computer>} */
export const changeCode = () => remove("computer/code");
/** @type {() => Call<Computer>} */
export const stop = () => post("computer/stop");

/** @type {(form: FormData) => Call<Game>} */
export const startGame = (form) => post("games", form);
/** @type {(name: string) => Call<Game>} */
export const startSample = (name) => post(`samples/${name}`);
/** @type {(game: string, form: FormData) => Call<Game>} */
export const retake = (game, form) => post(`games/${game}/photo`, form);
/** @type {(game: string, form: FormData) => Call<Game>} */
export const addPhoto = (game, form) => post(`games/${game}/photos`, form);
/** @type {() => Call<Pulse>} */
export const cancelReading = () => remove("reading");
/** @type {(form: FormData) => Call<Sighting>} */
export const preview = (form) => post("preview", form);

/** @type {(id: string) => Call<Game>} */
export const game = (id) => get(`games/${id}`);
/** @type {(game: string, route: string, body: object) => Call<Game>} */
export const changeGame = (game, route, body) => post(`games/${game}/${route}`, body);
/** @type {(game: string) => Call<Pulse>} */
export const skipReveal = (game) => remove(`games/${game}/reveal`);
/** @type {(game: string) => Call<Pulse>} */
export const deleteGame = (game) => remove(`games/${game}`);
/** @type {(game: string) => Call<Pulse>} */
export const restoreGame = (game) => post(`games/${game}/restore`);
/** @type {(seating: Seating, played: string) => Call<Game>} */
export const startByHand = (seating, played) => post("games/by-hand", { seating, played });
/** @type {(game: string) => Call<Game>} */
export const unlock = (game) => remove(`games/${game}/confirmation`);
/** @type {(game: string) => Call<GameHistory>} */
export const history = (game) => get(`games/${game}/history`);
/** @type {(game: string) => Call<CaseOffer>} */
export const caseOffer = (game) => get(`games/${game}/test-case`);
/** @type {(face: string, edit: Edit) => Call<Draft>} */
export const draft = (face, edit) => post("draft", { face, edit });
/** @type {(game: string, id: Id, side: string) => Call<Pulse>} */
export const sendVerdict = (game, id, side) => post(`games/${game}/big-screen`, { id, side });
/** @type {(name: string) => Call<Pulse>} */
export const withdrawVerdict = (name) => remove(`big-screen/${name}`);

/** @type {(form: FormData) => Call<Game>} */
export const startCheck = (form) => post("checks", form);
/** @type {() => Call<Pulse>} */
export const endCheck = () => remove("checks");
/** @type {(check: string, waterproof: boolean) => Call<Game>} */
export const setWool = (check, waterproof) => put(`checks/${check}/wool`, { waterproof });
/** @type {(check: Game, verdict: Verdict) => Call<Closing>} */
export const closing = ({ id, versions }, verdict) =>
  get(`checks/${id}/enclosures/${verdict.id}/closing?versions=${versions.table},${versions.seating}`);

/** @type {() => Call<Listed[]>} */
export const tables = () => get("tables");
/** @type {(count: number) => Call<Past>} */
export const past = (count) => get(`games?count=${count}`);
/** @type {(span: string) => Call<Season>} */
export const season = (span) => get(`season?${span}`);
/** @type {(span: string) => Call<SeasonGames>} */
export const seasonGames = (span) => get(`season/games?${span}`);
/** @type {() => Call<Player[]>} */
export const players = () => get("players");
/** @type {(name: string, to: string, merging: boolean) => Call<Renaming>} */
export const rename = (name, to, merging) => post("players/renamings", { name, to, merging });
/** @type {(renaming: string) => Call<object>} */
export const undoRenaming = (renaming) => remove(`players/renamings/${renaming}`);

/** @type {() => Call<Trash>} */
export const trash = () => get("trash");
/** @type {(kind: "games" | "renamings", id: string) => Call<Erased>} */
export const erase = (kind, id) => remove(`trash/${kind}/${id}`);
/** @type {() => Call<Backups>} */
export const backups = () => get("backups");
/** @type {() => Call<KeptCopy>} */
export const backUp = () => post("backups");
/** @type {(name: string) => Call<Backups>} */
export const removeCopy = (name) => remove(`backups/files/${name}`);
/** @type {(name: string, way: "restore" | "fill") => Call<Restored>} */
export const useCopy = (name, way) => post(`backups/files/${name}/${way}`);
/** @type {(form: FormData) => Call<Restored>} */
export const restore = (form) => post("backups/restore", form);
/** @type {() => Call<Backups>} */
export const closeIncident = () => remove("backups/incident");

/** @type {(count: number) => Call<Box>} */
export const box = (count) => get(`box?count=${count}`);
/** @type {(id: string | number) => Call<TaughtAnswer>} */
export const taughtAnswer = (id) => get(`box/lessons/${id}`);
/** @type {(id: string | number, label: {face: string} | {value: string}) => Call<Box>} */
export const relabel = (id, label) => put(`box/lessons/${id}`, label);
/** With no id, it forgets everything. @type {(id?: string | number) => Call<Box>} */
export const forget = (id) => remove(id === undefined ? "box/lessons" : `box/lessons/${id}`);
/** @type {(forgotten: string) => Call<Box>} */
export const remember = (forgotten) => post(`box/forgotten/${forgotten}/restore`);
/** @type {(form: FormData) => Call<Rows>} */
export const addRows = (form) => post("box/rows", form);
/** @type {(id: string) => Call<Rows>} */
export const rows = (id) => get(`box/rows/${id}`);
/** @type {(rows: string, id: Id, face: string | null) => Call<Rows>} */
export const checkTile = (rows, id, face) => put(`box/rows/${rows}`, { tiles: [{ id, face }] });
/** @type {(rows: string, tiles: {id: Id, face: string}[]) => Call<Box>} */
export const teachRows = (rows, tiles) => post(`box/rows/${rows}`, { tiles });
/** @type {(rows: string) => Call<Box>} */
export const closeRows = (rows) => remove(`box/rows/${rows}`);
