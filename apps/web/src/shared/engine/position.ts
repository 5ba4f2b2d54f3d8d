// A position is the settings of `move`: board, piece, next, level, lines and the limits.
import type { Limits, MoveReview } from './coach_protocol';
import type { Settings } from './protocol';

/** The settings under which a move gets the grade that it has in its review. */
export function positionOf(move: MoveReview, limits: Limits): Settings {
  const { board, piece, next, level, lines, charge } = move;
  const score = limits.flags.goal ? (move.score ?? null) : null;
  const holds = limits.taps.startsWith('das');
  const known = Object.entries({ board, piece, next, level, lines, score, charge: holds ? charge : null });
  const given = known.filter(([, value]) => value !== null).map(([name, value]) => [name, String(value)] as const);
  return { ...limits.flags, ...Object.fromEntries(given) };
}
