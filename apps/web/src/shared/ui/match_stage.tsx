// Two fields side by side, under their names and the state of the match.
import type { ComponentChildren, VNode } from 'preact';

import type { MoveReview, Standing } from '../engine/results';
import { percent, shortScore, whole } from '../words';
import { Board, type Picture, Well } from './board';
import { Counters } from './counters';
import { Figure } from './parts';

export interface Side {
  name: string;
  picture: Picture;
  move?: MoveReview;
  /** Goes under the counters. */
  extra?: ComponentChildren;
}

function Plate({ name, side, standing }: { name: string; side: number; standing?: Standing }): VNode {
  const lead = standing && (side === 0 ? standing.lead : -standing.lead);
  const chance = standing?.chance ?? null;
  const pace = standing?.pace[side] ?? null;
  return (
    <div class="plate">
      <h2>{name}</h2>
      <dl>
        <Figure name="Pace" help="The score at level 29, if the game goes on like this">
          {pace === null ? '–' : shortScore(pace)}
        </Figure>
        <Figure name="Lead">{lead !== undefined && lead > 0 ? `+${whole(lead)}` : '–'}</Figure>
        <Figure name="To win">{chance === null ? '–' : percent(side === 0 ? chance : 1 - chance)}</Figure>
      </dl>
    </div>
  );
}

export const MatchStage = ({ sides, standing }: { sides: Side[]; standing?: Standing }): VNode => (
  <div class="match-stage">
    {sides.map(({ name, picture, move, extra }, side) => (
      <section class="side" aria-label={`${side === 0 ? 'Left' : 'Right'} field`}>
        <Plate name={name} side={side} standing={standing} />
        <Well>
          <Board picture={picture} label={`The board of ${name}`} />
        </Well>
        <div class="beside">
          <Counters of={move ?? {}} />
          {extra}
        </div>
      </section>
    ))}
    <div class="tug" aria-hidden="true">
      <i style={{ width: percent(standing?.chance ?? 0.5) }} />
    </div>
  </div>
);
