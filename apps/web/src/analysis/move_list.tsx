import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import { columnsOf, rowsFilledBy } from '../shared/cells';
import type { MoveReview } from '../shared/engine/results';
import { gradeOf, isFlagged, KINDS } from '../shared/grades';
import { Badge } from '../shared/ui/move';
import { whole } from '../shared/words';

const ROW_PIXELS = 27;
/** Only these are in the document, so that a step costs the same in a game of any length. */
const ROWS_DRAWN = 48;
const ROWS_ABOVE = 6;
const CLEARS = ['', 'single', 'double', 'triple', 'tetris'];

function Row({
  move,
  index,
  count,
  chosen,
  pick,
}: {
  move: MoveReview;
  index: number;
  count: number;
  chosen: boolean;
  pick: (index: number) => void;
}): VNode {
  const clear = CLEARS[rowsFilledBy(move.cells, move.board).length];
  return (
    <li
      id={`move-${index}`}
      role="option"
      aria-selected={chosen}
      aria-posinset={index + 1}
      aria-setsize={count}
      class={`${isFlagged(move) ? 'flagged' : ''} ${move.after_gap ? 'after-gap' : ''}`}
      style={{ top: index * ROW_PIXELS, height: ROW_PIXELS }}
      onClick={() => pick(index)}
    >
      <span>{whole(index + 1)}</span>
      <b>{move.piece}</b>
      <span>
        {columnsOf(move.cells)} {clear && <em class={clear}>{clear}</em>}
      </span>
      <span>{move.kind && KINDS[move.kind]}</span>
      <Badge grade={gradeOf(move)} />
    </li>
  );
}

export function MoveList({
  moves,
  at,
  pick,
}: {
  moves: MoveReview[];
  at: number;
  pick: (index: number) => void;
}): VNode {
  const list = useRef<HTMLOListElement>(null);
  const [top, setTop] = useState(0);
  const follow = () => setTop(Math.floor((list.current?.scrollTop ?? 0) / ROW_PIXELS));
  useLayoutEffect(() => {
    // It is told at once, before anything is painted, and again whenever the list changes its size.
    const observer = new ResizeObserver(() => {
      list.current?.scrollTo(0, (at + 0.5) * ROW_PIXELS - list.current.clientHeight / 2);
      follow();
    });
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, [at, moves]);
  const press = (event: KeyboardEvent) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    pick(at + by);
  };
  const first = Math.max(top - ROWS_ABOVE, 0);
  const isDrawn = at >= first && at < first + ROWS_DRAWN;
  return (
    <ol
      ref={list}
      class="move-list"
      role="listbox"
      tabIndex={0}
      aria-label="The moves"
      aria-activedescendant={isDrawn ? `move-${at}` : undefined}
      style={{ '--length': `${moves.length * ROW_PIXELS}px` }}
      onScroll={follow}
      onKeyDown={press}
    >
      {moves.slice(first, first + ROWS_DRAWN).map((move, offset) => (
        <Row
          key={first + offset}
          move={move}
          index={first + offset}
          count={moves.length}
          chosen={first + offset === at}
          pick={pick}
        />
      ))}
    </ol>
  );
}
