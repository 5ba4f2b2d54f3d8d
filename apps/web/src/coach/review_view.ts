import { BoardView, columnsOf, cropTo } from '../board';
import { axisTitle, Chart } from '../chart';
import { button, counted, el, figure, isTyping, percent, whole } from '../dom';
import type { GameReview, Grade, MoveReview, Review } from './protocol';

const MAX_BARS = 300;

/** Takes a move's position to the board editor. */
export type Edit = (move: MoveReview, game: GameReview) => void;

// Each grade has a sign and a name, so that colour is never all that tells it.
const GRADES: Record<Grade, { sign: string; colour: string }> = {
  best: { sign: '★', colour: '#3ddcb0' },
  good: { sign: '✓', colour: '#8fa8ff' },
  inaccuracy: { sign: '?!', colour: '#f7d560' },
  mistake: { sign: '?', colour: '#ff9d57' },
  blunder: { sign: '??', colour: '#ff6b8b' },
};

function badge(grade: Grade, suffix = ''): HTMLElement {
  const element = el(
    'span',
    { class: 'grade' },
    el('b', { 'aria-hidden': 'true' }, GRADES[grade].sign),
    grade + suffix,
  );
  element.style.setProperty('--grade', GRADES[grade].colour);
  return element;
}

/** The move that was played and the best one, side by side. */
class BoardPair {
  private readonly boards = [new BoardView(''), new BoardView('')] as const;
  readonly element = el(
    'span',
    { class: 'pair' },
    el('span', {}, this.boards[0].canvas, 'played'),
    el('span', {}, this.boards[1].canvas, 'best'),
  );

  show(move: MoveReview, rows: number): this {
    const marks = [
      { cells: move.cells, colour: GRADES[move.grade].colour },
      { cells: move.best, colour: GRADES.best.colour },
    ];
    marks.forEach((mark, side) => {
      const board = this.boards[side as 0 | 1];
      board.setCrop(cropTo(move.board, [move.cells, move.best], rows));
      board.draw({ blocks: move.board, marks: [mark] });
      board.canvas.ariaLabel = `${move.piece} in ${columnsOf(mark.cells)}`;
    });
    return this;
  }
}

/** One game: its figures, its losses, its worst moves, and a way to step through all of them. */
class GameView {
  readonly element: HTMLElement;
  private readonly pair = new BoardPair();
  private readonly facts = el('div', { class: 'move-facts', 'aria-live': 'polite' });
  private readonly slider: HTMLInputElement;
  private readonly canvas = el('canvas', { role: 'img', 'aria-label': 'A chart of the loss on each move' });
  private readonly movesPerBar: number;
  private chart: Chart | undefined;
  private index = 0;

  constructor(
    private readonly game: GameReview,
    private readonly review: Review,
    private readonly edit?: Edit,
  ) {
    this.movesPerBar = Math.ceil(game.moves.length / MAX_BARS);
    this.slider = el('input', { type: 'range', min: '1', max: String(game.moves.length), 'aria-label': 'Move' });
    this.slider.addEventListener('input', () => {
      this.goTo(this.slider.valueAsNumber - 1);
    });
    const grades = (Object.keys(GRADES) as Grade[]).map((grade) => badge(grade, ` ${whole(game.grades[grade])}`));
    const losses = el(
      'section',
      { class: 'card losses' },
      el('h2', {}, 'Where the points went'),
      el('p', { class: 'grades' }, ...grades),
      el('div', { class: 'chart' }, this.canvas),
    );
    const limits = el('p', { class: 'limits' }, `Judged by ${review.judge} within these limits: ${game.limits.text}.`);
    const middle = el('div', { class: 'review-middle' }, this.stepper(), losses);
    this.element = el('div', { class: 'game-review' }, limits, this.figures(), middle, this.worstMoves());
  }

  /** Call once the element is in the page. */
  open(): void {
    this.chart = this.lossChart();
    this.goTo(this.game.worst[0] ?? 0);
  }

  close(): void {
    this.chart?.destroy();
  }

  /** Says whether the key is one of ours. */
  press(key: string): boolean {
    const targets: Record<string, () => number> = {
      ArrowLeft: () => this.index - 1,
      ArrowRight: () => this.index + 1,
      Home: () => 0,
      End: () => Infinity,
      m: () => this.nextMistake(),
    };
    const target = targets[key];
    if (target) this.goTo(target());
    return target !== undefined;
  }

  private amount(loss: number): string {
    return this.review.unit === 'points' ? whole(loss) : loss.toFixed(2);
  }

  private nextMistake(): number {
    const isMistake = ({ grade }: MoveReview) => grade === 'mistake' || grade === 'blunder';
    const later = this.game.moves.findIndex((move, index) => index > this.index && isMistake(move));
    const next = later >= 0 ? later : this.game.moves.findIndex(isMistake);
    return next >= 0 ? next : this.index;
  }

  private goTo(wanted: number): void {
    const { moves } = this.game;
    this.index = Math.min(Math.max(wanted, 0), moves.length - 1);
    const move = moves[this.index];
    if (!move) return;
    this.slider.valueAsNumber = this.index + 1;
    this.pair.show(move, 20);
    const facts = [
      move.next ? `${move.piece}, then ${move.next}` : move.piece,
      move.level !== null && `level ${move.level}`,
      move.lines !== null && counted(move.lines, 'line'),
      move.after_gap && 'after a gap: pieces before this one were not seen',
      !move.reachable && 'played beyond the limits',
    ];
    const verdict = `lost ${this.amount(move.loss)} ${this.review.unit === 'points' ? 'points' : 'in rating'}`;
    this.facts.replaceChildren(
      el('h2', {}, `Move ${whole(this.index + 1)} of ${whole(moves.length)}`),
      el('p', { class: 'verdict' }, badge(move.grade), verdict),
      el('p', { class: 'quiet' }, facts.filter(Boolean).join(' · ')),
    );
    this.chart?.draw();
  }

  private figures(): HTMLElement {
    const { game } = this;
    return el(
      'dl',
      { class: 'tiles' },
      figure('Points', whole(game.points)),
      figure('Lines', whole(game.lines)),
      figure('Tetris rate', percent(game.tetris_rate)),
      figure('Lines burnt', whole(game.burns)),
      figure('Droughts', whole(game.droughts)),
      figure('Longest wait for I', whole(game.longest_drought)),
      figure('Lost a move', this.amount(game.mean_loss)),
      game.gaps > 0 && figure('Gaps', whole(game.gaps)),
    );
  }

  private stepper(): HTMLElement {
    const key = (label: string, name: string, title: string) => button(label, () => this.press(name), { title });
    const buttons = el(
      'div',
      { class: 'buttons' },
      key('← Back', 'ArrowLeft', 'Left arrow'),
      key('Next →', 'ArrowRight', 'Right arrow'),
      key('Next mistake', 'm', 'M'),
      this.edit &&
        button('Edit', () => {
          const move = this.game.moves[this.index];
          if (move) this.edit?.(move, this.game);
        }),
    );
    return el('section', { class: 'card stepper' }, this.facts, this.pair.element, this.slider, buttons);
  }

  private worstMoves(): HTMLElement {
    const moves = this.game.worst.flatMap((index) => {
      const move = this.game.moves[index];
      return move ? [{ index, move }] : [];
    });
    const rows = Math.max(...moves.map(({ move }) => cropTo(move.board, [move.cells, move.best], 10).rows));
    const items = moves.map(({ index, move }) => {
      const card = button('', () => {
        this.goTo(index);
        this.facts.scrollIntoView({ block: 'nearest' });
      });
      const loss = el('span', { class: 'quiet' }, `Move ${whole(index + 1)} lost ${this.amount(move.loss)}`);
      card.append(badge(move.grade), loss, new BoardPair().show(move, rows).element);
      return el('li', {}, card);
    });
    const list = items.length > 0 ? el('ol', { class: 'worst' }, ...items) : el('p', {}, 'No move lost anything.');
    return el('section', { class: 'card' }, el('h2', {}, 'The costliest moves'), list);
  }

  /** In a long game a bar stands for several moves, and shows the costliest of them. */
  private bars(): { index: number; move: MoveReview; gap: boolean }[] {
    const bars: ReturnType<GameView['bars']> = [];
    this.game.moves.forEach((move, index) => {
      const bar = (bars[Math.floor(index / this.movesPerBar)] ??= { index, move, gap: false });
      if (move.loss > bar.move.loss) Object.assign(bar, { index, move });
      bar.gap ||= move.after_gap;
    });
    return bars;
  }

  private lossChart(): Chart {
    const bars = this.bars();
    const cursor = {
      id: 'cursor',
      beforeDatasetsDraw: ({ ctx, chartArea, scales }: Chart) => {
        const x = scales.x?.getPixelForValue(Math.floor(this.index / this.movesPerBar)) ?? 0;
        ctx.fillStyle = '#ffffff26';
        ctx.fillRect(x - 4, chartArea.top, 8, chartArea.height);
      },
    };
    const losses = {
      label: 'Loss',
      data: bars.map(({ move }) => move.loss),
      backgroundColor: bars.map(({ move }) => GRADES[move.grade].colour),
      barPercentage: 1,
      categoryPercentage: 0.9,
    };
    const gaps = {
      type: 'line' as const,
      label: 'Gap: pieces that were not seen',
      data: bars.map(({ gap }) => (gap ? 0 : NaN)),
      showLine: false,
      pointStyle: 'crossRot' as const,
      pointRadius: 6,
      borderColor: '#ffffff',
      borderWidth: 2,
      order: -1,
    };
    return new Chart(this.canvas, {
      type: 'bar',
      data: { labels: bars.map(({ index }) => index + 1), datasets: this.game.gaps > 0 ? [losses, gaps] : [losses] },
      plugins: [cursor],
      options: {
        interaction: { mode: 'index', intersect: false },
        onClick: (_event, [clicked]) => {
          if (clicked) this.goTo(bars[clicked.index]?.index ?? 0);
        },
        plugins: {
          legend: {
            display: this.game.gaps > 0,
            labels: { usePointStyle: true, filter: (item) => item.datasetIndex === 1 },
          },
          tooltip: {
            filter: (item) => item.datasetIndex === 0,
            callbacks: {
              title: ([item]) => `Move ${item?.label ?? ''}: ${bars[item?.dataIndex ?? 0]?.move.grade ?? ''}`,
            },
          },
        },
        scales: {
          x: { title: axisTitle('Move'), grid: { display: false }, ticks: { maxTicksLimit: 10, maxRotation: 0 } },
          y: { title: axisTitle(`Loss in ${this.review.unit}`), beginAtZero: true },
        },
      },
    });
  }
}

/** A review, in the page or in the stand-alone report. The arrow keys step through the moves while it is visible. */
export class ReviewView {
  private view: GameView | undefined;

  constructor(
    private readonly parent: HTMLElement,
    private readonly edit?: Edit,
  ) {
    addEventListener('keydown', (event) => {
      const visible = parent.getClientRects().length > 0;
      if (visible && !isTyping(event) && this.view?.press(event.key)) event.preventDefault();
    });
  }

  show(review: Review): void {
    const menu = el('select', { 'aria-label': 'Game' });
    for (const { source, player, game, moves } of review.games) {
      const from = source === review.file ? '' : `${source}, `;
      menu.add(new Option(`${from}player ${player}, game ${game} (${counted(moves.length, 'piece')})`));
    }
    const header = el('header', { class: 'review-title' }, el('h1', {}, review.file), review.games.length > 1 && menu);
    this.parent.replaceChildren(header, ...review.warnings.map((warning) => el('p', { class: 'reason' }, warning)));
    const openGame = () => {
      const game = review.games[menu.selectedIndex];
      this.view?.close();
      this.view?.element.remove();
      this.view = game && new GameView(game, review, this.edit);
      if (this.view) this.parent.append(this.view.element);
      this.view?.open();
    };
    menu.addEventListener('change', openGame);
    openGame();
  }
}
