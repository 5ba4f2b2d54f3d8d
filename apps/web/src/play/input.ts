// The keyboard, the gamepads and the display's clock, while a game is on show.
import { effect, signal } from '@preact/signals';

import { attempt } from '../shared/notice';
import { act, hint, newGame, pad, pausePerson, pressStart, restart, step, tick, undo } from './actions';
import { buttonsOf, controlOfKey, CONTROLS, gamepads } from './bindings';
import { keyOf } from '../shared/ui/keys';
import type { Game } from './game';
import { game, paused } from './stage';

// A browser reads a gamepad this often. Once a display frame would lose the taps of a roll.
const POLL_MILLISECONDS = 4;

const SHORTCUTS: Record<string, ((shown: Game) => unknown) | undefined> = {
  '.': step,
  r: restart,
  n: newGame,
  h: hint,
  u: undo,
};

/** While the user binds them, keys and pads are not the game's. */
export const binding = signal(false);

/** The ids of those that are plugged in, and whether the browser knows each one's layout. */
export const connectedPads = signal<{ id: string; isStandard: boolean }[]>([]);

let startWasDown = false;

function pollPads(): void {
  const all = gamepads();
  const found = all.map(({ id, mapping }) => ({ id, isStandard: mapping === 'standard' }));
  if (JSON.stringify(found) !== JSON.stringify(connectedPads.peek())) connectedPads.value = found;
  const buttons = all.reduce((held, each) => held | buttonsOf(each), 0);
  const startIsDown = (buttons & CONTROLS.start.bit) !== 0;
  if (startIsDown && !startWasDown && !binding.peek()) attempt(pressStart);
  startWasDown = startIsDown;
  pad.hold('gamepads', binding.peek() ? 0 : buttons & ~CONTROLS.start.bit, performance.now());
}

/** Enter and Space belong to a button or a link that has the focus. In the form, Enter starts a game that waits. */
function mayStart({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || !target.matches('button, a, summary, input, select')) return true;
  if (target.matches('nav [aria-current]') || (key !== 'Enter' && key !== ' ')) return !target.matches('input, select');
  const shown = game.peek();
  const isEdited =
    target instanceof HTMLInputElement &&
    target.type === 'text' &&
    target.value !== (shown?.settings.peek()[target.name] ?? '');
  return key === 'Enter' && target.matches('#game [name]') && !isEdited && shown?.personPlays.peek() === true;
}

function pressKey(event: KeyboardEvent): void {
  if (binding.peek()) return;
  const control = controlOfKey(event);
  const isTyping =
    event.target instanceof Element && event.target.matches('input:not([type=checkbox], [type=file]), select');
  const isBrowsers =
    (event.ctrlKey && event.key !== 'Control') || (event.altKey && event.key !== 'Alt') || event.metaKey;
  const shortcut = SHORTCUTS[keyOf(event)];
  if (
    control &&
    control !== 'start' &&
    game.peek()?.personPlays.peek() &&
    !isTyping &&
    (!isBrowsers || !paused.peek())
  ) {
    pad.hold(event.code, CONTROLS[control].bit, event.timeStamp);
  } else if (isBrowsers || (control === 'start' ? !mayStart(event) : isTyping)) {
    return;
  } else if (control === 'start') {
    if (!event.repeat) attempt(pressStart);
  } else if (control && game.peek()?.person.peek()) {
    // A key of the game's that is still pressed after the top-out is no shortcut.
  } else if (keyOf(event) === 'p') {
    if (!event.repeat) attempt(() => pressStart(paused.peek() ? 'run' : 'pause'));
  } else if (shortcut) {
    if (!event.repeat || shortcut === step) attempt(() => act(shortcut));
  } else {
    return;
  }
  event.preventDefault();
}

/** Returns what ends it. */
export function takeInput(): () => void {
  const ending = new AbortController();
  const options = { signal: ending.signal };
  const leave = () => {
    pad.letGo();
    pausePerson();
  };
  addEventListener('keydown', pressKey, options);
  addEventListener('keyup', ({ code, timeStamp }) => pad.hold(code, 0, timeStamp), options);
  addEventListener('blur', leave, options);
  const stopPolling = effect(() => {
    const timer = connectedPads.value.length > 0 ? setInterval(pollPads, POLL_MILLISECONDS) : undefined;
    return () => clearInterval(timer);
  });
  let request = requestAnimationFrame(function onFrame(time) {
    request = requestAnimationFrame(onFrame);
    pollPads();
    tick(time);
  });
  return () => {
    ending.abort();
    stopPolling();
    cancelAnimationFrame(request);
    leave();
  };
}
