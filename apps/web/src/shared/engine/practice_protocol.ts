// The calls of apps/web/engine/play_calls.cpp and puzzle_calls.cpp.
import type { Cells, Nothing, Settings, Thought, WithBytes } from './protocol';

export type Cue = 'shift' | 'turn' | 'lock' | 'clear' | 'tetris' | 'level_up' | 'topout';

/** The readings of a person's tools. */
export interface HandReadings {
  /** Those that the console had on the last frame. */
  buttons: number;
  /** Of the latest piece that was tapped. */
  taps: number;
  hz: number | null;
  meanHz: number | null;
  bestHz: number | null;
  allTaps: number;
  charge: {
    now: number;
    enough: number;
    full: number;
    /** Those that appeared with a charge. */
    pieces: number;
    kept: number;
    streak: number;
    loss?: { text: string; advice: string };
  };
}

export interface Frame {
  /** Block kinds 0 to 3, row by row from the top. */
  blocks: string;
  colours: string[];
  height: number;
  framesPerSecond: number;
  next?: { piece: string; kind: number };
  target?: Cells;
  score: number;
  lines: number;
  level: number;
  tetrisRate: number;
  drought: number;
  dealt: number;
  /** By the pieces' letters. */
  counts: Record<string, number>;
  pace: number | null;
  transition: number | null;
  ended?: 'topout' | 'line_cap';
  /** These are a person's. `cues` are the sounds since the last frame that was sent. */
  hands?: HandReadings;
  cues?: Cue[];
  firstMove?: Cells;
  /** In a race, as the latest piece appeared. */
  position?: Settings;
  /** Comes once for each new piece. */
  thought?: Thought;
}

/** Before this frame of a run, the buttons that are down, and since when by a clock at the game's speed. */
export type PadChange = [frame: number, buttons: number, seconds: number];

export interface Opponent {
  id: string;
  name: string;
  strength: number;
  taps: string;
  misdrops: number;
}

export interface Puzzle {
  board: string;
  piece: string;
  next: string;
  flags: Settings;
  answer: Cells;
  tempting: Cells;
  theme: string;
  rating: number;
  link: string;
  places: Cells[];
}

export interface PuzzleStanding {
  rating: number;
  deviation: number;
  tries: number;
  solved: number;
}

/** `overall`, and by theme. */
export type Solver = Record<string, PuzzleStanding | undefined>;

export interface Theme {
  id: string;
  text: string;
  hint: string;
}

export interface PracticeCalls {
  default_player: [{ settings: Settings }, string];
  /** A game lasts until it is forgotten, and the calls name it by its id. A person's needs no player. */
  start: [{ id: number; settings: Settings; person: boolean; race: boolean }, Frame];
  forget: [{ id: number }, Nothing];
  run: [{ id: number; frames: number; pad: PadChange[] }, Frame];
  /** Whole pieces: one, and then more until the time is up or the score is past `beyond`. */
  rush: [{ id: number; milliseconds: number; beyond?: number }, Frame];
  undo: [{ id: number }, Frame];
  hint: [{ id: number }, { cells?: Cells }];
  /** The game so far, as a .games file. The bytes may hold a rival's, which becomes the second field. */
  record: [{ id: number }, WithBytes];
  /** `nearest` is an id. */
  opponents: [{ strength: number }, { all: Opponent[]; nearest: string }];
  /** That of the person at this position, against the engine's game. Without a strength they are its equal. */
  winChance: [{ id: number; settings: Settings; over: boolean; strength: number | null }, number | null];

  nextPuzzle: [{ settings: Settings; solver: Solver | null; habits: string[] }, Puzzle];
  puzzleAt: [{ settings: Settings }, Puzzle];
  afterPuzzle: [{ solver: Solver | null; theme: string; rating: number; solved: boolean; now: number }, Solver];
  /** The solver comes back checked and whole. */
  puzzleRatings: [{ solver: Solver | null }, { solver: Solver; themes: Theme[] }];
  /** Where the piece of a position can go. */
  places: [{ settings: Settings }, Cells[]];
}
