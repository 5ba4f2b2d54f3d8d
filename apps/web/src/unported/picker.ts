import type { Cells } from '../shared/engine/protocol';
import { BoardView, COLUMNS, columnsOf, type Mark, parseCells, ROWS } from './board';
import { el, setText } from './dom';

type Cell = [row: number, column: number];

const PIECE_COLOUR = '#e8ecf4';

/** As they spawn, within two rows and four columns. */
const SPAWNS: Record<string, Cells> = {
  T: '0:0 0:1 0:2 1:1',
  J: '0:0 0:1 0:2 1:2',
  Z: '0:0 0:1 1:1 1:2',
  O: '0:0 0:1 1:0 1:1',
  S: '0:1 0:2 1:0 1:1',
  L: '0:0 0:1 0:2 1:0',
  I: '0:0 0:1 0:2 0:3',
};

/** The cells, moved into the corner and sorted, so that it is the same wherever the piece lies. */
function shapeOf(cells: Cell[]): Cells {
  const [top, left] = [Math.min(...cells.map(([row]) => row)), Math.min(...cells.map(([, column]) => column))];
  return cells
    .map(([row, column]) => `${row - top}:${column - left}`)
    .sort()
    .join(' ');
}

function middleOf(cells: Cell[]): Cell {
  const middle = (axis: 0 | 1) => {
    const places = cells.map((cell) => cell[axis]);
    return (Math.min(...places) + Math.max(...places) + 1) / 2;
  };
  return [middle(0), middle(1)];
}

/** A piece as the preview shows it. */
export function previewOf(piece: string): HTMLElement {
  const cells = SPAWNS[piece] ?? '';
  const [row, column] = middleOf(parseCells(cells));
  const view = new BoardView(piece, { top: row - 1.5, left: column - 2.5, rows: 3, columns: 5 });
  view.draw({ blocks: '', marks: [{ cells, colour: PIECE_COLOUR }] });
  return view.canvas;
}

interface Spot {
  cells: Cells;
  shape: Cells;
  row: number;
  column: number;
}

/** Lets a person choose among a piece's places, with no clock: by pointing, or by shifting and turning. */
export class Picker {
  private readonly board = new BoardView('The position');
  readonly element = el('div', { class: 'field picker' }, this.board.canvas);

  private blocks = '';
  private spots: Spot[] = [];
  private spot: Spot | undefined;

  constructor(private readonly status: HTMLElement) {
    const { canvas } = this.board;
    const follow = ({ offsetX, offsetY, buttons }: PointerEvent) => {
      if (buttons === 0 || !this.spot) return;
      const [row, column] = [(ROWS * offsetY) / canvas.clientHeight, (COLUMNS * offsetX) / canvas.clientWidth];
      const distance = (spot: Spot) => Math.abs(spot.column - column) + Math.abs(spot.row - row) / 8;
      this.pick(this.alike(), distance);
    };
    canvas.addEventListener('pointerdown', follow);
    canvas.addEventListener('pointermove', follow);
  }

  get cells(): Cells | undefined {
    return this.spot?.cells;
  }

  /** The piece begins under its spawn, whatever the order of `places`, so that the start gives nothing away. */
  offer(blocks: string, piece: string, places: Cells[]): void {
    this.blocks = blocks;
    this.spot = undefined;
    this.spots = [...places].sort().map((cells) => {
      const [row, column] = middleOf(parseCells(cells));
      return { cells, shape: shapeOf(parseCells(cells)), row, column };
    });
    this.board.draw({ blocks });
    const offCentre = ({ row, column }: Spot) => Math.abs(column - COLUMNS / 2 - 0.4) + row / 100;
    this.pick(this.spots, (spot) => (spot.shape === SPAWNS[piece] ? 0 : COLUMNS) + offCentre(spot));
  }

  shift(side: -1 | 1): void {
    const { row = 0, column = 0 } = this.spot ?? {};
    const beyond = this.alike().filter((spot) => Math.sign(spot.column - column) === side);
    this.pick(beyond, (spot) => Math.abs(spot.column - column) + Math.abs(spot.row - row) / 100);
  }

  /** To the next lower place in the same columns, as after a tuck; from the lowest, to the highest. */
  lower(): void {
    const { row = 0, column } = this.spot ?? {};
    const others = this.alike().filter((spot) => spot.column === column);
    this.pick(others, (spot) => spot.row + (spot.row > row ? 0 : ROWS));
  }

  get canLower(): boolean {
    return this.alike().filter((spot) => spot.column === this.spot?.column).length > 1;
  }

  /** 1 is clockwise. It goes on past an orientation that has no place. */
  turn(way: -1 | 1): void {
    if (!this.spot) return;
    const { row, column } = this.spot;
    let { shape } = this.spot;
    do shape = shapeOf(parseCells(shape).map(([down, across]) => [way * across, -way * down]));
    while (this.alike(shape).length === 0);
    // Between two equally near places, a turn and its undoing choose opposite sides, so the piece does not wander.
    const bias = shape < this.spot.shape ? 0.1 : -0.1;
    this.pick(this.alike(shape), (spot) => Math.abs(spot.column - column + bias) + Math.abs(spot.row - row) / 100);
  }

  private alike(shape = this.spot?.shape): Spot[] {
    return this.spots.filter((spot) => spot.shape === shape);
  }

  private pick(spots: Spot[], cost: (spot: Spot) => number): void {
    const [spot] = [...spots].sort((left, right) => cost(left) - cost(right));
    if (!spot) return;
    this.spot = spot;
    const marks: Mark[] = [{ cells: spot.cells, colour: PIECE_COLOUR }];
    this.board.draw({ blocks: this.blocks, marks });
    this.element.dataset.cells = spot.cells;
    setText(this.status, `In ${columnsOf(spot.cells)}${this.canLower ? '; ▼ tries another height' : ''}.`);
  }
}
