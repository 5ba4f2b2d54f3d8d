import { BoardView, COLUMNS, type Mark, ROWS } from '../unported/board';
import { setText } from '../unported/dom';
import { ruler } from '../unported/move_view';

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

const clamp = (value: number, count: number) => Math.min(Math.max(Math.floor(value), 0), count - 1);

/** A board to draw on, by pointer or by keyboard. */
export class EditorBoard {
  private readonly view = new BoardView('The position');
  private blocks = '';
  private marks: Mark[] = [];
  private cursor = { row: ROWS - 1, column: 0 };
  private ink = '1';

  /** `goesOn` is set for all of a stroke but its first cell. */
  constructor(
    private readonly surface: HTMLElement,
    private readonly status: HTMLElement,
    private readonly onDraw: (blocks: string, goesOn: boolean) => void,
  ) {
    surface.append(this.view.canvas);
    surface.after(ruler());
    this.listenToPointer();
    this.listenToKeys();
  }

  show(blocks = this.blocks, marks = this.marks): void {
    [this.blocks, this.marks] = [blocks, marks];
    const cursor = { cells: `${this.cursor.row}:${this.cursor.column}`, colour: '#ffffff', outline: true };
    this.view.draw({ blocks, marks: this.surface.matches(':focus-visible') ? [...marks, cursor] : marks });
  }

  private get cell(): number {
    return this.cursor.row * COLUMNS + this.cursor.column;
  }

  private moveCursor(row: number, column: number): void {
    this.cursor = { row: clamp(row, ROWS), column: clamp(column, COLUMNS) };
  }

  private inked(blocks: string): string {
    return blocks.slice(0, this.cell) + this.ink + blocks.slice(this.cell + 1);
  }

  private toggle(): void {
    this.ink = this.blocks[this.cell] === '1' ? '0' : '1';
    this.onDraw(this.inked(this.blocks), false);
  }

  /** A quick drag reports few points, so each cell on the line between them is inked. */
  private drawTo(row: number, column: number): void {
    const from = this.cursor;
    const [rows, columns] = [clamp(row, ROWS) - from.row, clamp(column, COLUMNS) - from.column];
    const steps = Math.max(Math.abs(rows), Math.abs(columns));
    let { blocks } = this;
    for (let step = 1; step <= steps; step++) {
      this.moveCursor(from.row + Math.round((rows * step) / steps), from.column + Math.round((columns * step) / steps));
      blocks = this.inked(blocks);
    }
    if (blocks !== this.blocks) this.onDraw(blocks, true);
  }

  private listenToPointer(): void {
    const { canvas } = this.view;
    const placeOf = ({ offsetX, offsetY }: PointerEvent) =>
      [(ROWS * offsetY) / canvas.clientHeight, (COLUMNS * offsetX) / canvas.clientWidth] as const;
    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.moveCursor(...placeOf(event));
      this.toggle();
    });
    canvas.addEventListener('pointermove', (event) => {
      if (event.isPrimary && canvas.hasPointerCapture(event.pointerId)) this.drawTo(...placeOf(event));
    });
  }

  private listenToKeys(): void {
    this.surface.addEventListener('keydown', (event) => {
      const step = STEPS[event.key];
      if (step) {
        this.moveCursor(this.cursor.row + step[0], this.cursor.column + step[1]);
        const content = this.blocks[this.cell] === '1' ? 'filled' : 'empty';
        setText(this.status, `Row ${ROWS - this.cursor.row}, column ${this.cursor.column + 1}: ${content}.`);
        this.show();
      } else if (event.key === ' ' || event.key === 'Enter') {
        this.toggle();
      } else {
        return;
      }
      event.preventDefault();
    });
    for (const type of ['focus', 'blur']) {
      this.surface.addEventListener(type, () => {
        this.show();
      });
    }
  }
}
