import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { showError } from '../shared/notice';
import { Button } from '../shared/ui/buttons';
import {
  bind,
  bindingsOf,
  type Control,
  CONTROL_NAMES,
  CONTROLS,
  gamepads,
  type Input,
  inputOfKey,
  isBound,
  KEYBOARD,
  nameOf,
  PadListener,
  unbind,
} from './bindings';
import { binding, connectedPads } from './input';

const LISTEN_MILLISECONDS = 8;

/** The controls that are still to be pressed, in turn. */
interface Asked {
  device: string;
  controls: Control[];
}

/** Gives `take` the next thing that is pressed on the device, or nothing after Escape. Returns what ends it. */
function listen(device: string, take: (input?: Input) => void): () => void {
  const listener = new PadListener();
  const onKey = (event: KeyboardEvent) => {
    if (event.key === 'Tab' || (device !== KEYBOARD && event.key !== 'Escape')) return;
    event.preventDefault();
    if (!event.repeat) take(event.key === 'Escape' ? undefined : inputOfKey(event));
  };
  const timer = setInterval(() => {
    const pad = gamepads().find(({ id }) => id === device);
    const input = pad && listener.hear(pad);
    if (input) take(input);
  }, LISTEN_MILLISECONDS);
  addEventListener('keydown', onKey);
  return () => {
    clearInterval(timer);
    removeEventListener('keydown', onKey);
  };
}

function Device({ device, asked, ask }: { device: string; asked?: Asked; ask: (asked: Asked) => void }): VNode {
  const title = device === KEYBOARD ? 'Keyboard' : device.replace(/\(.*|^\w{1,4}-\w{1,4}-/, '') || 'Gamepad';
  const waitsFor = asked?.device === device ? asked.controls[0] : undefined;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {CONTROL_NAMES.map((control) => (
        <Button class="binding" aria-pressed={control === waitsFor} action={() => ask({ device, controls: [control] })}>
          <span>{CONTROLS[control].label}</span>{' '}
          <b>
            {control === waitsFor ? 'Press it now' : bindingsOf(device)[control].map(nameOf).join(' or ') || 'Not set'}
          </b>
        </Button>
      ))}
      <div class="buttons">
        <Button action={() => ask({ device, controls: CONTROL_NAMES })}>Set all</Button>
        <Button disabled={!isBound(device)} action={() => unbind(device)}>
          Reset
        </Button>
      </div>
    </section>
  );
}

export function BindingsDialog(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const asked = useSignal<Asked | undefined>(undefined);
  const { device = '', controls: [control, ...later] = [] } = asked.value ?? {};
  useLayoutEffect(() => {
    dialog.current?.showModal();
    return () => void (binding.value = false);
  }, []);
  useLayoutEffect(() => {
    if (!control) return undefined;
    return listen(device, (input) => {
      asked.value = input && { device, controls: later };
      if (input) bind(device, control, input).catch(showError);
    });
  }, [asked.value]);
  const pads = [...new Set(connectedPads.value.map(({ id }) => id))];
  const closed = () => {
    binding.value = false;
    document.getElementById('stage')?.focus({ preventScroll: true });
  };
  return (
    <dialog ref={dialog} id="bindings" class="card" aria-labelledby="bindings-title" onClose={closed}>
      <header class="toolbar">
        <h2 id="bindings-title">Keys and pads</h2>
        <Button class="primary" action={() => dialog.current?.close()}>
          Done
        </Button>
      </header>
      <p class="quiet" role="status">
        {control
          ? `Press what you want for “${CONTROLS[control].label}”. Escape stops.`
          : 'Choose a row to change it. This browser remembers.'}
      </p>
      <div class="devices">
        {[KEYBOARD, ...pads].map((each) => (
          <Device key={each} device={each} asked={asked.value} ask={(wanted) => (asked.value = wanted)} />
        ))}
      </div>
      {pads.length === 0 && <p class="quiet">To use a pad, plug it in and press one of its buttons.</p>}
    </dialog>
  );
}
