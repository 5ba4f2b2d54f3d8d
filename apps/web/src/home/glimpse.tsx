import type { VNode } from 'preact';

import { lessonPicture } from '../analysis/pictures';
import { exampleGames } from '../review/stored';
import { cropTo } from '../shared/cells';
import type { GameReview, MoveReview } from '../shared/engine/results';
import { reasonText } from '../shared/grades';
import { Board, Well } from '../shared/ui/board';
import { Verdict } from '../shared/ui/move';
import { useAnswer } from '../shared/ui/use_answer';

const ROWS_SHOWN = 14;

/** The costliest of the example's moves that fit the picture. */
async function moveToShow(): Promise<MoveReview | undefined> {
  const { moves } = JSON.parse((await exampleGames('game'))[0]?.json ?? '') as GameReview;
  const fits = ({ board, cells, best, cause }: MoveReview) =>
    cause !== 'hands' && cropTo(board, [cells, best], ROWS_SHOWN).rows === ROWS_SHOWN;
  return moves.filter(fits).sort((one, other) => other.weight - one.weight)[0];
}

/** What a review looks like. */
export function Glimpse(): VNode {
  const { value: move } = useAnswer('once', moveToShow);
  return (
    <figure class="glimpse">
      {move && (
        <>
          <Well>
            <Board
              label="A move of the example game"
              picture={{ ...lessonPicture(move), crop: cropTo('', [], ROWS_SHOWN) }}
            />
          </Well>
          <figcaption class="card">
            <Verdict move={move} unit="points" />
            <p>{reasonText(move)}</p>
          </figcaption>
        </>
      )}
    </figure>
  );
}
