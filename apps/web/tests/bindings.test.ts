import { expect, test, vi } from 'vitest';

import { bind, bindingsOf, buttonsOf, CONTROLS, PadListener, type PadState } from '../src/play/bindings';

vi.mock('../src/shared/library/storage', () => ({
  Storage: class {
    write = () => Promise.resolve();
  },
}));

const padWith = (id: string, axes: number[], pressed: number[] = []): PadState => ({
  id,
  axes,
  buttons: Array.from({ length: 16 }, (_, button) => ({ pressed: pressed.includes(button) })),
});

function heard(...states: PadState[]) {
  const listener = new PadListener();
  const inputs = states.map((state) => listener.hear(state));
  expect(inputs.slice(0, -1).filter(Boolean)).toEqual([]);
  return inputs.at(-1) ?? expect.unreachable();
}

test('a stick that is pushed down and to a side shifts', () => {
  expect(buttonsOf(padWith('usual', [-0.7, 0.7], [1]))).toBe(CONTROLS.left.bit | CONTROLS.a.bit);
  expect(buttonsOf(padWith('usual', [0.2, 0.9]))).toBe(CONTROLS.down.bit);
});

test('a hat switch that is held at first is bound by its next press', () => {
  const [left, rest] = [5 / 7, 9 / 7];
  const states = [left, rest, left, rest].map((value) => padWith('hat', [0, 0, value]));
  expect(heard(...states)).toEqual({ axis: 2, down: left, rest });
});

test('a hat switch is bound though it reports 0 until it is moved, and its diagonals shift', async () => {
  const [right, down, left, rest] = [-3 / 7, 1 / 7, 5 / 7, 9 / 7];
  const hat = (value: number) => padWith('hat', [0, 0, value]);
  await bind('hat', 'left', heard(hat(0), hat(left), hat(rest)));
  await bind('hat', 'right', heard(hat(rest), hat(right), hat(rest)));
  await bind('hat', 'down', heard(hat(rest), hat(down), hat(rest)));
  const held = [0, rest, -1, left, 3 / 7, down, -1 / 7, right].map((value) => buttonsOf(hat(value)));
  expect(held).toEqual([0, 0, 0, 2, 2, 4, 1, 1]);
});

test('a trigger that rests at one end, and a button that is stuck, are not taken for presses', async () => {
  const odd = (trigger: number) => padWith('odd', [0, 0, trigger], [7]);
  await bind('odd', 'a', heard(odd(-1), odd(0.2), odd(1), odd(-1)));
  expect([-1, 1].map((trigger) => buttonsOf(odd(trigger)))).toEqual([0, CONTROLS.a.bit]);
});

test('a button that is bound leaves the control that had it', async () => {
  await bind('swapped', 'a', heard(padWith('swapped', [], [0]), padWith('swapped', [])));
  expect(bindingsOf('swapped')).toMatchObject({ a: [{ button: 0 }], b: [{ button: 2 }] });
});
