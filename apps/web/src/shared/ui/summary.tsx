// What one person's games have in common.
import type { VNode } from 'preact';

import type { Place } from '../engine/coach_protocol';
import type { Band, Habit, Kind, PlayerSummary } from '../engine/results';
import { KINDS } from '../grades';
import { addressOf } from '../router';
import { accuracyText, capitalised, counted, shortScore } from '../words';
import { Button } from './buttons';
import { Figure } from './parts';

type Strong = Pick<PlayerSummary, 'strength' | 'strength_ci95'>;

export const Strength = ({ of: { strength, strength_ci95: within } }: { of: Strong }): VNode => (
  <Figure name="Strength" help="The score to expect from level 18, going by the hands and the moves, and not by luck">
    {strength === null ? '–' : shortScore(strength)}
    {strength !== null && within !== null && <small> ± {shortScore(Number(within.toPrecision(2)))}</small>}
  </Figure>
);

interface Meter {
  name: string;
  share: number;
  value: string;
  note: string;
}

const Meters = ({ heading, rows, colour }: { heading: string; rows: Meter[]; colour: string }): VNode => (
  <table class="meters" style={{ '--fill': colour }}>
    <caption>
      <h3>{heading}</h3>
    </caption>
    <tbody>
      {rows.map(({ name, share, value, note }) => (
        <tr>
          <th scope="row">{name}</th>
          <td>
            <span class="meter" style={{ '--share': share }} />
          </td>
          <td>{value}</td>
          <td class="quiet">{note}</td>
        </tr>
      ))}
    </tbody>
  </table>
);

const meterOf = ({ label, moves, accuracy }: Band): Meter => ({
  name: label,
  share: accuracy,
  value: accuracyText(accuracy),
  note: counted(moves, 'move'),
});

export function Breakdown({ of }: { of: PlayerSummary }): VNode {
  const costs = Object.entries(of.kinds).sort(([, left], [, right]) => right.cost - left.cost);
  const most = Math.max(costs[0]?.[1].cost ?? 0, Number.MIN_VALUE);
  const kinds = costs.map(([kind, { count, cost }]) => ({
    name: KINDS[kind as Kind],
    share: cost / most,
    value: count > 0 ? `−${accuracyText(cost)}` : '',
    note: count > 0 ? counted(count, 'time') : 'never',
  }));
  return (
    <div class="breakdown">
      <Meters heading="Accuracy lost, by kind of error" rows={kinds} colour="var(--mistake)" />
      <Meters heading="Accuracy by level" rows={of.by_level.map(meterOf)} colour="var(--accent)" />
      <Meters heading="Accuracy by stack height" rows={of.by_height.map(meterOf)} colour="var(--accent)" />
    </div>
  );
}

function priceOf({ count, cost, points, usual_points: usual }: Habit): string {
  const times = capitalised(counted(count, 'time'));
  if (points === null) return `${times}, for ${accuracyText(cost)} of accuracy.`;
  const rough = (value: number) => shortScore(Number(value.toPrecision(2)));
  const others = usual ? `; ${rough(usual)} is usual at this strength` : '';
  return `${times}. It costs about ${rough(points)} points a game${others}.`;
}

interface HabitsProps {
  of: PlayerSummary;
  open: (place: Place) => unknown;
  /** Whether these games' mistakes are among the drills. */
  drills?: boolean;
}

export function Habits({ of: { habits }, open, drills }: HabitsProps): VNode {
  if (habits.length === 0) return <p>Nothing stands out: no move was flagged.</p>;
  return (
    <ol class="habits">
      {habits.map((habit) => (
        <li>
          <b>{habit.text}</b>
          <p class="quiet">{priceOf(habit)}</p>
          <p>{habit.advice}</p>
          <div class="buttons">
            {habit.examples.map((place, rank) => (
              <Button title={`Move ${place.move + 1}`} action={() => open(place)}>
                {rank === 0 ? 'See the worst' : `#${rank + 1}`}
              </Button>
            ))}
            {drills && (
              <a class="button" href={addressOf('drills', { only: habit.id })}>
                Drill it
              </a>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
