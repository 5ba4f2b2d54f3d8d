// The calls of apps/web/engine/coach_calls.cpp.
import type { Cells, Settings, Thought } from '../protocol';

export type Grade = 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder';

export interface MoveReview {
  piece: string;
  next: string | null;
  level: number | null;
  lines: number | null;
  frame: number;
  board: string;
  cells: Cells;
  best: Cells;
  loss: number;
  grade: Grade;
  reachable: boolean;
  after_gap: boolean;
}

export interface GameReview {
  source: string;
  player: number;
  game: number;
  limits: { rules: string; taps: string; text: string };
  lines: number;
  points: number;
  tetris_rate: number;
  burns: number;
  droughts: number;
  longest_drought: number;
  gaps: number;
  total_loss: number;
  mean_loss: number;
  grades: Record<Grade, number>;
  worst: number[];
  moves: MoveReview[];
}

/** As `review --json` prints it. */
export interface Review {
  file: string;
  judge: string;
  unit: 'points' | 'rating';
  warnings: string[];
  games: GameReview[];
}

export interface CoachCalls {
  rate: [{ settings: Settings }, Thought];
  /** A Review, as the text that the command line prints. */
  review: [{ name: string; warnings: string[]; settings: Settings }, string];
  /** The latest review as HTML. */
  report: [{ script: string; style: string }, string];
}
