// The calls of apps/web/engine/coach_calls.cpp. docs/review.md explains the keys of a review.
import type { Nothing, Settings, WithBytes } from './protocol';
import type {
  Drill,
  DrillProgress,
  GameFigures,
  GameReview,
  Match,
  MoveReview,
  PathPoint,
  Summary,
  Unit,
  Verdicts,
} from './results';

export type * from './results';

/** Indices into the games that were summed up, and into that game's moves. */
export interface Place {
  game: number;
  move?: number;
}

export interface UnreadPart {
  file: string;
  player: number;
  from: number;
  to: number;
  reason: string;
}

/** What a review says besides its games. */
export interface Heading {
  file: string;
  judge: string;
  unit: Unit;
  warnings: string[];
  unread: UnreadPart[];
  failed: { file: string; error: string }[];
}

export interface Summed {
  summary: Summary;
  matches: Match[];
}

/** As `review --json` prints it. */
export interface Review extends Heading, Summed {
  games: GameReview[];
}

export interface JudgedGame {
  /** The last names the game. Each other one is what it would have been called a move earlier. */
  ids: string[];
  figures: GameFigures;
  drills: Drill[];
  /** A GameReview, as the text that the command line prints. */
  json: string;
}

export interface JudgedFile extends WithBytes {
  judge: string;
  unit: Unit;
  warnings: string[];
  unread: UnreadPart[];
  /** `bytes` holds a .games file for each in turn. */
  games: (JudgedGame & { recordSize: number })[];
}

export interface TriedMove {
  move: MoveReview;
  /** The board and the counters of the next position. */
  after: Settings;
}

export interface CoachCalls {
  /** Of the file in the bytes, or of several with these `sizes`. Files that are `pooled` show one player's hands. */
  review: [{ name: string; settings: Settings; sizes?: number[]; pooled?: boolean }, JudgedFile];
  /** Checks a GameReview that comes from outside, in the bytes. */
  restore: [{ practised: string[] }, JudgedGame];
  /** Whether the bytes begin as a file of NestrisChamps's frames does. */
  holds_frames: [Nothing, boolean];
  /** Of each piece of the .games file in the bytes. */
  paths: [Nothing, PathPoint[][]];
  /** A game by a simulated person, as a .games file. */
  simulate: [{ settings: Settings; field: number }, WithBytes & { lines: number }];
  /** Adds the GameReview in the bytes to the engine's summary, and if `whole`, to its report. */
  collect: [{ whole: boolean; person: string }, Nothing];
  summary: [Nothing, Summed];
  /** As HTML if there is a script, and else as JSON. */
  report: [{ heading: Heading; script?: string; style?: string }, WithBytes];
  /** Without `most`, it grades every move. */
  rate: [{ settings: Settings; most?: number }, Verdicts];
  tryMove: [{ settings: Settings }, TriedMove];
  /** From any form that `move` takes: `board` as 200 characters 0 or 1, and whatever else a link holds. */
  readPosition: [{ text: string }, Settings];
  /** The settings of a game that plays on from a position. */
  startOf: [{ settings: Settings }, Settings];
  answerDrill: [{ settings: Settings }, { passed: boolean; move: MoveReview }];
  afterAnswer: [{ progress: Partial<DrillProgress>; passed: boolean; now: number }, DrillProgress];
  /** `due` holds indices, in the order to do them; `progress` comes back checked and whole. */
  schedule: [{ progress: unknown[]; now: number }, { due: number[]; learnt: boolean[]; progress: DrillProgress[] }];
}
