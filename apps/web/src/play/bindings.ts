// Which key, and which button of each gamepad, is which button of the NES.
import { Records } from '../shared/library/records';
import { keyOf } from '../shared/ui/keys';
import { capitalised } from '../shared/words';

/** The bits are the NES's own, as in src/nes/console.hpp. */
export const CONTROLS = {
  left: { bit: 0x02, label: 'Left' },
  right: { bit: 0x01, label: 'Right' },
  down: { bit: 0x04, label: 'Down' },
  b: { bit: 0x40, label: 'Turn left' },
  a: { bit: 0x80, label: 'Turn right' },
  start: { bit: 0x10, label: 'Start and pause' },
};

export type Control = keyof typeof CONTROLS;

export const CONTROL_NAMES = Object.keys(CONTROLS) as Control[];

/** A key goes by its letter until it is bound by its `code`. An axis is at `down` when pressed, and else at `rest`. */
export type Input = { key: string; code?: string } | { button: number } | { axis: number; down: number; rest: number };

export type Bindings = Record<Control, Input[]>;

export const KEYBOARD = 'keyboard';

const keys = (...names: string[]): Input[] => names.map((key) => ({ key }));

const USUAL_KEYS: Bindings = {
  left: keys('ArrowLeft'),
  right: keys('ArrowRight'),
  down: keys('ArrowDown'),
  b: keys('z'),
  a: keys('x', 'ArrowUp'),
  start: keys('Enter', ' '),
};

// By the standard layout. As on the NES's pad, A lies to the right of B. Many such pads report their cross as a stick.
const USUAL_PAD: Bindings = {
  left: [{ button: 14 }, { axis: 0, down: -1, rest: 0 }],
  right: [{ button: 15 }, { axis: 0, down: 1, rest: 0 }],
  down: [{ button: 13 }, { axis: 1, down: 1, rest: 0 }],
  b: [{ button: 0 }, { button: 2 }],
  a: [{ button: 1 }, { button: 3 }],
  start: [{ button: 9 }],
};

function isInput(value: unknown): boolean {
  const { key, button, axis, down, rest } = (value ?? {}) as Record<string, unknown>;
  if (typeof value !== 'object' || key !== undefined) return typeof key === 'string';
  return (button === undefined ? [axis, down, rest] : [button]).every((each) => typeof each === 'number');
}

function isBindings(value: unknown): value is Bindings {
  const inputsOf = (control: Control) => (value as Partial<Record<Control, unknown>> | null)?.[control];
  return CONTROL_NAMES.map(inputsOf).every((inputs) => Array.isArray(inputs) && inputs.every(isInput));
}

const stored = new Records('bindings', isBindings);

/** A gamepad is known by its id. */
export const bindingsOf = (device: string): Bindings =>
  stored.get(device) ?? (device === KEYBOARD ? USUAL_KEYS : USUAL_PAD);

export const isBound = (device: string): boolean => stored.get(device) !== undefined;

export const unbind = (device: string): Promise<void> => stored.set(device, null);

/** A hat switch reports its eight directions as steps of 2/7 on one axis, and rests beyond its end. */
export const isHatAtRest = (value: number): boolean => Math.abs(value) > 1.05;

function isSameInput(one: Input, other: Input): boolean {
  if ('key' in one) return 'key' in other && (one.code && other.code ? one.code === other.code : one.key === other.key);
  if ('button' in one) return 'button' in other && one.button === other.button;
  return 'axis' in other && one.axis === other.axis && Math.abs(one.down - other.down) < 0.1;
}

/** The input takes the place of the control's others, and leaves any control that had it. */
export function bind(device: string, control: Control, input: Input): Promise<void> {
  const before = bindingsOf(device);
  const others = CONTROL_NAMES.map((name) => [name, before[name].filter((each) => !isSameInput(each, input))]);
  return stored.set(device, { ...(Object.fromEntries(others) as Bindings), [control]: [input] });
}

export const inputOfKey = (event: KeyboardEvent): Input => ({ key: keyOf(event), code: event.code });

export function controlOfKey(event: KeyboardEvent): Control | undefined {
  const bindings = bindingsOf(KEYBOARD);
  return CONTROL_NAMES.find((control) => bindings[control].some((input) => isSameInput(input, inputOfKey(event))));
}

export type PadState = Pick<Gamepad, 'id' | 'axes'> & { buttons: readonly { pressed: boolean }[] };

/** A stick or a hat that is pushed down and to a side counts as the side, since Down would stop the piece shifting. */
export function buttonsOf({ id, buttons, axes }: PadState): number {
  const bindings = bindingsOf(id);
  let held = 0;
  for (const control of CONTROL_NAMES) {
    const shifts = (held & (CONTROLS.left.bit | CONTROLS.right.bit)) !== 0;
    const isDown = (input: Input) => {
      if (!('axis' in input)) return 'button' in input && buttons[input.button]?.pressed;
      const { down, rest, axis } = input;
      const value = axes[axis] ?? rest;
      if (control === 'down' && shifts) return false;
      if (!isHatAtRest(rest)) return (value - rest) / (down - rest) > 0.5;
      // Until it is first moved, a hat may report 0.
      return value !== 0 && !isHatAtRest(value) && Math.abs(value - down) < 0.3;
    };
    if (bindings[control].some(isDown)) held |= CONTROLS[control].bit;
  }
  return held;
}

/** Watches one gamepad until something on it has been pressed and let go. */
export class PadListener {
  private readonly pressed = new Set<number>();
  private readonly moved = new Map<number, number>();
  private rests: number[] | undefined;

  hear({ buttons, axes }: PadState): Input | undefined {
    this.rests ??= [...axes];
    for (const [button, { pressed }] of buttons.entries()) {
      if (pressed) this.pressed.add(button);
      else if (this.pressed.has(button)) return { button };
    }
    for (const [axis, value] of axes.entries()) {
      const [rest = 0, down] = [this.rests[axis], this.moved.get(axis)];
      if (down === undefined) {
        // A hat may have been held when the watching began.
        if (isHatAtRest(value)) this.rests[axis] = value;
        else if (Math.abs(value - rest) > 0.4) this.moved.set(axis, value);
      } else if (isHatAtRest(value)) {
        return { axis, down, rest: value };
      } else if (Math.abs(value - rest) < 0.2) {
        return { axis, down: Math.sign(down - rest), rest: Math.round(rest) };
      }
    }
    return undefined;
  }
}

const KEY_NAMES: Record<string, string | undefined> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowDown: '↓',
  ArrowUp: '↑',
  ' ': 'Space',
};

export function nameOf(input: Input): string {
  if ('key' in input) return KEY_NAMES[input.key] ?? capitalised(input.key.slice(0, 20));
  if ('button' in input) return `Button ${input.button + 1}`;
  return isHatAtRest(input.rest) ? 'Cross' : `Stick ${input.axis + 1}${input.down < input.rest ? '−' : '+'}`;
}

/** Some browsers offer gamepads to secure sites alone. */
export const gamepads = (): Gamepad[] =>
  'getGamepads' in navigator ? navigator.getGamepads().filter((gamepad) => gamepad !== null) : [];
