// A position is the settings of `move`: board, piece, next, level, lines and the limits.
import type { Entry } from './judging';
import type { Settings } from './protocol';
import type { Limits, MoveReview } from './results';

/** The settings under which a move gets the grade that it has in its review. */
export function positionOf(move: MoveReview, limits: Limits): Settings {
  const { board, piece, next, level, lines, score, goal, charge } = move;
  const holds = limits.taps.startsWith('das');
  const known = Object.entries({ board, piece, next, level, lines, score, goal, charge: holds ? charge : null });
  const given = known.filter(([, value]) => value !== null).map(([name, value]) => [name, String(value)] as const);
  return { ...limits.flags, ...Object.fromEntries(given) };
}

/** What the user had asked for when a game was judged. */
export function settingsOf({ judge, figures: { limits } }: Entry): Settings {
  return {
    player: judge,
    taps: limits.taps_from === 'flags' ? limits.taps : '',
    reaction: limits.reaction_from === 'flags' ? String(limits.reaction) : '',
    goal: String(limits.goal ?? ''),
  };
}
