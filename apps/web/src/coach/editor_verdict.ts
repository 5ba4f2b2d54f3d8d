import type { Verdicts } from '../shared/engine/coach_protocol';
import type { Cells } from '../shared/engine/protocol';
import { counted } from '../shared/words';
import { columnsOf, cropTo } from '../unported/board';
import { button, el } from '../unported/dom';
import { GRADES, lossText } from '../unported/grades';
import { lessonOf, thumbnail, verdictOf } from '../unported/move_view';
import { ThinkingView } from '../unported/thinking';

const FIRST_MOVES = 6;

/** What the judge makes of the editor's position: the move that is marked, and all the others. */
export class VerdictView {
  private readonly own = el('div');
  private readonly thinking: ThinkingView;
  private showsAll = false;

  constructor(
    parent: HTMLElement,
    private readonly onPick: (cells: Cells) => void,
  ) {
    const inner = el('div', { class: 'inner-parts' });
    parent.append(this.own, inner);
    this.thinking = new ThinkingView(inner);
  }

  clear(): void {
    this.own.replaceChildren();
    this.thinking.clear();
  }

  show(verdicts: Verdicts): void {
    const { board, moves, played, inPoints } = verdicts;
    const unit = inPoints ? 'points' : 'rating';
    const listed = this.showsAll ? moves : moves.slice(0, FIRST_MOVES);
    const crop = cropTo(
      board,
      listed.map(({ cells }) => cells),
      10,
    );
    const items = listed.map(({ cells, loss, grade, reliable }, rank) => {
      const pick = button('', this.onPick.bind(null, cells), {
        class: 'plain',
        title: `${columnsOf(cells)}: ${grade}${reliable ? '' : ', but too hard to be advised'}`,
        'aria-pressed': String(cells === played?.cells),
      });
      const caption = rank === 0 ? 'best' : loss === 0 ? 'as good' : `−${lossText(loss, unit)}`;
      pick.append(thumbnail(board, { cells, colour: GRADES[grade].colour }, crop), caption, reliable ? '' : ', hard');
      return el('li', {}, pick);
    });
    const more = button(this.showsAll ? 'Fewer' : `All ${counted(moves.length, 'move')}`, () => {
      this.showsAll = !this.showsAll;
      this.show(verdicts);
    });
    const lost = (loss: number) => `${lossText(loss, unit)} ${inPoints ? 'points' : 'in rating'} lost`;
    const marked =
      played &&
      el(
        'div',
        { class: 'lesson played' },
        el('h3', {}, `Played in ${columnsOf(played.cells)}: ${lost(played.loss)}`),
        verdictOf(played, unit),
        ...lessonOf({ ...played, alternatives: [] }),
      );
    const heading = moves.length > 0 ? `The best moves, ${inPoints ? 'in points' : 'by rating'}` : 'The game is lost';
    const list = el('ol', { class: 'candidates' }, ...items);
    const parts = [marked, el('h3', {}, heading), list, moves.length > FIRST_MOVES && more];
    this.own.replaceChildren(el('div', { class: 'lesson' }, ...parts));
    if (verdicts.terms ?? verdicts.network) this.thinking.show(verdicts);
    else this.thinking.clear();
  }
}
