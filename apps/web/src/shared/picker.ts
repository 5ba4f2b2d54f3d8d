import { signal } from '@preact/signals';

import { type Cell, COLUMNS, columnsOf, middleOf, parseCells, ROWS, SPAWNS } from './cells';
import type { Cells } from './engine/protocol';

interface Spot {
  cells: Cells;
  shape: Cells;
  row: number;
  column: number;
}

/** The cells, moved into the corner and sorted, so that it is the same wherever the piece lies. */
function shapeOf(cells: Cell[]): Cells {
  const [top, left] = [Math.min(...cells.map(([row]) => row)), Math.min(...cells.map(([, column]) => column))];
  return cells
    .map(([row, column]) => `${row - top}:${column - left}`)
    .sort()
    .join(' ');
}

/** Lets a person choose among a piece's places, with no clock: by pointing, or by shifting and turning. */
export class Picker {
  private readonly spots: Spot[];
  private readonly spot = signal<Spot | undefined>(undefined);

  /** The piece begins under its spawn, whatever the order of `places`, so that the start gives nothing away. */
  constructor(piece: string, places: Cells[]) {
    this.spots = [...places].sort().map((cells) => {
      const [row, column] = middleOf(cells);
      return { cells, shape: shapeOf(parseCells(cells)), row, column };
    });
    const offCentre = ({ row, column }: Spot) => Math.abs(column - COLUMNS / 2 - 0.4) + row / 100;
    this.pick(this.spots, (spot) => (spot.shape === SPAWNS[piece] ? 0 : COLUMNS) + offCentre(spot));
  }

  /** A component that reads it follows it. */
  get cells(): Cells | undefined {
    return this.spot.value?.cells;
  }

  /** The place, in words. */
  get status(): string {
    const canLower = this.alike().filter((spot) => spot.column === this.spot.value?.column).length > 1;
    return this.cells ? `In ${columnsOf(this.cells)}${canLower ? '; Down tries another height' : ''}.` : '';
  }

  pointAt([row, column]: Cell): void {
    this.pick(this.alike(), (spot) => Math.abs(spot.column - column) + Math.abs(spot.row - row) / 8);
  }

  shift(side: -1 | 1): void {
    const { row = 0, column = 0 } = this.spot.value ?? {};
    const beyond = this.alike().filter((spot) => Math.sign(spot.column - column) === side);
    this.pick(beyond, (spot) => Math.abs(spot.column - column) + Math.abs(spot.row - row) / 100);
  }

  /** To the next lower place in the same columns, as after a tuck; from the lowest, to the highest. */
  lower(): void {
    const { row = 0, column } = this.spot.value ?? {};
    const others = this.alike().filter((spot) => spot.column === column);
    this.pick(others, (spot) => spot.row + (spot.row > row ? 0 : ROWS));
  }

  /** 1 is clockwise. It goes on past an orientation that has no place. */
  turn(way: -1 | 1): void {
    const from = this.spot.value;
    if (!from) return;
    let { shape } = from;
    do shape = shapeOf(parseCells(shape).map(([down, across]) => [way * across, -way * down]));
    while (this.alike(shape).length === 0);
    // Between two equally near places, a turn and its undoing choose opposite sides, so the piece does not wander.
    const column = from.column - (shape < from.shape ? 0.1 : -0.1);
    this.pick(this.alike(shape), (spot) => Math.abs(spot.column - column) + Math.abs(spot.row - from.row) / 100);
  }

  private alike(shape = this.spot.peek()?.shape): Spot[] {
    return this.spots.filter((spot) => spot.shape === shape);
  }

  private pick(spots: Spot[], cost: (spot: Spot) => number): void {
    const [spot] = [...spots].sort((left, right) => cost(left) - cost(right));
    if (spot) this.spot.value = spot;
  }
}
