// A field, drawn on a canvas.
import { type Cell, COLUMNS, type Crop, middleOf, parseCells, WHOLE_FIELD } from '../cells';
import type { Cells } from '../engine/protocol';

export interface Mark {
  cells: Cells;
  /** Any CSS colour, or one of the page's own, such as `var(--best)`. */
  colour: string;
  /** Solid blocks if absent. An outline goes round all the cells, a ghost is faint, and a flag rings each cell. */
  look?: 'outline' | 'dashed' | 'ghost' | 'flag';
}

export interface Picture {
  /** One digit a cell, row by row. 0 is empty, and n is drawn in colours[n - 1]. */
  blocks: string;
  colours?: string[];
  marks?: Mark[];
  /** A line through the places where a piece was on its way down. */
  trail?: { places: Cells[]; colour: string };
  /** Rows from the top that are not part of the game. */
  closedRows?: number;
  crop?: Crop;
}

type Pen = CanvasRenderingContext2D;

/** A canvas knows no `var()`. */
export function paletteOf(element: Element = document.body): (colour: string) => string {
  const style = getComputedStyle(element);
  return (colour) => (colour.startsWith('var(') ? style.getPropertyValue(colour.slice(4, -1)).trim() : colour);
}

function drawBlock(pen: Pen, [row, column]: Cell, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(column + 0.04, row + 0.04, 0.92, 0.92, 0.14);
  pen.fill();
  pen.fillStyle = '#ffffff2e';
  pen.fillRect(column + 0.16, row + 0.14, 0.68, 0.09);
  pen.fillStyle = '#00000024';
  pen.fillRect(column + 0.08, row + 0.78, 0.84, 0.16);
}

/** Along each side that has no other of the cells beside it. */
function drawContour(pen: Pen, cells: Cell[]): void {
  const has = (row: number, column: number) => cells.some((cell) => cell[0] === row && cell[1] === column);
  const line = (x: number, y: number, across: number, down: number) => {
    pen.moveTo(x, y);
    pen.lineTo(x + across, y + down);
  };
  pen.beginPath();
  for (const [row, column] of cells) {
    if (!has(row - 1, column)) line(column, row, 1, 0);
    if (!has(row + 1, column)) line(column, row + 1, 1, 0);
    if (!has(row, column - 1)) line(column, row, 0, 1);
    if (!has(row, column + 1)) line(column + 1, row, 0, 1);
  }
  pen.stroke();
}

function drawMark(pen: Pen, cells: Cell[], colour: string, look: Mark['look']): void {
  pen.save();
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = look === 'dashed' ? 0.06 : 0.1;
  if (look === 'outline' || look === 'dashed') {
    pen.lineCap = 'round';
    if (look === 'dashed') pen.setLineDash([0.125, 0.25, 0.25, 0.25, 0.125, 0]);
    drawContour(pen, cells);
  } else if (look === 'flag') {
    for (const [row, column] of cells) {
      pen.beginPath();
      pen.arc(column + 0.5, row + 0.5, 0.24, 0, 2 * Math.PI);
      pen.stroke();
    }
  } else {
    pen.globalAlpha = look === 'ghost' ? 0.22 : 1;
    for (const cell of cells) drawBlock(pen, cell, colour);
  }
  pen.restore();
}

/** Within an outline. It goes under all blocks, so that it does not change their colour. */
function drawTint(pen: Pen, cells: Cell[], colour: string): void {
  pen.globalAlpha = 0.2;
  pen.fillStyle = colour;
  for (const [row, column] of cells) pen.fillRect(column, row, 1, 1);
  pen.globalAlpha = 1;
}

function drawTrail(pen: Pen, places: Cells[], colour: string): void {
  const points = places.map(middleOf);
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 0.07;
  pen.lineJoin = 'round';
  pen.beginPath();
  for (const [row, column] of points) pen.lineTo(column, row);
  pen.stroke();
  for (const [row, column] of points) {
    pen.beginPath();
    pen.arc(column, row, 0.13, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** From the pen's origin, with `cell` pixels to a cell. */
export function paint(pen: Pen, picture: Picture, cell: number, palette = paletteOf()): void {
  const { blocks, colours = [], marks = [], trail, closedRows = 0, crop = WHOLE_FIELD } = picture;
  const [stack, grid] = [palette('var(--stack)'), palette('var(--grid)')];
  pen.save();
  pen.transform(cell, 0, 0, cell, -crop.left * cell, -crop.top * cell);
  pen.beginPath();
  pen.rect(crop.left, crop.top, crop.columns, crop.rows);
  pen.clip();
  pen.fillStyle = palette('var(--well)');
  pen.fill();
  for (let index = Math.max(Math.floor(crop.top), 0) * COLUMNS; index < blocks.length; index++) {
    const [row, column, kind] = [Math.floor(index / COLUMNS), index % COLUMNS, Number(blocks[index])];
    if (kind > 0) {
      drawBlock(pen, [row, column], colours[kind - 1] ?? stack);
    } else {
      pen.fillStyle = grid;
      pen.fillRect(column + 0.45, row + 0.45, 0.1, 0.1);
    }
  }
  pen.fillStyle = grid;
  pen.fillRect(0, 0, COLUMNS, closedRows);
  for (const { cells, colour, look } of marks)
    if (look === 'outline') drawTint(pen, parseCells(cells), palette(colour));
  if (trail) drawTrail(pen, trail.places, palette(trail.colour));
  for (const { cells, colour, look } of marks) drawMark(pen, parseCells(cells), palette(colour), look);
  pen.restore();
}
