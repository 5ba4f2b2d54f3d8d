// Made by `scripts/web types`, from the C++. Do not edit it.
import type { Cells, NetworkView, Settings, Term } from './protocol';

export type Grade = keyof GameFigures['grades'];
export type Kind = keyof GameFigures['kinds'];
export type Unit = 'points' | 'rating';
export type GameReview = GameFigures & { moves: MoveReview[] };

export interface Band {
  from: number;
  to: number;
  label: string;
  moves: number;
  accuracy: number;
}

export interface Drill {
  id: string;
  move: number;
  flags: Settings;
  played: string;
  best: string;
  kind: Kind;
  habit: string;
  reason: string;
  severity: number;
  weight: number;
  pieces: string;
  spare: boolean;
}

export interface DrillProgress {
  step: number;
  due: number;
  tries: number;
  misses: number;
}

export interface Forecast {
  score_p10: number;
  score_p50: number;
  score_p90: number;
  goal: number;
  topout_soon: number;
}

export interface GameFigures {
  source: string;
  player: number;
  game: number;
  file: string;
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
  total_loss: number;
  mean_loss: number;
  mean_severity: number;
  grades: { best: number; good: number; inaccuracy: number; mistake: number; blunder: number };
  kinds: { misdrop: number; adjustment: number; burn: number; stacking: number; lost_charge: number };
  excused: number;
  screen_score: number | null;
  soft_drop_points: number | null;
  notes: string[];
  worst: number[];
  unit: Unit;
  agreement: number | null;
  strength: number | null;
  strength_ci95: number | null;
  hands: Hands | null;
  ending: { kind: string; move: number | null; no_return: number | null; text: string };
  statistics: {
    clip: boolean;
    transition_score: number | null;
    pace: number | null;
    phases: { label: string; lines: number; points: number; tetris_rate: number; pace: number | null }[];
  };
  fields: number;
  rival: { player: number; game: number } | null;
}

export interface Generation {
  generations: number;
  pieces: number;
  train_height: number;
  best_lines: number;
  median_lines: number;
  weights: Record<string, number>;
  file: string;
}

export interface Habit {
  id: string;
  text: string;
  advice: string;
  count: number;
  cost: number;
  points: number | null;
  usual_points: number | null;
  examples: { game: number; move: number }[];
}

export interface Hands {
  das: boolean;
  tap_hz: number | null;
  left_hz: number | null;
  right_hz: number | null;
  spread_hz: number | null;
  charge_kept: number | null;
  misdrops: number | null;
  judgement: number | null;
  moves: number | null;
  text: string;
}

export interface Limits {
  rules: string;
  region: string;
  misdrops: number;
  misdrops_from: string;
  goal: number | null;
  taps: string;
  taps_from: string;
  reaction: number;
  reaction_from: string;
  text: string;
  guess: boolean;
  killscreen: number | null;
  tucks: number;
  delay: number;
  flags: Settings;
}

export interface Match {
  games: number[];
  winner: number | null;
  text: string;
  turning_points: { game: number; move: number; swing: number }[];
  win_chance: Standing[];
}

export interface MoveReview {
  piece: string;
  next: string | null;
  level: number | null;
  lines: number | null;
  score: number | null;
  frame: number;
  board: string;
  cells: Cells;
  best: Cells;
  loss: number;
  severity: number;
  weight: number;
  grade: Grade;
  reachable: boolean;
  after_gap: boolean;
  seconds: number | null;
  charge: number;
  accuracy: number | null;
  excused: string | null;
  reason: string | null;
  kind: Kind | null;
  habit: string | null;
  follow_up: Cells | null;
  played_follow_up: Cells | null;
  loss_without_next: number | null;
  cause: string | null;
  meant: Cells | null;
  highlight: string | null;
  path: PathPoint[];
  goal: number | null;
  forecast: Forecast | null;
  win_chance: number | null;
  alternatives: { cells: Cells; loss: number }[];
}

export interface PathPoint {
  cells: Cells;
  seconds: number;
}

export interface PlayerSummary {
  name: string;
  indices: number[];
  strength: number | null;
  strength_ci95: number | null;
  hands: Hands | null;
  games: number;
  moves: number;
  accuracy: number | null;
  by_level: Band[];
  by_height: Band[];
  kinds: Record<Kind, { count: number; cost: number }>;
  habits: Habit[];
  trend: { accuracies: (number | null)[]; change: number | null; direction: string | null; text: string };
}

export interface Standing {
  seconds: number;
  chance: number | null;
  lead: number;
  pace: (number | null)[];
}

export interface Summary {
  games: number;
  moves: number;
  accuracy: number | null;
  by_level: Band[];
  by_height: Band[];
  kinds: Record<Kind, { count: number; cost: number }>;
  habits: Habit[];
  trend: { accuracies: (number | null)[]; change: number | null; direction: string | null; text: string };
  players: PlayerSummary[];
}

export interface Verdicts {
  player: string;
  board: string;
  piece: string;
  next: string | null;
  level: number;
  lines: number;
  score: number;
  moves: { cells: Cells; rating: number; loss: number; grade: Grade; reliable: boolean }[];
  forecast: Forecast | null;
  inPoints: boolean;
  places: Cells[];
  played?: MoveReview;
  terms?: Term[];
  network?: NetworkView;
}
