import type { GameReview, Grade, Heading, LimitSource, MoveReview } from '../shared/engine/coach_protocol';
import { counted, percent, whole } from '../shared/words';
import { cropTo } from '../unported/board';
import { button, el, figure } from '../unported/dom';
import { badge, badgeOf, clockText, GRADES, handsText, kindOf } from '../unported/grades';
import { BoardPair, lessonOf, reasonOf, verdictOf } from '../unported/move_view';
import { LossChart } from './loss_chart';
import { dial } from './summary_view';

/** What the page can do with a move, and the stand-alone report cannot. */
export interface MoveActions {
  buttons: Record<string, (move: MoveReview) => void>;
  /** The frame of the game's video, if that is at hand. */
  still?: (seconds: number) => Promise<HTMLCanvasElement | undefined>;
}

const HANDS_FROM: Record<LimitSource, string> = {
  paths: 'seen in how the pieces moved',
  record: 'from the record',
  flags: 'as asked',
  default: 'a guess',
};

/** One game: its figures, its worst moves, and a way to step through all of them. */
export class GameView {
  readonly element: HTMLElement;
  /** Of the move on show. */
  index = 0;

  private readonly pair = new BoardPair();
  private readonly facts = el('div', { class: 'move-facts', 'aria-live': 'polite' });
  private readonly lesson = el('div', { class: 'lesson', 'aria-live': 'polite' });
  private readonly still = el('figure', { class: 'still', hidden: '' });
  private readonly slider: HTMLInputElement;
  private readonly chart: LossChart;
  private readonly stepper: HTMLElement;
  private stillRequests = 0;

  constructor(
    private readonly game: GameReview,
    private readonly heading: Heading,
    private readonly actions?: MoveActions,
  ) {
    this.chart = new LossChart(game, this.goTo.bind(this));
    this.slider = el('input', { type: 'range', min: '1', max: String(game.moves.length), 'aria-label': 'Move' });
    this.slider.addEventListener('input', () => {
      this.goTo(this.slider.valueAsNumber - 1);
    });
    this.stepper = this.buildStepper();
    this.element = el('div', { class: 'game-review' }, this.headline(), this.stepper, this.worstMoves());
  }

  close(): void {
    this.chart.close();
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
    const target = targets[key.length === 1 ? key.toLowerCase() : key];
    if (target) this.goTo(target());
    return target !== undefined;
  }

  bringIntoSight(): void {
    this.stepper.scrollIntoView({ block: 'start' });
  }

  /** The element must be in the page. */
  goTo(wanted: number): void {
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
      move.seconds !== null && `at ${clockText(move.seconds)}`,
    ];
    this.facts.replaceChildren(
      el('h2', {}, `Move ${whole(this.index + 1)} of ${whole(moves.length)}`),
      el('p', { class: 'quiet' }, facts.filter(Boolean).join(' · ')),
      verdictOf(move, this.heading.unit),
    );
    this.lesson.replaceChildren(...lessonOf(move));
    if (move.after_gap) this.lesson.append(el('p', { class: 'quiet' }, 'The pieces before this one were not seen.'));
    this.chart.mark(this.index);
    void this.showStill(move);
  }

  /** The last frame stays, dimmed, until the new one comes, so that nothing jumps. */
  private async showStill({ seconds }: MoveReview): Promise<void> {
    const request = ++this.stillRequests;
    this.still.classList.add('stale');
    const frame = seconds === null ? undefined : await this.actions?.still?.(seconds).catch(() => undefined);
    if (request !== this.stillRequests) return;
    this.still.hidden = !frame;
    if (!frame) return;
    const caption = `The video at ${clockText(seconds ?? 0)}`;
    this.still.replaceChildren(frame, el('figcaption', { class: 'quiet' }, caption));
    this.still.classList.remove('stale');
  }

  /** In a game without one, an inaccuracy will do. */
  private nextMistake(): number {
    const { moves, grades } = this.game;
    const wanted: Grade[] = grades.mistake + grades.blunder > 0 ? ['mistake', 'blunder'] : ['inaccuracy'];
    const found = moves.flatMap(({ grade }, index) => (wanted.includes(grade) ? [index] : []));
    return found.find((index) => index > this.index) ?? found[0] ?? this.index;
  }

  private headline(): HTMLElement {
    const { game } = this;
    const { limits } = game;
    // The JSON counts a move that is not graded as best.
    const count = (grade: Grade) => game.grades[grade] - (grade === 'best' ? game.excused : 0);
    const grades = (Object.keys(GRADES) as Grade[]).map((grade) => badge(grade, ` ${whole(count(grade))}`));
    const from = limits.rules === 'nes' && el('span', { class: 'quiet' }, HANDS_FROM[limits.taps_from]);
    const hands = el('h2', { class: limits.guess ? 'hands guess' : 'hands' }, `${handsText(limits)} `, from);
    const figures = el(
      'dl',
      { class: 'tiles' },
      figure('Points', whole(game.points)),
      figure('Lines', whole(game.lines)),
      figure('Tetris rate', percent(game.tetris_rate)),
      figure('Burnt', whole(game.burns)),
      figure('Droughts', whole(game.droughts)),
      figure('Longest wait', whole(game.longest_drought)),
      game.gaps > 0 && figure('Gaps', whole(game.gaps)),
    );
    const judged = `Judged by ${this.heading.judge} within these limits: ${limits.text}.`;
    return el(
      'section',
      { class: 'card headline' },
      dial(game.accuracy),
      el('div', { class: 'marks' }, hands, el('p', { class: 'grades' }, ...grades)),
      figures,
      el('p', { class: 'limits quiet' }, [judged, ...game.notes].join(' ')),
    );
  }

  private buildStepper(): HTMLElement {
    const key = (label: string, name: string, title: string) => button(label, () => this.press(name), { title });
    const steps = el(
      'div',
      { class: 'buttons steps' },
      key('← Back', 'ArrowLeft', 'Left arrow'),
      key('Next →', 'ArrowRight', 'Right arrow'),
      key('Next mistake', 'm', 'M'),
    );
    const uses = Object.entries(this.actions?.buttons ?? {}).map(([label, use]) =>
      button(label, () => {
        const move = this.game.moves[this.index];
        if (move) use(move);
      }),
    );
    return el(
      'section',
      { class: 'card stepper' },
      this.facts,
      el('div', { class: 'boards' }, this.pair.element, steps),
      this.lesson,
      this.still,
      uses.length > 0 && el('div', { class: 'buttons uses' }, ...uses),
      el('div', { class: 'timeline' }, this.chart.element, this.slider),
    );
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
        this.bringIntoSight();
      });
      const time = move.seconds === null ? '' : `, at ${clockText(move.seconds)}`;
      card.append(
        el('span', { class: 'quiet' }, `Move ${whole(index + 1)}${time}`),
        el('span', { class: 'verdict' }, badgeOf(move), kindOf(move)),
        new BoardPair().show(move, rows).element,
        reasonOf(move),
      );
      return el('li', {}, card);
    });
    const list = items.length > 0 ? el('ol', { class: 'worst' }, ...items) : el('p', {}, 'No move lost anything.');
    return el('section', { class: 'card' }, el('h2', {}, 'The costliest moves'), list);
  }
}
