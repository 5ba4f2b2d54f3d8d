import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';

import type { Match } from '../shared/engine/results';
import { gradeOf, reasonText } from '../shared/grades';
import { Button } from '../shared/ui/buttons';
import { MatchStage, type Side } from '../shared/ui/match_stage';
import { Badge } from '../shared/ui/move';
import { useAnswer } from '../shared/ui/use_answer';
import { accuracyText, clockText, shortScore, signed, whole } from '../shared/words';
import { Controls } from './controls';
import { MatchGraph } from './graphs';
import { lessonPicture, replayPicture } from './pictures';
import { countUpTo } from './playhead';
import { nameIn, Title } from './title';
import type { Tools } from './tools';
import type { Viewing } from './viewing';

interface MatchProps {
  viewing: Viewing;
  match: Match;
  tools?: Tools;
}

function Boards({ viewing, match, tools }: MatchProps): VNode {
  const { playhead } = viewing.open.value;
  const paths = useAnswer(match, () => tools && Promise.all(match.games.map(tools.pathsOf)));
  const times = useMemo(() => match.win_chance.map(({ seconds }) => seconds), [match]);
  const sides = match.games.map((game, side): Side => {
    const [name, moves, at] = [
      nameIn(viewing, game, tools),
      viewing.review.games[game]?.moves ?? [],
      playhead.indexOn(side),
    ];
    const move = moves[at];
    const extra = move && (
      <div class="uses">
        <Badge grade={gradeOf(move)} />
        <Button aria-label={`Analyse this move of ${name}`} action={() => viewing.openGame({ game, move: at })}>
          Analyse
        </Button>
      </div>
    );
    if (!playhead.playing.value)
      return { name, move, extra, picture: move ? lessonPicture(move) : { blocks: moves[0]?.board ?? '' } };
    const known = paths.stale ? [] : (paths.value?.[side] ?? []);
    const { picture, index } = replayPicture(moves, playhead.locks[side] ?? [], known, playhead.seconds);
    return { name, move: moves[index], extra, picture };
  });
  // The times of the chances are rounded.
  return <MatchStage sides={sides} standing={match.win_chance[countUpTo(times, playhead.seconds + 0.005) - 1]} />;
}

function TurningPoints({ viewing, match, tools }: MatchProps): VNode {
  const { place } = viewing;
  return (
    <ol class="turning-points">
      {match.turning_points.map(({ game, move: index, swing }) => {
        const move = viewing.review.games[game]?.moves[index];
        return (
          move && (
            <li>
              <Button
                aria-pressed={place.game === game && place.move === index}
                action={() => viewing.openMatch(match, { game, move: index })}
              >
                <span class="verdict">
                  <Badge grade={gradeOf(move)} text={`${nameIn(viewing, game, tools)}, move ${whole(index + 1)}`} />
                  <span class="quiet">
                    {move.seconds !== null && `${clockText(move.seconds)} · `}
                    {signed(100 * swing)}% to win
                  </span>
                </span>
                {reasonText(move)}
              </Button>
            </li>
          )
        );
      })}
    </ol>
  );
}

export function MatchView(props: MatchProps): VNode {
  const { viewing, match, tools } = props;
  const { playhead } = viewing.open.value;
  const games = match.games.flatMap((game) => viewing.review.games[game] ?? []);
  const margin = Math.abs(match.win_chance.at(-1)?.lead ?? 0);
  const names = match.games.map((game) => nameIn(viewing, game, tools));
  return (
    <div class="match">
      <Boards {...props} />
      <Controls playhead={playhead} games={games} />
      <div class="overview">
        {tools && <tools.Video game={match.games[0] ?? 0} seconds={() => playhead.seconds} />}
        <section class="card about" aria-label="The match">
          <Title viewing={viewing} tools={tools} />
          <p class="result">
            {match.winner === null
              ? 'The recording ends before the match is decided.'
              : `${nameIn(viewing, match.winner, tools)} won by ${whole(margin)}.`}
          </p>
          <table class="plain-table">
            <thead>
              <tr>
                {['Player', 'Points', 'Strength', 'Accuracy'].map((heading) => (
                  <th scope="col">{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {games.map(({ points, strength, accuracy }, side) => (
                <tr>
                  <th scope="row">{names[side]}</th>
                  <td>{whole(points)}</td>
                  <td>{strength === null ? '–' : shortScore(strength)}</td>
                  <td>{accuracyText(accuracy)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {match.turning_points.length > 0 && <h3>The moves that turned it</h3>}
          <TurningPoints {...props} />
        </section>
        <MatchGraph match={match} name={names[0] ?? ''} playhead={playhead} />
      </div>
    </div>
  );
}
