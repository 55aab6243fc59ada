// What web/routes/season.py sends.

type Dates = { first: string; last: string }; // as a date field holds them; either may be empty
type Standing = {
  rank: number;
  name: string;
  games: number;
  wins: number;
  average: number;
  best: number;
  won: string[];
};
type SeasonGame = { id: string; created: string; status: "final" | "provisional" | "no-tiles" | "damaged" };
type RecordField = SeasonGame & { versions: number[]; name: string | null; colour: string; points: number };
type SeasonSeat = { player: string; name: string | null; total: number; won: boolean; best: number };
type Season = {
  counted: number;
  period: [string, string] | null;
  players: Standing[];
  record: RecordField | null;
  left_out: (SeasonGame & { names: string[] })[];
  notes: string[];
};
