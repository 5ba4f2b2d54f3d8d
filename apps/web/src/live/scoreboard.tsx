// The grades so far. It shows no better move: that could help with the next piece.
import type { VNode } from 'preact';

import { EMPTY_BOARD } from '../shared/cells';
import { colourOf, gradeOf } from '../shared/grades';
import { nameOf } from '../shared/library/people';
import { MatchStage, type Side } from '../shared/ui/match_stage';
import { Badge, KindTag } from '../shared/ui/move';
import { Figure } from '../shared/ui/parts';
import { accuracyText, counted } from '../shared/words';
import { peopleFor } from './games';
import { type LivePlayer, players, standing } from './watching';

const RECENT_MOVES = 10;

function Panel({ name, player }: { name?: string; player?: LivePlayer }): VNode {
  const { moves = [], accuracy = null, game = 1 } = player ?? {};
  const move = moves.at(-1);
  return (
    <div class="live-panel">
      {name && <h2>{name}</h2>}
      <p class="latest" role="status">
        {move ? (
          <>
            <b>{move.piece}</b>
            <Badge grade={gradeOf(move)} />
            <KindTag kind={move.kind} />
          </>
        ) : (
          'Waiting for a move'
        )}
      </p>
      <ol class="recent" aria-label="The latest moves">
        {moves.slice(-RECENT_MOVES).map((each) => (
          <li>
            <Badge grade={gradeOf(each)} />
          </li>
        ))}
      </ol>
      <dl>
        <Figure name="Accuracy">{accuracyText(accuracy)}</Figure>
      </dl>
      <p class="quiet">{move && `Game ${game}, ${counted(moves.length, 'move')}`}</p>
    </div>
  );
}

function sideOf(name: string, player?: LivePlayer): Side {
  const move = player?.moves.at(-1);
  if (!move) return { name, picture: { blocks: EMPTY_BOARD } };
  const extra = (
    <dl class="counters">
      <Figure name="Accuracy">{accuracyText(player?.accuracy ?? null)}</Figure>
      <Figure name="Last move">
        <Badge grade={gradeOf(move)} />
      </Figure>
    </dl>
  );
  return { name, move, extra, picture: { blocks: move.board, marks: [{ cells: move.cells, colour: colourOf(move) }] } };
}

export function Scoreboard(): VNode {
  const all = players.value;
  const names = peopleFor(all.length).map((person, index) => nameOf(person) || `Player ${index + 1}`);
  if (all.length === 2)
    return <MatchStage sides={names.map((name, side) => sideOf(name, all[side]))} standing={standing.value} />;
  return (
    <div class="live-panels">
      {names.map((name, index) => (
        <Panel name={all.length > 1 ? name : undefined} player={all[index]} />
      ))}
    </div>
  );
}
