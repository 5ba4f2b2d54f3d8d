// The coach's words and colours.
import type { GameFigures, Grade, Kind, Limits, MoveReview, Unit } from './engine/results';
import { whole } from './words';

// Each grade has a sign and a name, so that colour is never all that tells it.
export const SIGNS: Record<Grade | 'ungraded', string> = {
  best: '★',
  good: '✓',
  inaccuracy: '?!',
  mistake: '?',
  blunder: '??',
  ungraded: '–',
};

export const GRADES: Grade[] = ['best', 'good', 'inaccuracy', 'mistake', 'blunder'];

export const KINDS: Record<Kind, string> = {
  misdrop: 'misdrop',
  adjustment: 'missed adjustment',
  burn: 'burn',
  stacking: 'stacking',
  lost_charge: 'lost charge',
};

// A loss of this many tetrises is mostly the risk of topping out.
const FATAL_SEVERITY = 10;

type Graded = Pick<MoveReview, 'grade' | 'excused'>;

export const gradeOf = ({ grade, excused }: Graded): Grade | 'ungraded' => (excused ? 'ungraded' : grade);

export const isFlagged = (move: Graded): boolean => ['inaccuracy', 'mistake', 'blunder'].includes(gradeOf(move));

export const colourOf = (move: Graded): string => `var(--${gradeOf(move)})`;

export const lossText = (loss: number, unit: Unit): string => (unit === 'points' ? whole(loss) : loss.toFixed(2));

/** In tetrises, which mean the same at every level. Empty for a move that cost nothing to speak of. */
export function costText({ grade, loss, severity, weight }: MoveReview, unit: Unit): string {
  if (grade === 'best') return '';
  if (unit === 'rating') return `${lossText(loss, unit)} lower on this judge's scale`;
  if (weight < severity / 2) return grade === 'good' ? '' : 'added to the danger';
  if (severity >= FATAL_SEVERITY) return 'put the game at risk';
  return severity < 1 ? `cost ${Math.floor(100 * severity)}% of a tetris` : `cost ${severity.toFixed(1)} tetrises`;
}

export function reasonText({ grade, reachable, reason }: MoveReview): string {
  const verdict = grade === 'best' ? 'Nothing was clearly better.' : 'A sound move, if not quite the best.';
  return reason ?? (reachable ? verdict : `${verdict} It took faster hands than the rest of the game shows.`);
}

export function handsText({ rules, taps }: Pick<Limits, 'rules' | 'taps'>): string {
  if (rules !== 'nes') return 'No gravity';
  return taps.startsWith('das') ? 'DAS' : `${taps} Hz`;
}

/** The file, and the player and the game wherever `among` has another of that file. */
export function titleOf(game: GameFigures, among: GameFigures[]): string {
  const twins = among.filter(({ file }) => file === game.file);
  const varies = (key: 'source' | 'player' | 'game') => twins.some((twin) => twin[key] !== game[key]);
  const parts = [
    game.file,
    varies('source') && game.source,
    (game.player > 1 || varies('player')) && `player ${game.player}`,
    (game.game > 1 || varies('game')) && `game ${game.game}`,
  ];
  return parts.filter(Boolean).join(', ');
}
