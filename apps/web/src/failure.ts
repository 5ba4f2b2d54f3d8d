// The engine's and the server's errors. Their messages advise in the command line's terms, so those that the page can
// meet have a code, and are worded here.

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
  diverged: ({ step = '' }) => `training diverged at step ${step}`,
  out_of_memory: () => 'the server is out of memory',
};

/** A flag that is named as the place becomes the page's field of that name. */
export function inPageWords({ error, code, values }: Failure): string {
  const { place = '', cause = '' } = values;
  return WORDS[code]?.(values) ?? (place.startsWith('--') ? `${place.slice(2)}: ${cause}` : error);
}

/** With a capital and a full stop. `files` are the user's, whose names stay as they are. */
export function asSentence(text: string, files: string[] = []): string {
  const startsWithFile = files.some((name) => name !== '' && text.startsWith(name));
  const stop = text.endsWith('.') || text.endsWith('?') ? '' : '.';
  return (startsWithFile ? text : text.charAt(0).toUpperCase() + text.slice(1)) + stop;
}
