import { keyOf } from '../shared/ui/keys';
import { isTyping } from '../unported/dom';

// The NES's own bits, as in src/nes/console.hpp.
const BUTTONS: Record<string, number> = { a: 0x80, b: 0x40, down: 0x04, left: 0x02, right: 0x01 };

const KEYS: Record<string, string> = {
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowDown: 'down',
  ArrowUp: 'a',
  x: 'a',
  z: 'b',
};

// By index in the standard gamepad layout. As on the NES's pad, A lies to the right of B.
const GAMEPAD: Record<number, string> = { 0: 'b', 1: 'a', 2: 'b', 3: 'a', 13: 'down', 14: 'left', 15: 'right' };
const GAMEPAD_START = 9;
const STICK_THRESHOLD = 0.5;

const bitOf = (name: string | undefined): number => BUTTONS[name ?? ''] ?? 0;

const SIDEWAYS = bitOf('left') | bitOf('right');

/** One direction at a time, since Down stops a piece from shifting. Many NES-style pads report their cross so. */
function stickButton([x = 0, y = 0]: readonly number[]): number {
  if (Math.max(Math.abs(x), y) < STICK_THRESHOLD) return 0;
  return bitOf(y > Math.abs(x) ? 'down' : x < 0 ? 'left' : 'right');
}

/** A person's keyboard, gamepads and touch buttons, as one NES pad. The console itself supplies the auto-repeat. */
export class Pad {
  private readonly held = new Map<string | number, number>();
  private tapped = 0;
  private lastRead = 0;
  private laterSide = bitOf('right');
  private startWasDown = false;

  /** Keys are taken only while `isInUse`. */
  constructor(touchButtons: HTMLElement, isInUse: () => boolean) {
    addEventListener('keydown', (event) => {
      const bit = isInUse() && !isTyping(event) ? bitOf(KEYS[keyOf(event)]) : 0;
      if (bit === 0) return;
      event.preventDefault();
      if (!this.held.has(event.code)) this.press(event.code, bit);
    });
    addEventListener('keyup', (event) => this.held.delete(event.code));
    addEventListener('blur', () => {
      this.held.clear();
    });
    touchButtons.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      if (event.target instanceof HTMLElement) this.press(event.pointerId, bitOf(event.target.dataset.button));
    });
    touchButtons.addEventListener('contextmenu', (event) => {
      event.preventDefault();
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      addEventListener(type, (event) => this.held.delete(event.pointerId));
    }
  }

  /** The buttons for the coming frame. A tap that fell between two frames still counts, and the later side wins. */
  read(): number {
    let buttons = this.tapped;
    this.tapped = 0;
    for (const bit of this.held.values()) buttons |= bit;
    for (const gamepad of gamepads()) {
      gamepad.buttons.forEach(({ pressed }, index) => (buttons |= pressed ? bitOf(GAMEPAD[index]) : 0));
      buttons |= stickButton(gamepad.axes);
    }
    const newSide = buttons & ~this.lastRead & SIDEWAYS;
    if (newSide !== 0 && newSide !== SIDEWAYS) this.laterSide = newSide;
    this.lastRead = buttons;
    // The NES's cross cannot be pressed both ways, and its game would take Right.
    return (buttons & SIDEWAYS) === SIDEWAYS ? (buttons & ~SIDEWAYS) | this.laterSide : buttons;
  }

  forgetTaps(): void {
    this.tapped = 0;
  }

  /** Whether a gamepad's Start has gone down since the last call. */
  startPressed(): boolean {
    const wasDown = this.startWasDown;
    this.startWasDown = gamepads().some((gamepad) => gamepad.buttons[GAMEPAD_START]?.pressed);
    return this.startWasDown && !wasDown;
  }

  private press(source: string | number, bit: number): void {
    this.held.set(source, bit);
    this.tapped |= bit;
  }
}

/** Some browsers offer gamepads to secure sites alone. */
function gamepads(): Gamepad[] {
  return 'getGamepads' in navigator ? navigator.getGamepads().filter((gamepad) => gamepad !== null) : [];
}
