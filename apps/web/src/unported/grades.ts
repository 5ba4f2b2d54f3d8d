// The coach's words and colours.
import type { GameFigures, Grade, Kind, Limits, MoveReview, Unit } from '../shared/engine/results';
import { whole } from '../shared/words';
import { el } from './dom';

// Each grade has a sign and a name, so that colour is never all that tells it.
export const GRADES: Record<Grade, { sign: string; colour: string }> = {
  best: { sign: '★', colour: '#3ddcb0' },
  good: { sign: '✓', colour: '#8fa8ff' },
  inaccuracy: { sign: '?!', colour: '#f7d560' },
  mistake: { sign: '?', colour: '#ff9d57' },
  blunder: { sign: '??', colour: '#ff6b8b' },
};
const UNGRADED = { sign: '–', colour: '#9aa6c9' };

export const KINDS: Record<Kind, string> = {
  misdrop: 'misdrop',
  adjustment: 'missed adjustment',
  burn: 'burn',
  stacking: 'stacking',
  lost_charge: 'lost charge',
};

// A loss of this many tetrises is mostly the risk of topping out.
const FATAL_SEVERITY = 10;

function labelled({ sign, colour }: typeof UNGRADED, text: string): HTMLElement {
  const element = el('span', { class: 'grade' }, el('b', { 'aria-hidden': 'true' }, sign), text);
  element.style.setProperty('--grade', colour);
  return element;
}

export const badge = (grade: Grade, suffix = ''): HTMLElement => labelled(GRADES[grade], grade + suffix);

export const badgeOf = (move: MoveReview): HTMLElement =>
  move.excused ? labelled(UNGRADED, 'not graded') : badge(move.grade);

export const colourOf = (move: MoveReview): string => (move.excused ? UNGRADED : GRADES[move.grade]).colour;

export const kindOf = ({ kind }: { kind: Kind | null }): HTMLElement | undefined =>
  kind ? el('span', { class: 'kind' }, KINDS[kind]) : undefined;

export const accuracyText = (fraction: number | null): string =>
  fraction === null ? '–' : `${(100 * fraction).toFixed(1)}%`;

export const lossText = (loss: number, unit: Unit): string => (unit === 'points' ? whole(loss) : loss.toFixed(2));

/** In tetrises, which mean the same at every level. Empty for a move that cost nothing to speak of. */
export function costText({ grade, loss, severity, weight }: MoveReview, unit: Unit): string {
  if (grade === 'best') return '';
  if (unit === 'rating') return `cost ${lossText(loss, unit)} in rating`;
  if (weight < severity / 2) return grade === 'good' ? '' : 'added to the danger';
  if (severity >= FATAL_SEVERITY) return 'put the game at risk';
  return severity < 1 ? `cost ${Math.floor(100 * severity)}% of a tetris` : `cost ${severity.toFixed(1)} tetrises`;
}

export function clockText(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const two = (part = 0) => String(part).padStart(2, '0');
  return `${hours ? `${hours}:${two(minutes)}` : String(minutes)}:${two(rest)}`;
}

export function handsText({ rules, taps }: Limits): string {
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
