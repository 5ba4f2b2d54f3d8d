import type { Settings } from '../shared/engine/protocol';
import { aboutPlayer } from '../shared/roster';
import { byId, field, fieldsOf, menu, setText } from '../unported/dom';
import { fillPlayers } from '../unported/forms';

const POSITION = ['board', 'lines', 'score', 'piece', 'next'];
const MOST_PAL_TAPS = 25;

const randomSeed = (): string => String(1 + Math.floor(Math.random() * 999_999));

export function differences(one: Settings, other: Settings): string[] {
  return Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
}

export const samePosition = (one: Settings, other: Settings): boolean =>
  POSITION.every((name) => one[name] === other[name]);

/** The settings of a game, as fields that are named after the flags of `play`. */
export class GameForm {
  readonly element = byId('game', HTMLFormElement);

  constructor() {
    fillPlayers(menu(this.element, 'player'));
  }

  /** Fits the form to its own choices, and gives the fields that apply and are filled in. An empty seed gets one. */
  read(): Settings {
    this.fitToMode();
    const seed = this.field('seed');
    seed.value = seed.value.trim() || randomSeed();
    const fields = Object.entries(fieldsOf(this.element)).map(([name, value]) => [name, value.trim()] as const);
    const settings = Object.fromEntries(fields.filter(([, value]) => value !== ''));
    setText(byId('about-player', HTMLElement), aboutPlayer(settings.player ?? ''));
    byId('clear-position', HTMLElement).hidden = !POSITION.some((name) => name in settings);
    return settings;
  }

  /** Shows these and the defaults of the rest. Returns those that it does not take, as `name=value`. */
  write(settings: Settings): string[] {
    this.element.reset();
    const wanted = Object.entries(settings).map(([name, value]) => [name, this.offer(name, value)] as const);
    const taken = this.read();
    const more = byId('more-settings', HTMLDetailsElement);
    more.open ||= Object.keys(taken).some((name) => more.contains(this.field(name)));
    const refused = wanted.filter(([name, value]) => value !== '' && taken[name] !== value);
    return refused.map(([name, value]) => `${name.slice(0, 40)}=${value.slice(0, 40)}`);
  }

  set(name: string, value: string): void {
    this.field(name).value = value;
  }

  clearPosition(): void {
    for (const name of POSITION) this.set(name, '');
  }

  private field(name: string): HTMLInputElement | HTMLSelectElement {
    return field(this.element, name);
  }

  /** Sets the field if there is one and it takes the value. Returns it as the field would. A bare switch is on. */
  private offer(name: string, text: string): string {
    const input = this.element.querySelector<HTMLInputElement>(`[name="${CSS.escape(name)}"]`);
    if (input?.type === 'checkbox') {
      input.checked = text === '' || text === 'true';
      return input.checked ? 'true' : text === 'false' ? '' : text;
    }
    const value = (name === 'piece' || name === 'next' ? text.toUpperCase() : text).trim().replace(/\r?\n/g, '/');
    if (!input || value === '') return value;
    const before = input.value;
    input.disabled = false; // or it would pass any check
    input.value = value;
    if (input.value !== value || !input.checkValidity()) input.value = before;
    return value;
  }

  /** A person needs a pad, and so NES rules, and cannot play flat out. */
  private fitToMode(): void {
    const watching = this.field('mode').value === 'watch';
    if (!watching) this.set('rules', 'nes');
    const rules = this.field('rules').value;
    const taps = this.field('taps');
    if (this.field('region').value === 'pal' && Number(taps.value) > MOST_PAL_TAPS) taps.value = String(MOST_PAL_TAPS);
    const das = taps.value.startsWith('das');
    const enabled = {
      speed: watching,
      level: rules !== 'research',
      'gym-seed': rules !== 'research',
      height: rules === 'research',
      taps: rules === 'nes',
      reaction: rules === 'nes',
      killscreen: rules === 'nes',
      region: rules === 'nes',
      misdrops: rules === 'nes',
      goal: rules !== 'research',
      'plain-moves': rules === 'nes' && !das,
      'quick-tap': rules === 'nes' && das,
    };
    for (const [name, on] of Object.entries(enabled)) this.field(name).disabled = !on;
    for (const option of menu(this.element, 'rules').options) option.disabled = !watching && option.value !== 'nes';
  }
}
