// One tile's face, to and from the notation, and what may be marked on it.

export const NO_TILE = ".";
export const SIDES = "NESW";
export const TERRAINS = { R: "red", B: "blue", Y: "yellow", K: "black", V: "village", F: "forest", P: "pond" };
export const COLOURS = ["red", "blue", "yellow", "black"];
export const GUARDS = ["hunter", "warden"];
export const MOST_FISH = 99;

/** `shape` is a `joined` or `ponds` mark. `fish` has a count, or "?", for each pond. */
export function parseFace(text) {
  const [sides, ...marks] = text.split(":");
  const face = { sides, character: null, order: null, shape: null, fish: [] };
  for (const mark of marks) {
    if (mark.startsWith("fish=")) face.fish = mark.slice(5).split("/");
    else if (mark.includes("=")) face.shape = [face.shape, mark].filter(Boolean).join(":");
    else if (mark === "first" || mark === "later") face.order = mark;
    else face.character = mark;
  }
  return { ...face, fish: pondsOf(face).map((_, pond) => face.fish[pond] ?? (face.fish[0] === "?" ? "?" : "0")) };
}

export function formatFace({ sides, character, order, shape, fish }) {
  const stock = fish.some((count) => count !== "0") && `fish=${fish.join("/")}`;
  return [sides, character, GUARDS.includes(character) && order, shape, stock].filter(Boolean).join(":");
}

export const changed = (text, changes) => formatFace({ ...parseFace(text), ...changes });

export function withFish(text, pond, count) {
  return changed(text, { fish: parseFace(text).fish.map((old, each) => (each === pond ? String(count) : old)) });
}

/** The marks that may no longer fit are dropped. A new pond's fish, and a new character, are left to be asked. */
export function withSide(text, side, letter) {
  const old = parseFace(text);
  if (old.sides[side] === letter) return text;
  const sides = old.sides.slice(0, side) + letter + old.sides.slice(side + 1);
  return restocked(old, { sides, character: sides === "FFFF" || sides === "PPPP" ? "?" : null, shape: null });
}

/** A face with these four letters, and its marks still to be asked. */
export const faceOf = (letters) => [...letters].reduce((face, letter, side) => withSide(face, side, letter), "VVVV");

export const isComplete = (text) => !text.includes("?");

function restocked(old, changes) {
  const face = { ...old, ...changes };
  const ponds = pondsOf(face);
  return formatFace({ ...face, fish: ponds.length === old.fish.length ? old.fish : ponds.map(() => "?") });
}

/** The sides of each pond, in the order of their first sides. */
export function pondsOf({ sides, shape }) {
  const split = shape?.match(/ponds=(\w+)\/(\w+)/);
  if (split) return split.slice(1);
  const wet = [...SIDES].filter((_, side) => sides[side] === "P").join("");
  if (wet === "NS" || wet === "EW") return shape === `joined=${wet}` ? [wet] : [...wet];
  return wet ? [wet] : [];
}

export function charactersFor({ sides, shape }) {
  if (sides === "FFFF") return ["wolf", "hunter"];
  if (sides === "PPPP") return shape ? [] : ["fisherman", "warden", null];
  return /^([RBYK])\1{3}$/.test(sides) ? ["shepherd", null] : [];
}

/** The same four sides, fenced in each possible way: plainly, with opposite sides joined, or with a pond split. */
export function fencings(text) {
  const face = parseFace(text);
  const [north, east, south, west] = face.sides;
  const shapes = [];
  if (north === south && north !== east && north !== west) shapes.push("joined=NS");
  if (east === west && east !== north && east !== south) shapes.push("joined=EW");
  const [pond, second] = pondsOf({ sides: face.sides });
  for (let start = 1; !second && !face.character && start < pond?.length; start++) {
    for (let end = start + 1; end <= pond.length; end++) {
      shapes.push(`ponds=${pond.slice(0, start)}${pond.slice(end)}/${pond.slice(start, end)}`);
    }
  }
  return shapes.length ? [null, ...shapes].map((shape) => restocked(face, { shape })) : [];
}
