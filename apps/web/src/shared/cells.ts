// Where cells lie in a field. Rows count from the top, and columns from the left, both from 0.
import type { Cells } from './engine/protocol';

export const COLUMNS = 10;
export const ROWS = 20;
export const EMPTY_BOARD = '0'.repeat(ROWS * COLUMNS);

export type Cell = [row: number, column: number];

/** As they appear, within two rows and four columns. */
export const SPAWNS: Record<string, Cells> = {
  T: '0:0 0:1 0:2 1:1',
  J: '0:0 0:1 0:2 1:2',
  Z: '0:0 0:1 1:1 1:2',
  O: '0:0 0:1 1:0 1:1',
  S: '0:1 0:2 1:0 1:1',
  L: '0:0 0:1 0:2 1:0',
  I: '0:0 0:1 0:2 0:3',
};

export const parseCells = (cells: Cells): Cell[] =>
  cells === '' ? [] : cells.split(' ').map((cell) => cell.split(':').map(Number) as Cell);

export const formatCells = (cells: Cell[]): Cells => cells.map((cell) => cell.join(':')).join(' ');

export const lowered = (cells: Cells, rows: number): Cells =>
  formatCells(parseCells(cells).map(([row, column]) => [row + rows, column]));

/** The middle of the box round them, where a cell reaches from its number to the next. */
export function middleOf(cells: Cells): Cell {
  const middle = (axis: 0 | 1) => {
    const places = parseCells(cells).map((cell) => cell[axis]);
    return (Math.min(...places) + Math.max(...places) + 1) / 2;
  };
  return [middle(0), middle(1)];
}

/** Columns as players count them, from 1. */
export function columnsOf(cells: Cells): string {
  const columns = parseCells(cells).map(([, column]) => column + 1);
  const [left, right] = [Math.min(...columns), Math.max(...columns)];
  return left === right ? `column ${left}` : `columns ${left}–${right}`;
}

/** The rows that a piece fills up. */
export function rowsFilledBy(cells: Cells, blocks: string): number[] {
  const rows = parseCells(cells).map(([row]) => row);
  const gapsIn = (row: number) => blocks.slice(row * COLUMNS, (row + 1) * COLUMNS).split('0').length - 1;
  return [...new Set(rows)].filter((row) => row >= 0 && gapsIn(row) === rows.filter((each) => each === row).length);
}

/** Where the next piece's cells lie on the board as it was before `first` cleared any line. */
export function beforeClears(cells: Cells, blocks: string, first: Cells): Cells {
  const full = rowsFilledBy(first, blocks);
  const kept = [...Array(ROWS).keys()].filter((row) => !full.includes(row));
  return formatCells(parseCells(cells).map(([row, column]) => [kept[row - full.length] ?? row - full.length, column]));
}

/** The part of the field that a picture shows. */
export interface Crop {
  top: number;
  left: number;
  rows: number;
  columns: number;
}

export const WHOLE_FIELD: Crop = { top: 0, left: 0, rows: ROWS, columns: COLUMNS };

/** The full width, from the highest block of the stack or of the pieces down, and at least `rows` rows. */
export function cropTo(blocks: string, pieces: Cells[], rows: number): Crop {
  const firstBlock = blocks.search(/[^0]/);
  const pieceRows = pieces.flatMap(parseCells).map(([row]) => row);
  const highest = Math.min(firstBlock < 0 ? ROWS : Math.floor(firstBlock / COLUMNS), ...pieceRows);
  const top = Math.max(Math.min(highest - 1, ROWS - rows), 0);
  return { top, left: 0, rows: ROWS - top, columns: COLUMNS };
}

/** So many rows round a piece. */
export function cropAround(cells: Cells, rows: number): Crop {
  const top = Math.min(Math.max(Math.round(middleOf(cells)[0] - rows / 2), 0), ROWS - rows);
  return { top, left: 0, rows, columns: COLUMNS };
}
