import type { VNode } from 'preact';

import type { Hands } from '../engine/results';
import { percent } from '../words';
import { Figure } from './parts';

const hertz = (rate: number) => `${rate.toFixed(1)} Hz`;

/** What the pieces' paths show of a person's hands. */
export function HandsFigures({ hands }: { hands: Hands }): VNode {
  const figures: [string, number | null, (value: number) => string][] = [
    ['Taps to the left', hands.das ? null : hands.left_hz, hertz],
    ['Taps to the right', hands.das ? null : hands.right_hz, hertz],
    ['Unevenness', hands.das ? null : hands.spread_hz, (spread) => `± ${hertz(spread)}`],
    ['Charge kept', hands.charge_kept, percent],
    ['Misdrops', hands.misdrops, (share) => `${(100 * share).toFixed(1)}%`],
  ];
  return (
    <dl class="tiles">
      {hands.das && <Figure name="Style">DAS</Figure>}
      {figures.map(([name, value, text]) => value !== null && <Figure name={name}>{text(value)}</Figure>)}
    </dl>
  );
}
