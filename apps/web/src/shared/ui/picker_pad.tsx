import type { VNode } from 'preact';

import type { Action } from '../notice';
import type { Picker } from '../picker';
import { Button, IconButton } from './buttons';
import { useKeys } from './keys';

/** The buttons and the keys that move a picker's piece, and Enter to place it. */
export function PickerPad({ picker, place }: { picker: Picker; place: Action }): VNode {
  const [left, right] = [picker.shift.bind(picker, -1), picker.shift.bind(picker, 1)];
  const [turnLeft, turnRight] = [picker.turn.bind(picker, -1), picker.turn.bind(picker, 1)];
  const lower = picker.lower.bind(picker);
  useKeys({
    ArrowLeft: left,
    ArrowRight: right,
    ArrowDown: lower,
    ArrowUp: turnRight,
    x: turnRight,
    z: turnLeft,
    Enter: place,
  });
  return (
    <div class="picker-pad" role="group" aria-label="Move the piece" data-cells={picker.cells}>
      <IconButton icon="back" label="Left" action={left} />
      <IconButton icon="down" label="Another height" action={lower} />
      <IconButton icon="forward" label="Right" action={right} />
      <IconButton icon="turnLeft" label="Turn left (Z)" action={turnLeft} />
      <IconButton icon="turnRight" label="Turn right (X)" action={turnRight} />
      <Button class="primary" title="Enter" action={place}>
        Place it
      </Button>
      <span class="unseen" role="status">
        {picker.status}
      </span>
    </div>
  );
}
