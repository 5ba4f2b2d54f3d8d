import { playFrom } from '../play';
import { Engine } from '../shared/engine/engine';
import type { Cells, Settings } from '../shared/engine/protocol';
import type { Drill, DrillProgress, MoveReview } from '../shared/engine/results';
import { drillProgress, type KeptEntry, ownEntries, setDrillProgress } from '../shared/library/library';
import { attempt, showError } from '../shared/notice';
import { judgeNamed } from '../shared/roster';
import { addressOf, go } from '../shared/router';
import { counted, whole } from '../shared/words';
import { button, byId, el, figure, isTyping, menu, setText } from '../unported/dom';
import { onClick, onForm } from '../unported/forms';
import { badgeOf, GRADES, kindOf, KINDS, titleOf } from '../unported/grades';
import { BoardPair, lessonOf, reasonOf, ruler, thumbnail, verdictOf } from '../unported/move_view';
import { Picker, previewOf } from '../unported/picker';
import { addTab, onTab } from '../unported/tabs';
import markup from './drills.html';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;
const END_OF_TIME = 1e12;

interface Card {
  drill: Drill;
  entry: KeptEntry;
}

const now = () => Date.now() / 1000;

function inTime(due: number): string {
  const seconds = due - now();
  const [unit, length] = UNITS.find(([, each]) => seconds > 0.95 * each) ?? UNITS[2];
  return `in ${counted(Math.max(Math.round(seconds / length), 1), unit)}`;
}

/** The Drills tab: the positions where the player went wrong, one at a time, until they are learnt. */
export class DrillsTab {
  private readonly section = byId('drills', HTMLElement);
  private readonly only = menu(byId('drills-form', HTMLFormElement), 'only');
  private readonly picker = new Picker(byId('drill-status', HTMLElement));
  private readonly nextButton = onClick('drill-next', () => this.next());
  private readonly engine = new Engine();

  private visible = false;
  private card: Card | undefined;
  /** Only the first answer to a card counts. */
  private answered = false;
  /** Those that were passed over, or done before their time. */
  private readonly seen = new Set<string>();
  private early = false;
  private streak = 0;
  private turn = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    for (const [kind, words] of Object.entries(KINDS)) this.only.add(new Option(words, kind));
    byId('drill-board', HTMLElement).append(this.picker.element, ruler());
    onForm(byId('drills-form', HTMLFormElement), 'change', () => {
      go('#drills', 'replace');
      return this.enter(null);
    });
    onTab('drills', (visible, fields) => {
      this.visible = visible;
      if (visible) this.enter(fields.get('only')).catch(showError);
    });
    ownEntries.subscribe(() => {
      if (this.visible) this.enter(null).catch(showError);
    });
    onClick('drill-early', () => {
      this.early = true;
      this.seen.clear();
      return this.next();
    });
    for (const id of ['drill-speed', 'drill-speed-again']) onClick(id, () => this.playAtSpeed());
    onClick('drill-edit', () => {
      if (this.card) go(addressOf('editor', { ...this.positionOf(this.card), played: this.card.drill.played }));
    });
    this.listenToControls();
  }

  private listenToControls(): void {
    const { picker } = this;
    const turnRight = onClick('drill-right-turn', picker.turn.bind(picker, 1));
    const keys: Record<string, HTMLButtonElement> = {
      arrowleft: onClick('drill-left', picker.shift.bind(picker, -1)),
      arrowright: onClick('drill-right', picker.shift.bind(picker, 1)),
      arrowdown: onClick('drill-lower', picker.lower.bind(picker)),
      arrowup: turnRight,
      x: turnRight,
      z: onClick('drill-left-turn', picker.turn.bind(picker, -1)),
      enter: onClick('drill-place', async () => {
        if (picker.cells && !this.answered) await this.answer(picker.cells);
      }),
    };
    onClick('drill-show', async () => {
      await this.answer(undefined);
    });
    onClick('drill-skip', () => {
      if (this.card) this.seen.add(this.card.drill.id);
      return this.next();
    });
    addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      const onControl = event.target instanceof Element && event.target.matches('button:not(.key), a');
      if (!this.visible || !this.card || isTyping(event) || (key === 'enter' && (onControl || event.repeat))) return;
      const control = this.section.dataset.state === 'asking' ? keys[key] : key === 'enter' && this.nextButton;
      if (!control) return;
      event.preventDefault();
      control.click();
    });
  }

  /** A drill that was left is still there on coming back, unless others are asked for. */
  private async enter(only: string | null): Promise<void> {
    if (only !== null && ![...this.only.options].some(({ value }) => value === only)) {
      this.only.add(new Option(`habit: ${only.slice(0, 30).replaceAll('_', ' ')}`, only));
    }
    if (only !== null) this.only.value = only;
    const { cards } = await this.schedule();
    const isCurrent = cards.some(({ drill }) => drill.id === this.card?.drill.id);
    if (!isCurrent) await this.next();
    if (this.visible) this.section.focus({ preventScroll: true });
  }

  /** Shows the counts too. */
  private async schedule() {
    const [games, progress] = [ownEntries.value.slice(), await drillProgress()];
    const only = this.only.value;
    const byDrill = new Map<string, Card>();
    for (const entry of games.reverse()) {
      for (const drill of entry.drills) {
        if (!byDrill.has(drill.id) && ['', drill.kind, drill.habit].includes(only))
          byDrill.set(drill.id, { drill, entry });
      }
    }
    const cards = [...byDrill.values()];
    const request = { progress: cards.map(({ drill }) => progress.get(drill.id) ?? {}) };
    const plan = await this.engine.call('schedule', { ...request, now: now() });
    const order = this.early ? (await this.engine.call('schedule', { ...request, now: END_OF_TIME })).due : plan.due;
    const due = new Set(plan.due);
    const later = plan.progress.filter((_, index) => !due.has(index) && !plan.learnt[index]);
    byId('drills-counts', HTMLElement).replaceChildren(
      figure('To do', whole(due.size)),
      figure('Coming back', whole(later.length)),
      figure('Learnt', whole(plan.learnt.filter(Boolean).length)),
      figure('In a row', whole(this.streak)),
    );
    return { cards, later, hasGames: games.length > 0, due: order.flatMap((index) => cards[index] ?? []) };
  }

  private positionOf({ drill, entry }: Card): Settings {
    return { ...drill.flags, player: judgeNamed(entry.judge).name };
  }

  private async next(): Promise<void> {
    const turn = ++this.turn;
    clearTimeout(this.timer);
    const { cards, due, later, hasGames } = await this.schedule();
    const card = due.find(({ drill }) => !this.seen.has(drill.id));
    if (!card) {
      if (turn === this.turn) this.rest(due.length > 0 && !this.early ? due.length : 0, later, cards.length, hasGames);
      return;
    }
    await this.engine.use(judgeNamed(card.entry.judge));
    const { moves, board } = await this.engine.call('rate', { settings: card.drill.flags });
    if (turn !== this.turn) return;
    const { piece = '', next, level, lines } = card.drill.flags;
    this.card = card;
    this.answered = false;
    this.picker.offer(
      board,
      piece,
      moves.map(({ cells }) => cells),
    );
    byId('drill-facts', HTMLElement).replaceChildren(
      figure('Next', next ? el('dd', {}, previewOf(next)) : '?'),
      figure('Level', level ?? '?'),
      figure('Lines', lines ?? '?'),
    );
    setText(byId('drill-question', HTMLElement), `Where does the ${piece} go?`);
    setText(
      byId('drill-origin', HTMLElement),
      `Move ${whole(card.drill.move + 1)} of ${titleOf(card.entry.figures, [])}`,
    );
    for (const id of ['drill-speed', 'drill-speed-again'])
      byId(id, HTMLElement).hidden = card.drill.flags.rules !== 'nes';
    this.section.dataset.state = 'asking';
    if (this.visible) this.section.focus({ preventScroll: true });
  }

  private rest(skipped: number, later: DrillProgress[], count: number, hasGames: boolean): void {
    this.card = undefined;
    if (this.early) this.seen.clear();
    this.early = false;
    this.section.dataset.state = 'resting';
    const soonest = Math.min(...later.map(({ due }) => due));
    const [title, text] = !hasGames
      ? ['No drills yet', 'Review a game, and its mistakes turn into drills.']
      : count === 0
        ? ['Nothing to drill', 'The games in the library give no drill of this kind.']
        : skipped > 0
          ? ['That was the last one', `You skipped ${counted(skipped, 'drill')}.`]
          : [
              'All done for now',
              later.length > 0 ? `The next drill comes back ${inTime(soonest)}.` : 'All are learnt.',
            ];
    setText(byId('drills-rest-title', HTMLElement), title);
    setText(byId('drills-rest-text', HTMLElement), text);
    byId('drill-early', HTMLElement).hidden = later.length + skipped === 0;
    if (later.length === 0) return;
    const wait = Math.min(Math.max(soonest - now(), 0) + 1, 60);
    this.timer = setTimeout(() => void (this.visible && this.next().catch(showError)), 1000 * wait);
  }

  /** Without cells, the player has given up. */
  private async answer(cells: Cells | undefined): Promise<MoveReview | undefined> {
    const { card } = this;
    if (!card) return undefined;
    const { drill, entry } = card;
    const counts = !this.answered;
    this.answered = true;
    await this.engine.use(judgeNamed(entry.judge));
    const answer = await this.engine.call('answerDrill', {
      settings: { ...drill.flags, played: cells ?? drill.played },
    });
    const { move } = answer;
    // A good move beyond the limits can only come from a game at speed, where the player has just made it.
    const passed = cells !== undefined && (answer.passed || ['best', 'good'].includes(move.grade));
    const title = passed
      ? move.grade === 'best'
        ? 'Yes: the best move'
        : 'Yes: that is a good move'
      : 'Not this time';
    const heading = el('h2', { class: passed ? 'passed' : 'missed' }, cells ? title : 'The better move');
    const comeback = counts && el('p', { class: 'quiet comeback' }, await this.record(drill, passed));
    const then = el(
      'div',
      { class: 'then' },
      thumbnail(move.board, { cells: drill.played, colour: GRADES.mistake.colour }),
      el('div', {}, el('h3', {}, 'In the game'), kindOf(drill), el('p', {}, drill.reason)),
    );
    byId('drill-verdict', HTMLElement).replaceChildren(heading, verdictOf(move, entry.unit));
    byId('drill-pair', HTMLElement).replaceChildren(new BoardPair(cells ? 'yours' : 'played').show(move, 14).element);
    const lesson = [...lessonOf(move), move.cells !== drill.played && then, comeback];
    byId('drill-lesson', HTMLElement).replaceChildren(el('div', { class: 'lesson' }, ...lesson));
    this.section.dataset.state = 'answered';
    if (this.visible) this.section.focus({ preventScroll: true });
    return move;
  }

  /** Returns when the drill comes back, in words. */
  private async record({ id }: Drill, passed: boolean): Promise<string> {
    const before = (await drillProgress()).get(id) ?? {};
    const progress = await this.engine.call('afterAnswer', { progress: before, passed, now: now() });
    await setDrillProgress([[id, progress]]).catch(showError);
    this.streak = passed ? this.streak + 1 : 0;
    if (this.early) this.seen.add(id);
    await this.schedule();
    return progress.due > now() ? `This drill comes back ${inTime(progress.due)}.` : 'This drill is learnt.';
  }

  private async playAtSpeed(): Promise<void> {
    const { card } = this;
    if (!card) return;
    await playFrom(this.positionOf(card), async (cells) => {
      const move = card === this.card ? await this.answer(cells) : undefined;
      if (!move) return el('span');
      const next = button('Next drill', () => {
        attempt(async () => {
          await this.next();
          if (this.card?.drill.flags.rules === 'nes') await this.playAtSpeed();
          else go(addressOf('drills'));
        });
      });
      const why = el('a', { href: '#drills', title: reasonOf(move).textContent }, 'Why?');
      return el('p', { class: 'verdict' }, badgeOf(move), why, next);
    });
  }
}

export function setUpDrills(): void {
  addTab(markup);
  new DrillsTab();
}
