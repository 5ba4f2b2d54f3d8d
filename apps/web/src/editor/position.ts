// The editor's position, which is the settings of `move`, and its history.
import { signal } from '@preact/signals';

import { EMPTY_BOARD } from '../shared/cells';
import { withEngine } from '../shared/engine/engine';
import type { Settings } from '../shared/engine/protocol';
import { playerChoices } from '../shared/roster';
import { addressOf } from '../shared/router';
import { SETTINGS } from '../shared/settings';
import { faultIn, flagOf } from '../shared/ui/fields';

const FIRST_STACK = '1100000000 1110001100 1111011110 1111111110 1111111110 1111111110'.replaceAll(' ', '');
const DEFAULTS = { board: EMPTY_BOARD, piece: 'T', rules: 'nes' };
const MAX_UNDO = 500;

export const position = signal<Settings>({ ...DEFAULTS, board: FIRST_STACK.padStart(EMPTY_BOARD.length, '0') });
export const past = signal<Settings[]>([]);
export const future = signal<Settings[]>([]);

export const addressOfPosition = (): string => addressOf('editor', position.value);

/** One stroke is one step to undo: `goesOn` is set for all of it but its first cell. */
export function setPosition(settings: Settings, goesOn = false): void {
  const filled = Object.fromEntries(Object.entries({ ...DEFAULTS, ...settings }).filter(([, value]) => value !== ''));
  if (addressOf('editor', filled) === addressOfPosition()) return;
  if (!goesOn) [past.value, future.value] = [[...past.value.slice(1 - MAX_UNDO), position.value], []];
  position.value = filled;
}

export const change = (fields: Settings, goesOn = false): void => setPosition({ ...position.value, ...fields }, goesOn);

function travel(from: typeof past, to: typeof past): void {
  const wanted = from.value.at(-1);
  if (wanted) [from.value, to.value, position.value] = [from.value.slice(0, -1), [...to.value, position.value], wanted];
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

function isOffered(name: string, value: string): boolean {
  const [flag, words] = [flagOf('rate', name), SETTINGS[name]];
  const choices = name === 'player' ? playerChoices.value : words?.choices;
  if (!flag || !words) return false;
  return value === '' || (choices ? choices.some(([choice]) => choice === value) : !faultIn(value, flag));
}

const read = (text: string) => withEngine((engine) => engine.call('readPosition', { text }));

/** What a link leaves out takes its default. */
export async function openLink(fields: Settings): Promise<void> {
  const { board = EMPTY_BOARD } = fields;
  const given = Object.entries({ ...fields, ...(/^[01]{200}$/.test(board) ? { board } : await read(board)) });
  setPosition(Object.fromEntries(given.filter(([name, value]) => isOffered(name, value))));
  const refused = given.filter(([name, value]) => !isOffered(name, value)).map((field) => field.join('=').slice(0, 40));
  if (refused.length > 0)
    throw new Error(`The link asks for ${refused.slice(0, 5).join(', ')}, which the editor does not offer.`);
}

/** A link to a position, or a board in any form that `move` takes. */
export async function paste(text: string): Promise<void> {
  const [, query] = text.trim().split('#editor?');
  if (query) await openLink(Object.fromEntries(new URLSearchParams(query)));
  else change(text.trim() ? await read(text) : { board: EMPTY_BOARD });
}
