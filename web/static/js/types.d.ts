// The page's own types. Those of the server's replies are made from web/schemas/replies.py, by .ci/scripts.

type Id = Cell["id"];
type Point = Cell["corners"][number];
type Edge = Verdict["sides"][number];
type RowAndColumn = [row: number, col: number] | Edge;
type Edit = Record<string, unknown>; // made by the server, and sent back as it is
type Rectangle = { x: number; y: number; width: number; height: number };
type Size = { width: number; height: number };

type Handler = ((event: any) => unknown) | false | null | undefined | "";
type Props = { [name: `on${string}`]: Handler; [name: string]: unknown };
type VirtualNode = { tag: string; key: unknown; props: Props; children: View[] };
type View = VirtualNode | string | number | boolean | null | undefined | View[];

/** A request, whose reply is a `T`. */
type Call<T> = { method: string; path: string; body?: object; reply?: T };
type Send = <T>(call: Call<T>) => Promise<T>;

/** Which screen or panel is open, and what is drafted in it. */
type Place = {
  name: string;
  game?: string; // that it is about
  passed?: string; // the game that this screen has not turned to, since it was in use
  pushed?: boolean; // onto the browser's history
  back?: Place; // where Close leads
  from?: string | number; // the entry of a list that gets the focus back
  asking?: boolean; // whether the questions that are only offered have been opened
  id?: Id;
  side?: string;
  settling?: boolean; // whether a field can be closed
  editor?: { face: string; seen: string; side: number; opened: number; draft?: Draft; misread?: boolean };
  warning?: string; // the kind that a photo is added for
  grid?: { photo: string; corners: Point[] };
  purpose?: Purpose; // of the webcam's picture
  count?: number; // of the entries that are listed
  confirming?: string; // what is about to be lost
  renaming?: { name: string; typed: string; to?: string };
  lesson?: Lesson;
  answer?: TaughtAnswer;
  value?: string;
  learnt?: number;
  apart?: boolean; // whether the QR code is for another table
  dates?: Dates;
  preset?: string;
  plotted?: (string | null)[];
  everyone?: boolean;
  dialect?: string;
  checked?: number; // the version of the table that was checked for a test case, and that was `saved`
  saved?: number;
  details?: Details;
  hand?: HandForm;
};
type Details = { note?: string; played?: string; player?: string; sign?: number; points?: string; reason?: string };
/** A game that was counted by hand, as it is typed. Names and totals are by colour. */
type HandForm = {
  names: Record<string, string>;
  totals: Record<string, string>;
  played?: string; // only for a new one
  tieWinner?: string;
};
type Purpose = "game" | "retake" | "addition" | "check" | "rows";
type Dates = { first: string; last: string }; // as a date field holds them; either may be empty

type Action = { label: string; run: () => unknown };
type Notice = {
  text: string;
  alert?: boolean; // it is red, and stays until it is closed or a later change succeeds
  lasting?: boolean; // it stays until it is closed
  action?: Action;
  obsolete?: () => boolean;
};

/** Something that is asked of the server, in its turn. */
type Change = {
  run: (send: Send) => Promise<unknown>; // it makes at most one change there
  obsolete?: () => boolean; // whether a failure no longer matters, as when only the reply was lost
  blocks?: boolean; // whether the scene takes no more taps until it is done
  choice?: unknown; // the answer that it carries
  game?: string;
  edit?: SeatingEdit; // shown at once
};
type Queued = Change & { key: string; scene: string; settle: (done: boolean) => void };
/** It changes the seating, and may be applied twice. If that has been changed under it, it gives the reason instead. */
type SeatingEdit = (seating: Seating) => string | void;

/** A reply to a question, in the making. Things are named by their index. */
type Reply = {
  settled?: Record<number, Edit>;
  leftOut?: number[];
  taken?: number[];
  typed?: Record<number, number>;
  dry?: boolean;
  seen?: number[]; // the ponds of earlier pages
};
type Deal = { hands: Record<string, string[]>; box: string | null };
type TypedName = { typed: string; expected: string[]; stamp: number };

type Loaded<T> = { reply?: T; path?: string; stale?: boolean; failure?: string };
type Resources = {
  tables: Loaded<Listed[]>;
  past: Loaded<Past>;
  players: Loaded<Player[]>;
  box: Loaded<Box>;
  pairing: Loaded<Pairing>;
  computer: Loaded<Computer>;
  season: Loaded<Season>;
  record: Loaded<Game>;
  closing: Loaded<Closing>;
  caseOffer: Loaded<CaseOffer>;
  bigVerdict: Loaded<Game>;
  rows: Loaded<Rows>;
  history: Loaded<GameHistory>;
  trash: Loaded<Trash>;
  backups: Loaded<Backups>;
};

type Shot = { picture: HTMLCanvasElement; tiles: number };
type Camera = {
  choices?: MediaDeviceInfo[];
  inUse?: string;
  live?: boolean;
  trouble?: string;
  seen?: Sighting;
  size?: number[]; // of the frames that are sent
  shot?: Shot;
  fresh?: boolean; // whether the shot is of the very last frame
};

/** What a panel shows, and either the `marks` that it wants on the table or a `picture` in its place. */
type Panel = { panel: View; marks?: Marks; picture?: View };
type Marks = {
  verdict?: Verdict;
  scored?: boolean;
  asked?: RowAndColumn[];
  flagged?: RowAndColumn[];
  changed?: RowAndColumn[];
  clashes?: Edge[];
  correcting?: boolean;
};
/** What one kind of question shows. `subject` is the tile that "Something else" opens. */
type Asking = { title: string; hint?: string; picture: View; answers: View; links?: View; subject?: Subject };
