import type { Habit, Heading, Place, Review } from '../shared/engine/coach_protocol';
import { counted } from '../shared/words';
import { el } from '../unported/dom';
import { accuracyText, clockText, titleOf } from '../unported/grades';
import { GameView, type MoveActions } from './game_view';
import { SummaryView } from './summary_view';

const WARNINGS_IN_SIGHT = 4;

export interface ReviewActions {
  forGame: (index: number) => MoveActions;
  drill: (habit: Habit) => void;
}

function folded(title: string, texts: string[]): Node[] {
  const lines = texts.map((text) => el('p', { class: 'reason' }, text));
  return lines.length > 0 ? [el('details', {}, el('summary', {}, title), ...lines)] : [];
}

/** The first few in sight, and the rest a click away. */
export function warningsOf(warnings: string[]): Node[] {
  const texts = [...new Set(warnings)];
  const more = texts.length > WARNINGS_IN_SIGHT + 1 ? texts.splice(WARNINGS_IN_SIGHT) : [];
  const lines = texts.map((text) => el('p', { class: 'reason' }, text));
  return [...lines, ...folded(counted(more.length, 'more warning'), more)];
}

/** What is missing from a review, and why. The warnings name only the first of the parts that were not read. */
function gapsIn({ warnings, failed, unread }: Heading): Node[] {
  const parts = unread.map(
    ({ file, player, from, to, reason }) =>
      `${file}, player ${player}, ${clockText(from)} to ${clockText(to)}: ${reason}`,
  );
  const seconds = unread.reduce((sum, { from, to }) => sum + to - from, 0);
  return [
    ...warningsOf([...failed.map(({ error }) => error), ...warnings]),
    ...folded(`Not read: ${clockText(seconds)} in ${counted(parts.length, 'part')}`, parts),
  ];
}

/** Left and Right belong to a field only where they move a caret or a slider. */
function isForTheMoves({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const inField = target instanceof Element && target.matches('input:not([type=file], [type=checkbox]), dialog *');
  return !(inField || ctrlKey || metaKey || altKey);
}

/** A review, in the page or in the stand-alone report. The arrow keys step through the moves while it is visible. */
export class ReviewView {
  private game: { index: number; view: GameView } | undefined;
  private summary: SummaryView | undefined;

  constructor(
    private readonly parent: HTMLElement,
    private readonly actions?: ReviewActions,
  ) {
    addEventListener('keydown', (event) => {
      const visible = parent.getClientRects().length > 0;
      if (!visible || !isForTheMoves(event) || !this.game?.view.press(event.key)) return;
      event.preventDefault();
      // Some browsers step a menu all the same.
      if (event.target instanceof HTMLSelectElement) event.target.blur();
    });
  }

  /** The game and the move on show. */
  get place(): Place {
    return { game: this.game?.index ?? 0, move: this.game?.view.index };
  }

  bringMoveIntoSight(): void {
    this.game?.view.bringIntoSight();
  }

  show(review: Review, start: Place = { game: 0 }): void {
    const { games } = review;
    const titles = games.map((game) => titleOf(game, games));
    const menu = el('select', { 'aria-label': 'Game' });
    games.forEach(({ pieces, accuracy }, index) => {
      menu.add(new Option(`${titles[index] ?? ''} (${counted(pieces, 'piece')}, ${accuracyText(accuracy)})`));
    });
    const slot = el('div');
    const open = ({ game: index, move }: Place) => {
      const game = games[index];
      if (!game) return;
      menu.selectedIndex = index;
      this.game?.view.close();
      this.game = { index, view: new GameView(game, review, this.actions?.forGame(index)) };
      slot.replaceChildren(this.game.view.element);
      this.game.view.goTo(move ?? game.worst[0] ?? 0);
    };
    menu.addEventListener('change', () => {
      open({ game: menu.selectedIndex });
    });
    this.summary?.close();
    this.summary = new SummaryView(review.summary, titles, {
      open: (place) => {
        open(place);
        this.bringMoveIntoSight();
      },
      drill: this.actions?.drill,
    });
    const chooser = el('div', { class: 'game-menu' }, el('h2', {}, 'Game by game'), menu);
    const gameByGame = games.length > 1 ? [chooser, slot] : [slot];
    // A match sums up rivals, which matters less than each one's game.
    const leads = games.length > 1 && games.every(({ player }) => player === games[0]?.player);
    const body = leads ? [this.summary.element, ...gameByGame] : [...gameByGame, this.summary.element];
    this.parent.replaceChildren(el('header', {}, el('h1', {}, review.file), ...gapsIn(review)), ...body);
    this.summary.open();
    open(start.game < games.length ? start : { game: 0 });
  }
}
