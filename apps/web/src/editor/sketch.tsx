import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';

import { type Cell, COLUMNS, ROWS } from '../shared/cells';
import { Board, type Mark, pointIn, Ruler } from '../shared/ui/board';
import { change, position } from './position';

const STEPS: Record<string, Cell | undefined> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

const clamp = (value: number, count: number) => Math.min(Math.max(Math.floor(value), 0), count - 1);
const within = ([row, column]: Cell): Cell => [clamp(row, ROWS), clamp(column, COLUMNS)];
const indexOf = ([row, column]: Cell) => row * COLUMNS + column;

/** A quick drag reports few points, so each cell on the line between two is inked. */
export function inked(blocks: string, from: Cell, to: Cell, ink: string): string {
  const cells = Array.from(blocks);
  const [rows, columns] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.max(Math.abs(rows), Math.abs(columns), 1);
  for (let step = 0; step <= steps; step++) {
    cells[indexOf([from[0] + Math.round((rows * step) / steps), from[1] + Math.round((columns * step) / steps)])] = ink;
  }
  return cells.join('');
}

/** The board, to draw on by pointer or by keyboard. */
export function Sketch({ marks }: { marks: Mark[] }): VNode {
  const cursor = useSignal<Cell>([ROWS - 1, 0]);
  const byKeys = useSignal(false);
  const ink = useRef('1');
  const blocks = () => position.value.board ?? '';
  const isFilled = () => blocks()[indexOf(cursor.value)] === '1';
  const drawTo = (cell: Cell, goesOn: boolean) => {
    change({ board: inked(blocks(), cursor.value, cell, ink.current) }, goesOn);
    cursor.value = cell;
  };
  const toggle = () => {
    ink.current = isFilled() ? '0' : '1';
    drawTo(cursor.value, false);
  };
  const press = (event: KeyboardEvent) => {
    const [step, [row, column]] = [STEPS[event.key], cursor.value];
    if (step) cursor.value = within([row + step[0], column + step[1]]);
    else if (event.key === ' ' || event.key === 'Enter') toggle();
    else return;
    byKeys.value = true;
    event.preventDefault();
  };
  const [row, column] = cursor.value;
  const cursorMarks: Mark[] = byKeys.value
    ? [{ cells: `${row}:${column}`, colour: 'var(--text)', look: 'outline' }]
    : [];
  return (
    <div
      class="field sketch"
      tabIndex={0}
      role="application"
      aria-label="The board. The arrow keys move, and Space fills or empties a cell."
      onKeyDown={press}
      onFocus={({ currentTarget }) => (byKeys.value = currentTarget.matches(':focus-visible'))}
      onBlur={() => (byKeys.value = false)}
    >
      <Board
        label="The position"
        picture={{ blocks: blocks(), marks: [...marks, ...cursorMarks] }}
        onPointerDown={(event) => {
          if (event.button !== 0 || !event.isPrimary) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          cursor.value = within(pointIn(event));
          toggle();
        }}
        onPointerMove={(event) => {
          if (event.isPrimary && event.currentTarget.hasPointerCapture(event.pointerId))
            drawTo(within(pointIn(event)), true);
        }}
      />
      <Ruler />
      <span class="unseen" aria-live="polite">
        {byKeys.value && `Row ${ROWS - row}, column ${column + 1}: ${isFilled() ? 'filled' : 'empty'}.`}
      </span>
    </div>
  );
}
