// "Where does the piece go?", as drills and puzzles ask it.
import type { ComponentChildren, VNode } from 'preact';

import { columnsOf, cropTo } from '../cells';
import type { MoveReview } from '../engine/coach_protocol';
import type { Cells, Settings } from '../engine/protocol';
import { handsText } from '../grades';
import { type Action, attempt } from '../notice';
import type { Picker } from '../picker';
import { Board, type Mark, pointIn, Preview, Ruler, Well } from './board';
import { Figure } from './parts';

interface QuestionProps {
  position: Settings;
  /** While it is asked. */
  asking?: { picker: Picker; place: Action };
  marks?: Mark[];
}

/** A mouse moves the piece and a click places it. A finger only moves it, since it hides the place. */
export function QuestionBoard({ position, asking, marks = [] }: QuestionProps): VNode {
  const { board: blocks = '', next, level = '?', lines = '?', taps = '', rules = 'nes', charge } = position;
  const cells = asking?.picker.cells;
  const point = (event: PointerEvent) => asking?.picker.pointAt(pointIn(event));
  return (
    <div class="question-board">
      <Well>
        <Board
          label={cells ? `The board, with the piece in ${columnsOf(cells)}` : 'The board'}
          picture={{ blocks, marks: cells ? [{ cells, colour: 'var(--text)' }] : marks }}
          class={asking ? 'board pickable' : 'board'}
          onPointerMove={point}
          onPointerDown={point}
          onPointerUp={({ pointerType, button }) =>
            asking && pointerType === 'mouse' && button === 0 && attempt(asking.place)
          }
        />
        <Ruler />
      </Well>
      <dl class="counters">
        <Figure name="Next">
          <Preview piece={next} />
        </Figure>
        <Figure name="Level">{level}</Figure>
        <Figure name="Lines">{lines}</Figure>
        <Figure name="Hands">{handsText({ rules, taps })}</Figure>
        {taps.startsWith('das') && charge && <Figure name="Charge">{charge}</Figure>}
      </dl>
    </div>
  );
}

interface WrongMoveProps {
  title: string;
  blocks: string;
  cells: Cells;
  highlight?: MoveReview['highlight'];
  children: ComponentChildren;
}

/** A small picture of a move that is not the answer, beside what is wrong with it. */
export function WrongMove({ title, blocks, cells, highlight, children }: WrongMoveProps): VNode {
  const marks: Mark[] = [{ cells, colour: 'var(--mistake)' }];
  if (highlight) marks.push({ cells: highlight, colour: 'var(--text)', look: 'flag' });
  return (
    <div class="wrong-move">
      <div>
        <Board label={`${title}: ${columnsOf(cells)}`} picture={{ blocks, marks, crop: cropTo(blocks, [cells], 7) }} />
        <Ruler />
      </div>
      <div>
        <h3>{title}</h3>
        {children}
      </div>
    </div>
  );
}

export const HowToPick = (): VNode => (
  <p class="quiet for-keyboard">
    Point and click, or move with <kbd>←</kbd> <kbd>→</kbd> and place with <kbd>Enter</kbd>
    <br />
    Turn with <kbd>Z</kbd> <kbd>X</kbd> and tuck or spin with <kbd>↓</kbd>
  </p>
);

/** A button that goes away would take the keys with it. Someone who has gone on to the header keeps them. */
export function focusScreen(): void {
  if (!document.activeElement?.closest('.top')) document.querySelector('main')?.focus({ preventScroll: true });
}
