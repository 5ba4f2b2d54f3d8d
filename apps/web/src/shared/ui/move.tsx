// A graded move.
import type { VNode } from 'preact';

import { beforeClears, columnsOf, cropTo } from '../cells';
import type { Cells } from '../engine/protocol';
import type { Grade, Kind, MoveReview, Unit } from '../engine/results';
import { costText, gradeOf, KINDS, reasonText, SIGNS } from '../grades';
import { type Mark, Thumbnail } from './board';

/** The sign, and then `text` or else the grade's name. */
export const Badge = ({ grade, text }: { grade: Grade | 'ungraded'; text?: string }): VNode => (
  <span class={`grade ${grade}`}>
    <b aria-hidden="true">{SIGNS[grade]}</b>
    {text ?? (grade === 'ungraded' ? 'not graded' : grade)}
  </span>
);

export const KindTag = ({ kind }: { kind: Kind | null }): VNode | null =>
  kind && <span class="kind">{KINDS[kind]}</span>;

/** The grade, the kind and the cost, on one line. */
export const Verdict = ({ move, unit }: { move: MoveReview; unit: Unit }): VNode => (
  <p class="verdict">
    <Badge grade={gradeOf(move)} />
    <KindTag kind={move.kind} />
    <span class="quiet">{costText(move, unit)}</span>
  </p>
);

/** Where the next piece would go after `first`, in dashes. */
export const followUpMarks = (followUp: Cells | null, blocks: string, first: Cells): Mark[] =>
  followUp ? [{ cells: beforeClears(followUp, blocks, first), colour: 'var(--text)', look: 'dashed' }] : [];

/** Why, what follows, and what else would have done. */
export function Lesson({ move }: { move: MoveReview }): VNode {
  const others = move.alternatives.map(({ cells }) => cells);
  const crop = cropTo(move.board, others, 6);
  return (
    <div class="lesson">
      <p class="why">{reasonText(move)}</p>
      {move.follow_up && (
        <p class="quiet follow-up">
          After the best move, the {move.next ?? 'next piece'} goes in {columnsOf(move.follow_up)} (dashed).
        </p>
      )}
      {others.length > 0 && <h3>Also good</h3>}
      {others.length > 0 && (
        <ol class="alternatives">
          {others.map((cells) => (
            <li>
              <Thumbnail blocks={move.board} mark={{ cells, colour: 'var(--good)' }} crop={crop} />
              {columnsOf(cells)}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
