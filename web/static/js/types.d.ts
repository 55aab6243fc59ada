// What the server sends (web/schemas), for the scripts that begin with @ts-check.

type Id = [row: number, col: number]; // in the table's frame, where a cell keeps it for good
type Point = [x: number, y: number];
type Edit = Record<string, unknown>; // made by the server, and sent back as it is
type View = unknown; // whatever h() takes as a child
type Face = { face: string; label: string; sides: string[]; missing: string | null };
type Offers = { likely?: Face[]; draft?: string; suspect?: boolean }; // for its correction
type Cell = Partial<Face> & { id: Id; row: number; col: number; corners: Point[]; about: string } & Offers;
type Pond = { side: string; fish: number | null };
type Choice = { label: string; chosen: boolean; edit: Edit; face?: string };
type Draft = Face & { characters: Choice[]; orders: Choice[]; fencings: Choice[]; ponds: Pond[] };
type Subject = { id: Id; side?: number };
type Thing = { spot: Point; length: number; look: number; fish: boolean }; // in tiles, from its tile's middle
type Shore = { id: Id; sides: number[]; unclear: boolean; things: Thing[] };
type Answer = { label: string; edit: Edit; face?: string; figure?: string; icon?: string; guess?: boolean };
type Card = { kind: string; about: string; cells: number[][] };
type Asked = {
  text: string;
  hint?: string;
  hidden?: boolean;
  values: { whole?: boolean };
  ponds?: { shores: Shore[]; said: number | null; samples?: boolean }[];
  instead?: Question;
  joined?: { id: Id; row: number; col: number; loose: boolean }[];
};
type Question = Card & Asked & { route: string; subjects: Subject[]; options: Answer[] };
type Side = "N" | "E" | "S" | "W";
type Clashes = { clashes: { id: Id; sides: Side[] }[]; seams: [row: number, col: number, Side][] };
type Warning = Card & Clashes & { texts: string[]; serious: boolean; retake: boolean; add: boolean; tiles: Id[] };
type Regret = { colour: string; text: string; opens: [number, number, string] };
type Place = {
  player: string;
  total: number;
  rank: number;
  sum: string;
  opens: Regret["opens"] | null;
  regrets: Regret[];
};
type Result = {
  final: boolean;
  decided: boolean;
  settled: boolean;
  headline: string;
  tie_break: string | null;
  rulings: string[];
  places: Place[];
};
type Setup = {
  players: string[];
  left: string[];
  box: string | null;
  waterproof: boolean;
  rulings: Record<string, boolean>;
};
type Seating = { setup: Setup; names: Record<string, string>; confirmed: boolean; ordered: boolean };
type Party = { names: (string | null)[]; paired: boolean } & Pick<Setup, "waterproof" | "rulings">;
type Player = { name: string; games: number; offered: boolean };
type Photo = { id: string; size: [number, number]; count: number; mosaic?: string };
type Game = {
  id: string;
  created: string;
  undo: string | null;
  redo: string | null;
  check?: { waterproof: boolean; rulings: Setup["rulings"] }; // it then has no result and no seating
  result: Result;
  photo: Photo;
  scan: any;
  seating: any;
  versions: { table: number; seating: number };
};
type Story = { scores: string; holds: string; why: string[]; notes: string[] };
type Verdict = Story & Reservations & { id: number; colour: string; sides: unknown[]; gaps: unknown[] };
type Reservations = { sure: boolean; questions: string[]; warnings: string[]; doubts?: Question[] }; // by `about`, and by kind
type Sighting = {
  trouble: string | null;
  advice: string | null;
  tiles: Point[][];
  flawed: Point[][];
  trail: string | null;
};
