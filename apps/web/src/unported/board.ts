import type { Cells } from '../shared/engine/protocol';
import { el } from './dom';

export const COLUMNS = 10;
export const ROWS = 20;
const STACK_COLOUR = '#46527a';
export const BEST_COLOUR = '#3ddcb0';

const BACKGROUND = '#070a14';
const GRID = '#1b2340';

export interface Mark {
  cells: Cells;
  colour: string;
  outline?: boolean;
}

export interface Picture {
  /** One digit a cell, row by row. 0 is empty, and n is drawn in colours[n - 1]. */
  blocks: string;
  colours?: string[];
  marks?: Mark[];
  /** Rows from the top that are not part of the game. */
  closedRows?: number;
}

export function parseCells(cells: Cells): [row: number, column: number][] {
  return cells.split(' ').map((cell) => cell.split(':').map(Number) as [number, number]);
}

/** Columns as players count them, from 1. */
export function columnsOf(cells: Cells): string {
  const columns = parseCells(cells).map(([, column]) => column + 1);
  const [left, right] = [Math.min(...columns), Math.max(...columns)];
  return left === right ? `column ${left}` : `columns ${left}–${right}`;
}

/** The part of the field that a view shows. */
export interface Crop {
  top: number;
  left: number;
  rows: number;
  columns: number;
}

/** The full width, from the highest block of the stack or of the pieces down, and at least `rows` rows. */
export function cropTo(blocks: string, pieces: Cells[], rows: number): Crop {
  const firstBlock = blocks.search(/[^0]/);
  const pieceRows = pieces.flatMap(parseCells).map(([row]) => row);
  const highest = Math.min(firstBlock < 0 ? ROWS : Math.floor(firstBlock / COLUMNS), ...pieceRows);
  const top = Math.max(Math.min(highest - 1, ROWS - rows), 0);
  return { top, left: 0, rows: ROWS - top, columns: COLUMNS };
}

/** A field on a canvas, with a whole number of device pixels to a cell so that it stays sharp. */
export class BoardView {
  readonly canvas: HTMLCanvasElement;
  private picture: Picture = { blocks: '' };
  private cell = 0;

  constructor(
    label: string,
    private crop: Crop = { top: 0, left: 0, rows: ROWS, columns: COLUMNS },
  ) {
    this.canvas = el('canvas', { class: 'board', role: 'img', 'aria-label': label });
    this.setCrop(crop);
    new ResizeObserver(([entry]) => {
      this.cell = Math.ceil(((entry?.contentRect.width ?? 0) * devicePixelRatio) / this.crop.columns);
      this.paint();
    }).observe(this.canvas);
  }

  setCrop(crop: Crop): void {
    if (crop.rows !== this.crop.rows) this.picture = { blocks: '' };
    this.crop = crop;
    this.canvas.style.aspectRatio = `${crop.columns} / ${crop.rows}`;
  }

  draw(picture: Picture): void {
    if (JSON.stringify(picture) === JSON.stringify(this.picture)) return;
    this.picture = picture;
    this.paint();
  }

  private paint(): void {
    const { canvas, cell, crop } = this;
    const { blocks, colours = [], marks = [], closedRows = 0 } = this.picture;
    const context = canvas.getContext('2d', { alpha: false });
    if (!context || cell === 0) return;
    if (canvas.width !== crop.columns * cell) canvas.width = crop.columns * cell;
    if (canvas.height !== crop.rows * cell) canvas.height = crop.rows * cell;
    context.setTransform(cell, 0, 0, cell, -crop.left * cell, -crop.top * cell);
    context.fillStyle = BACKGROUND;
    context.fillRect(crop.left, crop.top, crop.columns, crop.rows);
    for (let index = 0; index < blocks.length; index++) {
      const [row, column, kind] = [Math.floor(index / COLUMNS), index % COLUMNS, Number(blocks[index])];
      if (kind > 0) {
        drawBlock(context, row, column, colours[kind - 1] ?? STACK_COLOUR);
      } else {
        context.fillStyle = GRID;
        context.fillRect(column + 0.45, row + 0.45, 0.1, 0.1);
      }
    }
    context.fillStyle = GRID;
    context.fillRect(0, 0, COLUMNS, closedRows);
    for (const { cells, colour, outline } of marks) {
      for (const [row, column] of parseCells(cells)) (outline ? drawOutline : drawBlock)(context, row, column, colour);
    }
  }
}

function drawBlock(context: CanvasRenderingContext2D, row: number, column: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(column + 0.04, row + 0.04, 0.92, 0.92, 0.16);
  context.fill();
  context.fillStyle = '#ffffff38';
  context.fillRect(column + 0.18, row + 0.16, 0.64, 0.1);
  context.fillStyle = '#00000026';
  context.fillRect(column + 0.1, row + 0.76, 0.8, 0.18);
}

function drawOutline(context: CanvasRenderingContext2D, row: number, column: number, colour: string): void {
  context.strokeStyle = colour;
  context.lineWidth = 0.08;
  context.beginPath();
  context.roundRect(column + 0.1, row + 0.1, 0.8, 0.8, 0.14);
  context.stroke();
}
