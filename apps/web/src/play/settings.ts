// A game's settings, as its address has them: the flags of `play`, and the practice room's own.
import type { Settings } from '../shared/engine/protocol';
import { playerChoices } from '../shared/roster';
import { type Choices, SETTINGS } from '../shared/settings';
import { faultIn, flagOf } from '../shared/ui/fields';

export const POSITION = ['board', 'lines', 'score', 'piece', 'next', 'pieces'];

const MOST_PAL_TAPS = 25;
const BOT_HANDS = ['taps', 'reaction', 'misdrops', 'plain-moves', 'quick-tap'];

export const MODES: Choices = [
  ['play', 'You'],
  ['race', 'You, in a race'],
  ['watch', 'A bot'],
];

const SPEEDS: Choices = [
  ['0.25', '¼ speed'],
  ['0.5', '½ speed'],
  ['0.75', '¾ speed'],
  ['1', 'Real time'],
  ['2', '2×'],
  ['4', '4×'],
  ['16', '16×'],
  ['0', 'Flat out'],
];

/** A person can only slow down. */
export const speedsFor = ({ mode }: Settings): Choices => (mode === 'watch' ? SPEEDS : SPEEDS.slice(0, 4));

export const randomSeed = (): string => String(1 + Math.floor(Math.random() * 999_999));

export const differences = (one: Settings, other: Settings): string[] =>
  Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);

export const without = (settings: Settings, names: string[]): Settings =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));

/** Whether a setting plays a part in this game. A person needs a pad, and so NES rules. */
export function applies(
  name: string,
  { mode, rules = 'nes', taps = '', opponent, practice, start }: Settings,
): boolean {
  const das = taps.startsWith('das');
  if (mode === 'race' && opponent && [...BOT_HANDS, 'player', 'goal'].includes(name)) return false;
  if (
    start &&
    (name === 'board' || (name === 'lines' && start === 'transition') || (name === 'level' && start === 'level-29'))
  )
    return false;
  const when: Record<string, boolean | undefined> = {
    opponent: mode === 'race',
    practice: mode === 'play',
    speed: mode === 'watch' || practice === 'true',
    height: rules === 'research',
    'plain-moves': rules === 'nes' && !das,
    'quick-tap': rules === 'nes' && das,
  };
  if ([...BOT_HANDS, 'killscreen', 'region', 'start', 'pieces'].includes(name)) return when[name] ?? rules === 'nes';
  return when[name] ?? (rules !== 'research' || !['level', 'gym-seed', 'goal'].includes(name));
}

function isValid(name: string, value: string, asked: Settings): boolean {
  const own: Record<string, Choices | undefined> = {
    mode: MODES,
    speed: speedsFor(asked),
    player: playerChoices.peek(),
  };
  const choices = own[name] ?? SETTINGS[name]?.choices;
  const flag = flagOf('play', name);
  if (name === 'rules' && asked.mode !== 'watch') return value === 'nes';
  if (!flag && !Object.hasOwn(own, name)) return false;
  return choices
    ? choices.some(([choice]) => choice === value)
    : flag !== undefined && faultIn(value, flag) === undefined;
}

/** As a link may spell it. A bare switch is on. */
function tidied(name: string, text: string): string {
  if (flagOf('play', name)?.type === 'switch') return text === '' ? 'true' : text === 'false' ? '' : text;
  return (['piece', 'next', 'pieces'].includes(name) ? text.toUpperCase() : text).trim().replace(/\r?\n/g, '/');
}

export const tidyLink = (asked: Settings): Settings =>
  Object.fromEntries(Object.entries(asked).map(([name, text]) => [name, tidied(name, text)]));

/** The settings that make a game, with a seed, and those that it does not take, as `name=value`. */
export function fitted(given: Settings): { settings: Settings; refused: string[] } {
  const asked = { ...given, mode: MODES.some(([mode]) => mode === given.mode) ? (given.mode ?? '') : 'watch' };
  const filled = Object.entries(given).filter(([, value]) => value !== '');
  const valid = {
    mode: asked.mode,
    ...Object.fromEntries(filled.filter(([name, value]) => isValid(name, value, asked))),
  };
  const inMode = Object.fromEntries(Object.entries(valid).filter(([name]) => applies(name, valid)));
  const settings: Settings = Object.fromEntries(Object.entries(inMode).filter(([name]) => applies(name, inMode)));
  const refused = filled.filter(([name, value]) => settings[name] !== value);
  if (settings.region === 'pal' && Number(settings.taps) > MOST_PAL_TAPS) settings.taps = String(MOST_PAL_TAPS);
  if (!('seed' in settings)) settings.seed = randomSeed();
  return { settings, refused: refused.map(([name, value]) => `${name.slice(0, 40)}=${value.slice(0, 40)}`) };
}
