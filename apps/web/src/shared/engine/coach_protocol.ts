// The calls of apps/web/engine/coach_calls.cpp. docs/review.md explains the keys of a review.
import type { Cells, Nothing, Settings, Thought, WithBytes } from './protocol';

export type Grade = 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder';
export type Kind = 'misdrop' | 'adjustment' | 'burn' | 'stacking' | 'lost_charge';
export type Unit = 'points' | 'rating';

export interface MoveReview {
  piece: string;
  next: string | null;
  level: number | null;
  lines: number | null;
  /** Absent in a review that an earlier release stored. */
  score?: number | null;
  frame: number;
  seconds: number | null;
  charge: number;
  board: string;
  cells: Cells;
  best: Cells;
  loss: number;
  /** The loss in tetrises. */
  severity: number;
  /** What the grade follows: the severity, or less in a position that was in danger already. */
  weight: number;
  grade: Grade;
  excused: 'top_out' | 'aftermath' | null;
  reachable: boolean;
  after_gap: boolean;
  kind: Kind | null;
  habit: string | null;
  reason: string | null;
  /** The next piece's cells, once the best move has locked and its lines are gone. */
  follow_up: Cells | null;
  played_follow_up: Cells | null;
  alternatives: { cells: Cells; loss: number }[];
}

export type LimitSource = 'flags' | 'record' | 'default' | 'paths';

export interface Limits {
  rules: string;
  taps: string;
  taps_from: LimitSource;
  reaction: number;
  reaction_from: LimitSource;
  guess: boolean;
  text: string;
  /** The settings that ask for the same. */
  flags: Settings;
}

/** A game without its moves. */
export interface GameFigures {
  file: string;
  source: string;
  player: number;
  game: number;
  accuracy: number | null;
  limits: Limits;
  pieces: number;
  lines: number;
  points: number;
  tetris_rate: number;
  burns: number;
  droughts: number;
  longest_drought: number;
  gaps: number;
  excused: number;
  grades: Record<Grade, number>;
  kinds: Record<Kind, number>;
  notes: string[];
  worst: number[];
}

export interface GameReview extends GameFigures {
  moves: MoveReview[];
}

export interface Band {
  label: string;
  moves: number;
  accuracy: number | null;
}

/** Indices into the games that were summed up, and into that game's moves. */
export interface Place {
  game: number;
  move?: number;
}

export interface Habit {
  id: string;
  text: string;
  advice: string;
  count: number;
  /** The accuracy that it took away. */
  cost: number;
  examples: Required<Place>[];
}

export interface Summary {
  games: number;
  moves: number;
  accuracy: number | null;
  by_level: Band[];
  by_height: Band[];
  kinds: Record<Kind, { count: number; cost: number }>;
  habits: Habit[];
  trend: { accuracies: (number | null)[]; direction: string | null; text: string };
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

/** As `review --json` prints it. */
export interface Review extends Heading {
  summary: Summary;
  games: GameReview[];
}

export interface Drill {
  id: string;
  move: number;
  /** The position, as `rate` takes it. */
  flags: Settings;
  played: Cells;
  kind: Kind;
  habit: string;
  reason: string;
}

export interface DrillProgress {
  step: number;
  /** In seconds since 1970. */
  due: number;
  tries: number;
  misses: number;
}

export interface Verdicts extends Thought {
  moves: { cells: Cells; rating: number; loss: number; grade: Grade; reliable: boolean }[];
  played?: MoveReview;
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

export interface CoachCalls {
  /** Of the file in the bytes. */
  review: [{ name: string; settings: Settings }, JudgedFile];
  /** Checks a GameReview that comes from outside, in the bytes. */
  restore: [Nothing, JudgedGame];
  /** Adds the GameReview in the bytes to the engine's summary, and if `whole`, to its report. */
  collect: [{ whole: boolean }, Nothing];
  summary: [Nothing, Summary];
  /** As HTML if there is a script, and else as JSON. */
  report: [{ heading: Heading; script?: string; style?: string }, WithBytes];
  rate: [{ settings: Settings }, Verdicts];
  /** From any form that `move` takes: `board` as 200 characters 0 or 1, and whatever else a link holds. */
  readPosition: [{ text: string }, Settings];
  /** The settings of a game that plays on from a position. */
  startOf: [{ settings: Settings }, Settings];
  answerDrill: [{ settings: Settings }, { passed: boolean; move: MoveReview }];
  afterAnswer: [{ progress: Partial<DrillProgress>; passed: boolean; now: number }, DrillProgress];
  /** `due` holds indices, in the order to do them; `progress` comes back checked and whole. */
  schedule: [{ progress: unknown[]; now: number }, { due: number[]; learnt: boolean[]; progress: DrillProgress[] }];
}
