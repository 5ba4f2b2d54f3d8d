import type { VNode } from 'preact';

import { withoutFlags } from '../shared/engine/failure';
import type { GameReview } from '../shared/engine/results';
import { HandsFigures } from '../shared/ui/hands';
import { Figure } from '../shared/ui/parts';
import { percent, shortScore, whole } from '../shared/words';

export function Numbers({ game, judge }: { game: GameReview; judge: string }): VNode {
  const { statistics, hands, limits, notes } = game;
  const { phases, transition_score: transition, clip } = statistics;
  return (
    <>
      <dl class="tiles">
        <Figure name={clip ? 'Points in this clip' : 'Points'}>{whole(game.points)}</Figure>
        <Figure name="Lines">{whole(game.lines)}</Figure>
        <Figure name="Tetris rate" help="The share of the lines that were cleared four at a time">
          {percent(game.tetris_rate)}
        </Figure>
        {transition !== null && (
          <Figure name="At transition" help="The score when the level first went up">
            {whole(transition)}
          </Figure>
        )}
        <Figure name="Lines burnt">{whole(game.burns)}</Figure>
        <Figure name="Droughts" help="Waits of 13 pieces or more for a long bar">
          {whole(game.droughts)}
        </Figure>
        <Figure name="Longest drought">{whole(game.longest_drought)}</Figure>
        {game.gaps > 0 && (
          <Figure name="Gaps" help="Stretches that could not be read">
            {whole(game.gaps)}
          </Figure>
        )}
      </dl>
      {phases.length > 1 && (
        <table class="plain-table">
          <thead>
            <tr>
              {['Levels', 'Lines', 'Points', 'Tetris rate', 'Pace'].map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {phases.map(({ label, lines, points, tetris_rate, pace }) => (
              <tr>
                <th scope="row">{label}</th>
                <td>{whole(lines)}</td>
                <td>{shortScore(points)}</td>
                <td>{percent(tetris_rate)}</td>
                <td>{pace === null ? '–' : shortScore(pace)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {hands && <HandsFigures hands={hands} />}
      <p class="limits quiet">
        {withoutFlags([`Judged by ${judge}, for these hands: ${limits.text}.`, ...notes].join(' '))}
      </p>
    </>
  );
}
