import type { ComponentType } from 'preact';

import type { TriedMove } from '../shared/engine/coach_protocol';
import type { Settings } from '../shared/engine/protocol';
import type { MoveReview, PathPoint, Verdicts } from '../shared/engine/results';

/** What the page lends to a review, and the saved report lacks. A `game` is an index into the review's games. */
export interface Tools {
  rate: (position: Settings, signal: AbortSignal, most: number) => Promise<Verdicts>;
  tryMove: (position: Settings) => Promise<TriedMove>;
  /** The way down of each of the game's pieces. */
  pathsOf: (game: number) => Promise<PathPoint[][]>;
  /** Empty while nobody has said. */
  nameOf: (game: number) => string;
  isOwn: (game: number) => boolean;
  /** Whether its mistakes are among the drills. */
  hasDrills: (game: number) => boolean;
  /** Whose games these are, and what else is to be said of where they came from. */
  Origin: ComponentType<{ games: number[] }>;
  Video: ComponentType<{ game: number; seconds: () => number }>;
  PositionButtons: ComponentType<{ position: Settings; move?: MoveReview }>;
  Options: ComponentType;
}
