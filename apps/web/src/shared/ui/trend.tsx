import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';

import type { GameFigures } from '../engine/results';
import { accuracyText, shortScore } from '../words';
import { LineChart, type Plot } from './chart';

interface TrendProps {
  /** The oldest first. */
  games: GameFigures[];
  titles: string[];
  pick: (index: number) => void;
}

/** One person's strength, game by game. Where too few games have one, their accuracy. */
export function Trend({ games, titles, pick }: TrendProps): VNode {
  const byStrength = games.filter(({ strength }) => typeof strength === 'number').length > 1;
  const plot = useMemo((): Plot => {
    const text = byStrength ? shortScore : (share: number) => accuracyText(share / 100);
    const data = games.flatMap(({ strength, accuracy }, index) => {
      const y = byStrength ? strength : accuracy && 100 * accuracy;
      return typeof y === 'number' ? [{ x: index + 1, y }] : [];
    });
    return {
      series: [{ data, colour: 'var(--accent)', pointRadius: data.length > 60 ? 1 : 3, clip: 6 }],
      x: { title: 'Game' },
      y: { text, min: byStrength ? 0 : undefined },
      tip: ({ x, y }) => [titles[x - 1] ?? '', text(y)],
    };
  }, [games.map(({ strength, accuracy }) => `${strength} ${accuracy}`).join()]);
  const title = `${byStrength ? 'Strength' : 'Accuracy'} over time`;
  return (
    <div class="trend">
      <h3>{title}</h3>
      <LineChart label={title} plot={plot} pick={(x) => pick(Math.min(Math.max(Math.round(x), 1), games.length) - 1)} />
    </div>
  );
}
