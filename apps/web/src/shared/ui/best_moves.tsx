import type { VNode } from 'preact';

import { columnsOf, cropAround } from '../cells';
import type { Cells } from '../engine/protocol';
import type { Grade, Unit } from '../engine/results';
import { lossText } from '../grades';
import { type Mark, Thumbnail } from './board';
import { Button } from './buttons';

export interface Candidate {
  cells: Cells;
  loss: number;
  grade: Grade;
  reliable?: boolean;
}

interface BestMovesProps {
  blocks: string;
  /** The best first. */
  moves: Candidate[];
  unit: Unit;
  /** Each picture shows so many, round its piece. */
  rows: number;
  chosen?: Cells;
  pick: (mark: Mark) => unknown;
  /** Is told which one the pointer or the focus is on. */
  point?: (mark: Mark | undefined) => void;
}

/** A small picture of each move, with what it gives up. */
export function BestMoves({ blocks, moves, unit, rows, chosen, pick, point }: BestMovesProps): VNode {
  const leave = () => point?.(undefined);
  return (
    <ol class="candidates">
      {moves.map(({ cells, loss, grade, reliable = true }, rank) => {
        const mark = { cells, colour: `var(--${grade})` };
        const enter = () => point?.(mark);
        return (
          <li>
            <Button
              class="plain"
              title={`${columnsOf(cells)}: ${grade}${reliable ? '' : ', but too hard for these hands'}`}
              aria-pressed={cells === chosen}
              action={() => pick(mark)}
              onPointerEnter={enter}
              onFocus={enter}
              onPointerLeave={leave}
              onBlur={leave}
            >
              <Thumbnail blocks={blocks} mark={mark} crop={cropAround(cells, rows)} />
              {!reliable ? 'too hard' : rank === 0 ? 'best' : loss === 0 ? 'as good' : `−${lossText(loss, unit)}`}
            </Button>
          </li>
        );
      })}
    </ol>
  );
}
