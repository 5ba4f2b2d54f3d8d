import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';

import { Icon, type IconName } from '../shared/ui/icons';
import { pad } from './actions';
import { type Control, CONTROLS } from './bindings';

const KEYS: [Control, IconName][] = [
  ['left', 'back'],
  ['down', 'down'],
  ['right', 'forward'],
  ['b', 'turnLeft'],
  ['a', 'turnRight'],
];

/** A thumb holds whichever button is under it, so it may slide from one to the next. */
export function TouchPad(): VNode {
  const thumbs = useSignal<Record<number, number | undefined>>({});
  const follow = ({ type, pointerId, clientX, clientY, timeStamp }: PointerEvent) => {
    if (type !== 'pointerdown' && thumbs.value[pointerId] === undefined) return;
    const isDown = type === 'pointerdown' || type === 'pointermove';
    const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-button]');
    const bit = isDown
      ? (KEYS.filter(([name]) => name === under?.dataset.button).map(([name]) => CONTROLS[name].bit)[0] ?? 0)
      : undefined;
    pad.hold(`thumb ${pointerId}`, bit ?? 0, timeStamp);
    if (bit !== thumbs.value[pointerId]) thumbs.value = { ...thumbs.value, [pointerId]: bit };
  };
  return (
    <div
      id="touch-pad"
      role="group"
      aria-label="Touch pad"
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={follow}
      onPointerUp={follow}
      onPointerCancel={follow}
      onContextMenu={(event) => event.preventDefault()}
    >
      {KEYS.map(([name, icon]) => (
        <span
          data-button={name}
          role="button"
          aria-label={CONTROLS[name].label}
          class={Object.values(thumbs.value).includes(CONTROLS[name].bit) ? 'lit' : ''}
        >
          <Icon name={icon} />
        </span>
      ))}
    </div>
  );
}
