import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';

import type { GameReview, Match, MoveReview } from '../shared/engine/results';
import { colourOf, gradeOf, isFlagged } from '../shared/grades';
import { LineChart, type Plot, type Series } from '../shared/ui/chart';
import { clockText, percent, shortScore, whole } from '../shared/words';
import type { Playhead } from './playhead';

// So that one disaster does not flatten the rest.
const TOP_WEIGHT = 1.5;
const DOT_RADII: Record<string, number | undefined> = { inaccuracy: 1.5, mistake: 3, blunder: 4 };

type Measure = (move: MoveReview) => number | null | undefined;

function pointsOf(moves: MoveReview[], measure: Measure) {
  return moves.flatMap((move, index) => {
    const y = measure(move);
    return typeof y === 'number' ? [{ x: index + 1, y, move }] : [];
  });
}

function mistakesOn(moves: MoveReview[], measure: Measure): Series {
  const data = pointsOf(moves, measure).filter(({ move }) => isFlagged(move));
  const pointRadius = data.map(({ move }) => DOT_RADII[move.grade] ?? 0);
  return {
    data,
    colour: data.map(({ move }) => colourOf(move)),
    pointRadius,
    showLine: false,
    borderWidth: 0,
    clip: 6,
  };
}

function plotOf({ moves }: GameReview, hasForecast: boolean): Plot {
  const line = (measure: Measure, colour: string, look: Partial<Series> = {}) => ({
    data: pointsOf(moves, measure),
    colour,
    ...look,
  });
  const x = { min: 0, max: moves.length };
  const tip: Plot['tip'] = ({ x: number }) => {
    const move = moves[number - 1];
    const heading = move?.forecast ? [`Heading for ${shortScore(move.forecast.score_p50)}`] : [];
    return [`Move ${whole(number)}: ${move ? gradeOf(move) : ''}`, ...heading];
  };
  if (!hasForecast) {
    const cost: Measure = ({ weight }) => Math.min(weight, TOP_WEIGHT);
    return { series: [mistakesOn(moves, cost), line(cost, 'var(--stack)', { borderWidth: 1 })], x, y: { min: 0 }, tip };
  }
  const middle: Measure = ({ forecast }) => forecast?.score_p50;
  const series = [
    mistakesOn(moves, middle),
    line(middle, 'var(--second)', { borderWidth: 1.5 }),
    line(({ score }) => score, 'var(--quiet)', { borderWidth: 1, borderDash: [3, 3] }),
    line(({ forecast }) => forecast?.score_p10, '#8fa8ff22', { borderWidth: 0 }),
    line(({ forecast }) => forecast?.score_p90, '#8fa8ff22', { borderWidth: 0, fill: '-1' }),
  ];
  const max = moves.reduce((most, { forecast }) => Math.max(most, forecast?.score_p90 ?? 0), 1);
  return { series, x, y: { min: 0, max, text: shortScore }, tip };
}

/** The final score to expect at each move. Where the judge gives no forecast, what each move cost. */
export function GameGraph({ game, at, pick }: { game: GameReview; at: number; pick: (index: number) => void }): VNode {
  const hasForecast = useMemo(() => game.moves.some(({ forecast }) => forecast), [game]);
  const plot = useMemo(() => plotOf(game, hasForecast), [game]);
  const title = hasForecast ? 'Where the score was heading' : 'What each move cost, in tetrises';
  return (
    <section
      class="card graph"
      title={hasForecast ? '8 games in 10 would end within the band. The dashes are the score so far.' : undefined}
    >
      <h3>{title}</h3>
      <LineChart label={title} plot={plot} cursor={at + 1} pick={(number) => pick(number - 1)} />
    </section>
  );
}

export function MatchGraph({ match, name, playhead }: { match: Match; name: string; playhead: Playhead }): VNode {
  const byChance = useMemo(() => match.win_chance.some(({ chance }) => chance !== null), [match]);
  const plot = useMemo((): Plot => {
    const text = byChance ? (value: number) => percent(value / 100) : shortScore;
    const data = match.win_chance.map(({ seconds, chance, lead }) => ({
      x: seconds,
      y: byChance ? 100 * (chance ?? 0.5) : lead,
    }));
    const fill = { target: { value: byChance ? 50 : 0 }, above: '#3ddcb055', below: '#8fa8ff55' };
    return {
      series: [{ data, colour: 'var(--text)', borderWidth: 1.5, fill }],
      x: { text: clockText, step: 30, min: 30 * Math.floor((data[0]?.x ?? 0) / 30) },
      y: byChance ? { min: 0, max: 100, step: 50, text } : { text },
      tip: ({ x, y }) => `${text(y)} at ${clockText(x)}`,
    };
  }, [match]);
  const title = `${byChance ? 'Chance to win' : 'Lead'}: ${name}`;
  return (
    <section class="card graph">
      <h3>{title}</h3>
      <LineChart
        label={title}
        plot={plot}
        cursor={playhead.steps[playhead.at.value]?.seconds}
        pick={(seconds) => playhead.goToTime(seconds)}
      />
    </section>
  );
}
