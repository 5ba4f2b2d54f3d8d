import type { MoveReview } from '../shared/engine/coach_protocol';
import type { Graded } from '../shared/video/protocol';
import { counted } from '../shared/words';
import { el, figure, setText } from '../unported/dom';
import { accuracyText, badgeOf, kindOf } from '../unported/grades';

const RECENT_MOVES = 10;

/** One player's latest grade and running accuracy. It shows no better move: that could help with the next piece. */
class Panel {
  readonly title = el('h2', { hidden: '' });
  private readonly latest = el('p', { class: 'latest', role: 'status' }, 'Waiting for a move');
  private readonly recent = el('ol', { class: 'recent', 'aria-label': 'The latest moves' });
  private readonly accuracy = el('dd', {}, accuracyText(null));
  private readonly count = el('p', { class: 'quiet count' });
  private moves: MoveReview[] = [];

  readonly element = el(
    'div',
    { class: 'live-panel' },
    this.title,
    this.latest,
    this.recent,
    el('dl', {}, figure('Accuracy', this.accuracy)),
    this.count,
  );

  show({ first, moves, accuracy, game }: Graded): void {
    this.moves = [...this.moves.slice(0, first), ...moves];
    const move = this.moves.at(-1);
    if (!move) return;
    this.latest.replaceChildren(el('b', {}, move.piece), badgeOf(move), kindOf(move) ?? '');
    this.recent.replaceChildren(...this.moves.slice(-RECENT_MOVES).map((recent) => el('li', {}, badgeOf(recent))));
    setText(this.accuracy, accuracyText(accuracy));
    setText(this.count, `Game ${game}, ${counted(this.moves.length, 'move')}`);
  }
}

/** A panel for each player in the picture. */
export class Scoreboard {
  private panels: Panel[] = [];

  constructor(private readonly element: HTMLElement) {
    this.clear();
  }

  clear(): void {
    this.panels = [];
    this.element.replaceChildren();
    this.panelOf(1);
  }

  show(graded: Graded): void {
    this.panelOf(graded.player)?.show(graded);
  }

  private panelOf(player: number): Panel | undefined {
    while (this.panels.length < player) {
      const panel = new Panel();
      setText(panel.title, `Player ${this.panels.push(panel)}`);
      this.element.append(panel.element);
      for (const { title } of this.panels) title.hidden = this.panels.length === 1;
    }
    return this.panels[player - 1];
  }
}
