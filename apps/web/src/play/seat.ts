import { Engine } from '../shared/engine/engine';
import type { Cells, Frame } from '../shared/engine/protocol';
import { percent, whole } from '../shared/words';
import { BEST_COLOUR, BoardView, COLUMNS, columnsOf, type Crop, type Mark, parseCells, ROWS } from '../unported/board';
import { el, figure, setText } from '../unported/dom';

const DROUGHT_PIECES = 13;
const TARGET_COLOUR = '#5d6da6';
const PREVIEW: Crop = { top: 0, left: 0, rows: 3, columns: 5 };
const ENDINGS = { topout: 'Topped out', line_cap: 'Reached the line cap' };

const FIGURES: Record<string, (frame: Frame) => string> = {
  Score: (frame) => whole(frame.score),
  Lines: (frame) => whole(frame.lines),
  Level: (frame) => whole(frame.level),
  'Tetris rate': (frame) => percent(frame.tetrisRate),
  Drought: (frame) => whole(frame.drought),
};

/** Marks those of the cells that the piece has not yet reached. */
function outline(cells: Cells | undefined, colour: string, blocks: string): Mark[] {
  const empty = cells ? parseCells(cells).filter(([row, column]) => blocks[row * COLUMNS + column] === '0') : [];
  return empty.map((cell) => ({ cells: cell.join(':'), colour, outline: true }));
}

function centredOn(cells: Cells): Crop {
  const middle = (axis: 0 | 1) => {
    const places = parseCells(cells).map((cell) => cell[axis]);
    return (Math.min(...places) + Math.max(...places) + 1) / 2;
  };
  return { ...PREVIEW, top: middle(0) - PREVIEW.rows / 2, left: middle(1) - PREVIEW.columns / 2 };
}

/** One side of the stage: an engine, a field and its figures. */
export class Seat {
  readonly engine = new Engine();
  readonly element: HTMLElement;

  private readonly title = el('h2');
  private readonly banner = el('p', { class: 'banner', role: 'status' });
  private readonly board = new BoardView('The field');
  private readonly preview = new BoardView('The next piece', PREVIEW);
  private readonly values = Object.entries(FIGURES).map(([name, text]) => ({ name, text, element: el('dd') }));
  private ending: Frame['ended'];
  private hint: { cells: Cells; dealt: number } | undefined;

  constructor(id: string) {
    const next = figure('Next', el('dd', {}, this.preview.canvas));
    const figures = el('dl', {}, next, ...this.values.map(({ name, element }) => figure(name, element)));
    const field = el('div', { class: 'field' }, this.board.canvas, this.banner);
    this.element = el('div', { id, class: 'seat', hidden: '' }, this.title, field, figures);
  }

  /** Without a frame, the seat is empty. */
  open(title: string, frame: Frame | undefined): void {
    this.title.textContent = title;
    this.element.hidden = !frame;
    this.hint = undefined;
    if (frame) this.show(frame);
  }

  say(text: string): void {
    setText(this.banner, this.ending ? ENDINGS[this.ending] : text);
  }

  /** Marks the place until the next piece comes, and returns it in words. */
  showHint(cells: Cells | undefined, frame: Frame): string {
    if (!cells) return 'No piece is falling.';
    this.hint = { cells, dealt: frame.dealt };
    this.show(frame);
    return `Hint: ${columnsOf(cells)}.`;
  }

  show(frame: Frame): void {
    this.ending = frame.ended;
    const { blocks, colours, next, target } = frame;
    const hint = this.hint?.dealt === frame.dealt ? this.hint.cells : undefined;
    const marks = [...outline(target, TARGET_COLOUR, blocks), ...outline(hint, BEST_COLOUR, blocks)];
    this.board.draw({ blocks, colours, marks, closedRows: ROWS - frame.height });
    if (next) this.preview.setCrop(centredOn(next.cells));
    this.preview.draw({ blocks: '', marks: next ? [{ cells: next.cells, colour: colours[next.kind - 1] ?? '' }] : [] });
    for (const { text, element } of this.values) setText(element, text(frame));
    this.element.classList.toggle('in-drought', frame.drought >= DROUGHT_PIECES);
    this.element.classList.toggle('huge-score', frame.score >= 1e9);
  }
}
