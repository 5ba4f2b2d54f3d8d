import type { Cells } from '../shared/engine/protocol';
import type { MoveReview, Unit } from '../shared/engine/results';
import { BoardView, COLUMNS, columnsOf, cropTo, type Mark, parseCells, ROWS } from './board';
import { el } from './dom';
import { badgeOf, colourOf, costText, GRADES, kindOf } from './grades';

const FOLLOW_UP_COLOUR = '#e8ecf4';

/** Where a follow-up lies on the board as it was before `first` cleared any line. */
function beforeClears(followUp: Cells, blocks: string, first: Cells): Cells {
  const placed = parseCells(first);
  const isFull = (row: number) =>
    blocks.slice(row * COLUMNS, (row + 1) * COLUMNS).replaceAll('0', '').length +
      placed.filter((cell) => cell[0] === row).length ===
    COLUMNS;
  const kept = [...Array(ROWS).keys()].filter((row) => !isFull(row));
  const cleared = ROWS - kept.length;
  return parseCells(followUp)
    .map(([row, column]) => `${kept[row - cleared] ?? row - cleared}:${column}`)
    .join(' ');
}

/** The next piece's place after `first`, in outline. */
export function followUpMarks(followUp: Cells | null, blocks: string, first: Cells): Mark[] {
  return followUp ? [{ cells: beforeClears(followUp, blocks, first), colour: FOLLOW_UP_COLOUR, outline: true }] : [];
}

/** The columns' numbers, which the reasons refer to. */
export function ruler(): HTMLElement {
  const numbers = Array.from({ length: COLUMNS }, (_, column) => el('span', {}, String(column + 1)));
  return el('span', { class: 'ruler', 'aria-hidden': 'true' }, ...numbers);
}

/** A small picture of one move, from the top of the stack down. */
export function thumbnail(blocks: string, mark: Mark, crop = cropTo(blocks, [mark.cells], 6)): HTMLElement {
  const board = new BoardView(columnsOf(mark.cells), crop);
  board.draw({ blocks, marks: [mark] });
  return board.canvas;
}

/** The move that was played and the best one, side by side, each with the next piece's place in outline. */
export class BoardPair {
  readonly element: HTMLElement;
  private readonly boards = [new BoardView(''), new BoardView('')] as const;

  constructor(played = 'played') {
    const [left, right] = this.boards.map(({ canvas }) => canvas);
    this.element = el(
      'span',
      { class: 'pair' },
      el('span', {}, left, ruler(), played),
      el('span', {}, right, ruler(), 'best'),
    );
  }

  show(move: MoveReview, rows: number): this {
    const sides = [
      { cells: move.cells, colour: colourOf(move), then: move.played_follow_up },
      { cells: move.best, colour: GRADES.best.colour, then: move.follow_up },
    ].map(({ cells, colour, then }): Mark[] => [{ cells, colour }, ...followUpMarks(then, move.board, cells)]);
    const pieces = sides.flat().map(({ cells }) => cells);
    this.boards.forEach((board, side) => {
      const marks = sides[side] ?? [];
      board.setCrop(cropTo(move.board, pieces, rows));
      board.draw({ blocks: move.board, marks });
      const places = marks.map(({ cells }) => columnsOf(cells));
      board.canvas.ariaLabel = `${move.piece} in ${places.join(`, then ${move.next ?? ''} in `)}`;
    });
    return this;
  }
}

/** The grade, the kind and the cost, on one line. */
export function verdictOf(move: MoveReview, unit: Unit): HTMLElement {
  const cost = el('span', { class: 'quiet' }, costText(move, unit));
  return el('p', { class: 'verdict' }, badgeOf(move), kindOf(move), cost);
}

function plainReason({ grade, reachable }: MoveReview): string {
  const verdict = grade === 'best' ? 'Nothing was clearly better.' : 'A sound move, if not quite the best.';
  return reachable ? verdict : `${verdict} It was beyond the limits that the game is judged by.`;
}

export const reasonOf = (move: MoveReview): HTMLElement => el('p', { class: 'why' }, move.reason ?? plainReason(move));

/** Why, what follows, and what else would have done. */
export function lessonOf(move: MoveReview): HTMLElement[] {
  const parts = [reasonOf(move)];
  if (move.follow_up) {
    const then = `the ${move.next ?? 'next piece'} goes in ${columnsOf(move.follow_up)}`;
    parts.push(el('p', { class: 'quiet follow-up' }, `After the best move, ${then}, outlined in white.`));
  }
  if (move.alternatives.length === 0) return parts;
  const pieces = move.alternatives.map(({ cells }) => cells);
  const crop = cropTo(move.board, pieces, 6);
  const others = pieces.map((cells) =>
    el('li', {}, thumbnail(move.board, { cells, colour: GRADES.good.colour }, crop), columnsOf(cells)),
  );
  return [...parts, el('h3', {}, 'Also good'), el('ol', { class: 'alternatives' }, ...others)];
}
