import type { VNode } from 'preact';

import { whole } from '../words';
import { Preview } from './board';
import { Figure } from './parts';

type Counter = number | string | null | undefined;

const textOf = (count: Counter) => (count === null || count === undefined ? '–' : whole(Number(count)));

/** The next box and the counters beside a board, of a move or of a position. */
export const Counters = ({
  of,
}: {
  of: { next?: string | null; score?: Counter; lines?: Counter; level?: Counter };
}): VNode => (
  <dl class="counters">
    <Figure name="Next">
      <Preview piece={of.next} />
    </Figure>
    <Figure name="Score">{textOf(of.score)}</Figure>
    <Figure name="Lines">{textOf(of.lines)}</Figure>
    <Figure name="Level">{textOf(of.level)}</Figure>
  </dl>
);
