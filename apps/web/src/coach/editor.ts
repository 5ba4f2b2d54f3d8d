import { BEST_COLOUR, BoardView, COLUMNS, columnsOf, type Mark, ROWS } from '../board';
import { byId, field, fieldsOf, menu, setText } from '../dom';
import { Engine } from '../engine';
import { onClick, onForm } from '../notice';
import type { Cells } from '../protocol';
import type { Edit } from './review_view';
import type { Roster } from '../roster';
import { ThinkingView } from '../thinking';

const EMPTY = '0'.repeat(ROWS * COLUMNS);
const EXAMPLE = '1100000000 1110001100 1111011110 1111111110 1111111110 1111111110'.replaceAll(' ', '');
const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

const clamp = (value: number, count: number) => Math.min(Math.max(Math.floor(value), 0), count - 1);

/** The Editor tab: any position, rated as it is drawn. */
export class EditorTab {
  private readonly form = byId('editor-form', HTMLFormElement);
  private readonly text = field(this.form, 'board');
  private readonly status = byId('editor-status', HTMLElement);
  private readonly surface = byId('editor-field', HTMLElement);
  private readonly board = new BoardView('The position');
  private readonly thinking = new ThinkingView(byId('editor-rating', HTMLElement));
  private readonly engine = new Engine();

  private blocks = EMPTY.slice(EXAMPLE.length) + EXAMPLE;
  private best: Cells | undefined;
  private cursor = { row: ROWS - 1, column: 0 };
  private ink = '1';
  private rating = false;
  private changes = 0;

  constructor(private readonly roster: Roster) {
    roster.fill(menu(this.form, 'player'));
    this.surface.append(this.board.canvas);
    this.text.value = this.blocks;
    onForm(this.form, 'change', () => {
      const typed = this.text.value.replace(/\s/g, '');
      if (/^[01]{200}$/.test(typed)) this.blocks = typed;
      this.rate();
    });
    onClick('editor-clear', () => {
      this.setBlocks(EMPTY);
    });
    this.listenToPointer();
    this.listenToKeys();
  }

  readonly open: Edit = ({ board, piece, next, level, lines }, { limits: { rules, taps } }) => {
    const values = { board, piece, next: next ?? '', level: level ?? 18, lines: lines ?? 0, rules, taps };
    for (const [name, value] of Object.entries(values)) field(this.form, name).value = String(value);
    this.blocks = board;
    location.hash = 'editor';
  };

  /** Changes that come while the engine is busy are rated together, afterwards. */
  rate(): void {
    this.changes++;
    this.best = undefined;
    this.draw();
    if (this.rating) return;
    this.rating = true;
    const changes = this.changes;
    void this.ask().then(() => {
      this.rating = false;
      if (changes !== this.changes) this.rate();
    });
  }

  /** A position that makes no sense is part of drawing, so its fault is told beside the board. */
  private async ask(): Promise<void> {
    const settings = fieldsOf(this.form);
    try {
      await this.engine.use(this.roster.get(settings.player ?? ''));
      const thought = await this.engine.call('rate', { settings });
      this.thinking.show(thought);
      this.best = thought.moves[0]?.cells;
      setText(this.status, this.best ? `Best: ${columnsOf(this.best)}.` : 'The piece has no move.');
    } catch (error) {
      this.thinking.clear();
      setText(this.status, error instanceof Error ? error.message : String(error));
    }
    this.draw();
  }

  private setBlocks(blocks: string): void {
    this.text.value = this.blocks = blocks;
    this.rate();
  }

  private get cell(): number {
    return this.cursor.row * COLUMNS + this.cursor.column;
  }

  private paint(): void {
    const { blocks, cell, ink } = this;
    if (blocks[cell] !== ink) this.setBlocks(blocks.slice(0, cell) + ink + blocks.slice(cell + 1));
  }

  private toggle(): void {
    this.ink = this.blocks[this.cell] === '1' ? '0' : '1';
    this.paint();
  }

  private moveCursor(row: number, column: number): void {
    this.cursor = { row: clamp(row, ROWS), column: clamp(column, COLUMNS) };
  }

  private listenToPointer(): void {
    const { canvas } = this.board;
    const follow = ({ offsetX, offsetY }: PointerEvent) => {
      this.moveCursor((ROWS * offsetY) / canvas.clientHeight, (COLUMNS * offsetX) / canvas.clientWidth);
    };
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      follow(event);
      this.toggle();
    });
    canvas.addEventListener('pointermove', (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      follow(event);
      this.paint();
    });
  }

  private listenToKeys(): void {
    this.surface.addEventListener('keydown', (event) => {
      const step = STEPS[event.key];
      if (step) {
        this.moveCursor(this.cursor.row + step[0], this.cursor.column + step[1]);
        const content = this.blocks[this.cell] === '1' ? 'filled' : 'empty';
        setText(this.status, `Row ${ROWS - this.cursor.row}, column ${this.cursor.column + 1}: ${content}.`);
        this.draw();
      } else if (event.key === ' ' || event.key === 'Enter') {
        this.toggle();
      } else {
        return;
      }
      event.preventDefault();
    });
    for (const type of ['focus', 'blur']) {
      this.surface.addEventListener(type, () => {
        this.draw();
      });
    }
  }

  private draw(): void {
    const marks: Mark[] = this.best ? [{ cells: this.best, colour: BEST_COLOUR, outline: true }] : [];
    if (this.surface.matches(':focus-visible')) {
      marks.push({ cells: `${this.cursor.row}:${this.cursor.column}`, colour: '#ffffff', outline: true });
    }
    this.board.draw({ blocks: this.blocks, marks });
  }
}
