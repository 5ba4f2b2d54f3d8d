// A position is the settings of `move`: board, piece, next, level, lines and the limits.
import type { Cells, Settings } from '../protocol';
import type { Limits, MoveReview } from './protocol';

/** Starts a person's game from a position. What `onFirstMove` makes of the first piece is shown by the field. */
export type PlayOn = (position: Settings, onFirstMove?: (cells: Cells) => Promise<Node>) => Promise<void>;

/** The settings under which a move gets the grade that it has in its review. */
export function positionOf(move: MoveReview, limits: Limits): Settings {
  const { board, piece, next, level, lines, charge } = move;
  const score = limits.flags.goal ? (move.score ?? null) : null;
  const holds = limits.taps.startsWith('das');
  const known = Object.entries({ board, piece, next, level, lines, score, charge: holds ? charge : null });
  const given = known.filter(([, value]) => value !== null).map(([name, value]) => [name, String(value)] as const);
  return { ...limits.flags, ...Object.fromEntries(given) };
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
