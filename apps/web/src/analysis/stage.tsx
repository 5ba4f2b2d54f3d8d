import type { CanvasHTMLAttributes, ComponentChildren, VNode } from 'preact';

import { Board, type Picture, Ruler, Well } from '../shared/ui/board';
import { Counters } from '../shared/ui/counters';

interface StageProps {
  picture: Picture;
  label: string;
  counters: Parameters<typeof Counters>[0]['of'];
  pointer?: CanvasHTMLAttributes;
  /** Buttons, to go under the counters. */
  children?: ComponentChildren;
}

/** The large board, with the next box beside it. */
export const Stage = ({ picture, label, counters, pointer, children }: StageProps): VNode => (
  <div class="stage">
    <Well>
      <Board picture={picture} label={label} {...pointer} />
      <Ruler />
    </Well>
    <div class="beside">
      <Counters of={counters} />
      <div class="uses">{children}</div>
    </div>
  </div>
);
