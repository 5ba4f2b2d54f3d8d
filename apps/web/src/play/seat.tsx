import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';

import { COLUMNS, formatCells, parseCells, ROWS } from '../shared/cells';
import type { Frame } from '../shared/engine/practice_protocol';
import type { Cells } from '../shared/engine/protocol';
import { Board, type Mark, Preview, Well } from '../shared/ui/board';
import { Figure } from '../shared/ui/parts';
import { percent, shortScore, whole } from '../shared/words';

const DROUGHT_PIECES = 13;
const ENDINGS = { topout: 'Topped out', line_cap: 'Reached the line cap' };

/** Marks those of the cells that the piece has not yet reached. */
function outline(cells: Cells | undefined, colour: string, blocks: string): Mark[] {
  const empty = parseCells(cells ?? '').filter(([row, column]) => blocks[row * COLUMNS + column] === '0');
  return [{ cells: formatCells(empty), colour, look: 'outline' }];
}

interface SeatProps {
  id: string;
  title: string;
  frames: ReadonlySignal<Frame | undefined>;
  banner: string;
  hint?: { cells: Cells; dealt: number };
  onClick?: () => void;
}

/** One side of the stage: a field and its figures. */
export function Seat({ id, title, frames, banner, hint, onClick }: SeatProps): VNode | null {
  const frame = frames.value;
  if (!frame) return null;
  const { blocks, colours, next, target, ended, drought, score, pace } = frame;
  const hinted = hint?.dealt === frame.dealt ? hint.cells : undefined;
  const marks = [...outline(target, '#5d6da6', blocks), ...outline(hinted, 'var(--best)', blocks)];
  return (
    <div
      id={id}
      class={`seat ${drought >= DROUGHT_PIECES ? 'in-drought' : ''} ${score >= 1e8 ? 'huge-score' : ''}`}
      onClick={onClick}
    >
      <h2>{title}</h2>
      <Well>
        <Board label="The field" picture={{ blocks, colours, marks, closedRows: ROWS - frame.height }} />
        <p class="banner" role="status">
          {ended ? ENDINGS[ended] : banner}
        </p>
      </Well>
      <dl class="counters">
        <Figure name="Next">
          <Preview piece={next?.piece} colour={colours[(next?.kind ?? 1) - 1]} />
        </Figure>
        <Figure name="Score">{whole(score)}</Figure>
        <Figure name="Lines">{whole(frame.lines)}</Figure>
        <Figure name="Level">{whole(frame.level)}</Figure>
        <Figure name="Tetris rate">{percent(frame.tetrisRate)}</Figure>
        <Figure name="Drought" help="Pieces since the last I">
          {whole(drought)}
        </Figure>
        <Figure name="Pace" help="The score at level 29, if the game goes on like this">
          {pace === null ? '–' : shortScore(pace)}
        </Figure>
        {frame.transition !== null && (
          <Figure name="Transition" help="The score as level 19 began">
            {shortScore(frame.transition)}
          </Figure>
        )}
      </dl>
    </div>
  );
}
