// The JSON that the engine sends. `protocol.md` describes it.

/** The first player or the second. */
export type Side = 1 | 2;
export type Result = "p1win" | "p2win" | "draw" | "none";
export type LookName = "plain" | "pieces" | "stones" | "marks" | "drops" | "discs" | "tree";

export type Tiling = "squares" | "points" | "hexagons";
export type Edge = "top" | "right" | "bottom" | "left";

export interface Geometry {
  tiling: Tiling;
  goals: [Edge[], Edge[]];
  lines: [number, number][];
  names?: string[];
}

export type Figure = "octagon" | "draughtsman" | "crowned" | "wall";

export interface Piece {
  symbol: string;
  glyph: string | null;
  colour: [number, number, number] | null;
  is_neutral: boolean;
  is_hole: boolean;
  figure?: Figure;
  size?: number;
  name?: string;
  is_cloned?: boolean;
}

export type GameOption = { name: string; default: string } & (
  | { type: "check" }
  | { type: "spin"; min: number; max: number }
  | { type: "combo"; choices: string[] }
);

/** `query game`. */
export interface Description {
  family: string;
  form: string;
  sizes: string[];
  look: LookName;
  sides: [string, string];
  rule_options: string[];
  has_margin: boolean;
  record: "pgn" | "sgf" | "moves";
  variant: string | null;
  sgf_game?: number;
  geometry?: Geometry;
  pieces?: Piece[];
  options?: GameOption[];
}

export interface Grid {
  columns: string[];
  rows: string[];
  /** The engine sends one string, which the referee splits into its characters. */
  cells: string[];
  last_from: number | null;
  last_to: number | null;
  winning: number[];
  forbidden?: number[];
}

export interface LegalMove {
  move: string;
  name: string;
  from: number | null;
  to: number | null;
}

/** `query view`. */
export interface View {
  game: string;
  fen: string;
  turn: Side;
  result: Result;
  board: Grid | null;
  diagram: string[];
  moves: LegalMove[];
  played: string[];
  record: string[];
}

/** `query count`. */
export interface Count {
  dead: number[];
  territory: [number[], number[]];
  points: [number, number];
  lead: number;
}

/** `query levels`. */
export interface Level {
  name: string;
  skill: number;
  rating: number | null;
}

/** A count is in half points. */
export interface Ending {
  winner: Side | 0;
  manner: "unstated" | "resignation" | "time" | "forfeit" | { count: number };
}

/** What `study new` begins a game with. */
export interface Terms {
  options: Record<string, string>;
  fen: string | null;
  handicap: number;
}

export interface Mark {
  shape: "circle" | "triangle" | "square" | "cross" | "highlight" | "label" | "arrow" | "line";
  cell: number;
  to?: number;
  text?: string;
}

/** `study view`. A position outside the study has only the first two. */
export interface Sight {
  view: View;
  plies: number;
  marks?: Mark[];
  count?: Count | null;
  prisoners?: [number, number] | null;
  captured?: [string, string];
  check?: number | null;
  cause?: string | null;
  can_win?: [boolean, boolean];
  other_targets?: Record<string, number>;
}

export interface Entry {
  id: number;
  children: number[];
  name?: string;
  number?: string;
  side?: Side;
  edits?: boolean;
  lead_in?: string;
  comment?: string;
  glyphs?: number[];
  flaw?: string;
}

export interface Judged {
  node: number;
  expected: [number, number];
  lead: [number, number] | null;
  loss: number;
  points: number | null;
  judgement: "inaccuracy" | "mistake" | "blunder" | null;
  line: string[];
  names: string[];
}

/** The reply to each change of a study. */
export interface Outline {
  description: Description;
  options: Record<string, string>;
  handicap_points: number;
  format: "pgn" | "sgf";
  tags: [name: string, value: string, isFree: boolean][];
  players: [string | null, string | null];
  player_tags: [string, string];
  human: Side | null;
  ending: Ending | null;
  nodes: Entry[];
  end: number;
  review: Judged[];
  accuracy: [number, number];
  can_undo: boolean;
  can_redo: boolean;
}

/** One game of `study list`. */
export interface Summary {
  players: [string | null, string | null];
  event: string | null;
  date: string | null;
  ending: Ending | null;
  plies: number;
  remark: string | null;
  /** Only the shelf knows them. */
  sides?: [string, string];
}

export type TracedValue = number | { win: number } | { loss: number };

/** `go trace`, by minimax or alpha-beta. */
export interface TracedNode {
  ply: number;
  move: string;
  name: string;
  max: boolean;
  over: boolean;
  pruned: boolean;
  value: TracedValue | null;
  window: [TracedValue | null, TracedValue | null] | null;
}

export interface Child {
  move: string;
  name: string;
  visits: number;
  wins: number;
  bonus: number;
  proven: "win" | "draw" | "loss" | null;
}

export interface Choice {
  turn: Side;
  visits: number;
  children: Child[];
  untried: number;
  chosen: Child;
}

/** `go trace`, by flat Monte Carlo or MCTS. */
export interface Simulation {
  path: Choice[];
  rollout: string[];
  result: Result;
}

/** A later simulation of a long run: for each level, who moves, the move and its name. */
export interface Brief {
  path: [Side, string, string][];
  result: Result;
}
