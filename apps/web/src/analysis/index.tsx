// A review on show, in the page or in the saved report.
import type { VNode } from 'preact';

import type { GameReview } from '../shared/engine/results';
import { About } from './about';
import { GameBoard } from './game_board';
import { GameGraph } from './graphs';
import { LineBoard } from './line_board';
import { MatchView } from './match_view';
import type { Tools } from './tools';
import type { Viewing } from './viewing';

/** Apart, so that a step to another move does not draw the whole panel anew. */
function Graph({ viewing, game }: { viewing: Viewing; game: GameReview }): VNode {
  const { game: index, move: at } = viewing.place;
  const pick = (move: number) => {
    viewing.line.value = undefined;
    viewing.open.value.playhead.goTo(move);
  };
  return <GameGraph key={index} game={game} at={at} pick={pick} />;
}

export function Analysis({ viewing, tools }: { viewing: Viewing; tools?: Tools }): VNode | null {
  const {
    games: [index = 0],
    match,
    playhead,
  } = viewing.open.value;
  const [game, line] = [viewing.review.games[index], viewing.line.value];
  if (match) return <MatchView viewing={viewing} match={match} tools={tools} />;
  if (!game) return null;
  return (
    <div class="analysis">
      {line && tools ? (
        <LineBoard viewing={viewing} line={line} tools={tools} />
      ) : (
        <GameBoard viewing={viewing} index={index} tools={tools} />
      )}
      <div class="overview">
        {tools && <tools.Video game={index} seconds={() => playhead.seconds} />}
        <About viewing={viewing} index={index} game={game} tools={tools} />
        <Graph viewing={viewing} game={game} />
      </div>
    </div>
  );
}
