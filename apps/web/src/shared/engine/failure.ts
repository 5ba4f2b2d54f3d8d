// The engine's and the server's errors. Their messages advise in the command line's terms, and are worded anew here.
import { SETTINGS } from '../settings';
import { capitalised } from '../words';

/** Ends work that was stopped. It is no news to the user, who asked for it. */
export class Cancelled extends Error {}

export interface Failure {
  error: string;
  code: string;
  values: Record<string, string | undefined>;
}

const WORDS: Record<string, (values: Failure['values']) => string> = {
  no_field: ({ file = '', also = '' }) => `${file}: no Tetris field was found in it${also}`,
  several_players: ({ file = '', players = '' }) =>
    `${file}: it shows ${players} players; choose one, or every player, under “Whose game”`,
  too_few_games: () => 'there are too few games to keep some out of training',
  diverged: ({ step = '' }) => `the training went wrong at step ${step}`,
  out_of_memory: () => 'this computer is out of memory',
};

/** Each flag becomes the label of its field. A message that begins with a setting's name has no dashes before it. */
export function withoutFlags(text: string): string {
  return text.replace(/(?<![\w-])--([a-z][a-z-]*)|^([a-z-]+)(?= is )/g, (found, flag?: string, name?: string) => {
    const label = SETTINGS[flag ?? name ?? '']?.label;
    return label ? `“${label}”` : found;
  });
}

export const inPageWords = ({ error, code, values }: Failure): string => WORDS[code]?.(values) ?? withoutFlags(error);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** With a capital and a full stop. `files` are the user's, whose names stay as they are. */
export function asSentence(text: string, files: string[] = []): string {
  const startsWithFile = files.some((name) => name !== '' && text.startsWith(name));
  const stop = text.endsWith('.') || text.endsWith('?') ? '' : '.';
  return (startsWithFile ? text : capitalised(text)) + stop;
}
