import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import { columnsOf } from '../shared/cells';
import type { Verdicts } from '../shared/engine/results';
import { lossText } from '../shared/grades';
import { BestMoves } from '../shared/ui/best_moves';
import { Button } from '../shared/ui/buttons';
import { Lesson, Verdict } from '../shared/ui/move';
import { InnerParts } from '../shared/ui/thinking';
import { counted } from '../shared/words';
import { change } from './position';

const FIRST_MOVES = 9;

/** What the judge makes of the position: the move that is marked, and all the others. */
export function Rating({ verdicts }: { verdicts: Verdicts }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const { board, moves, played, inPoints } = verdicts;
  const unit = inPoints ? 'points' : 'rating';
  return (
    <>
      {played && (
        <div class="lesson played">
          <h3>
            Played in {columnsOf(played.cells)}: {lossText(played.loss, unit)} {inPoints && 'points '}lost
          </h3>
          <Verdict move={played} unit={unit} />
          <Lesson move={{ ...played, alternatives: [] }} />
        </div>
      )}
      <h3>
        {moves.length === 0 ? 'The game is lost' : `The best moves${inPoints ? ', and the points they give up' : ''}`}
      </h3>
      <BestMoves
        blocks={board}
        moves={showsAll ? moves : moves.slice(0, FIRST_MOVES)}
        unit={unit}
        rows={8}
        chosen={played?.cells}
        pick={({ cells }) => change({ played: cells === played?.cells ? '' : cells })}
      />
      {moves.length > FIRST_MOVES && (
        <Button action={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Fewer' : `All ${counted(moves.length, 'move')}`}
        </Button>
      )}
      <InnerParts {...verdicts} />
    </>
  );
}
