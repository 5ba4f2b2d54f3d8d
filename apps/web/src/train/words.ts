// The server's messages are those of the command line. Here their advice is given in the page's terms.

const REWORDED: [RegExp, string][] = [[/^--field picks one$/, 'to learn from one, choose a side under “Whose game”']];

/** A flag or a command, neither of which the page has. */
const OF_COMMAND_LINE = /(^|[\s(])(--|-D)[A-Za-z]|`/;

/** `files` are the user's, whose names may hold anything and stay as they are. */
export function inPageWords(message: string, files: string[] = []): string {
  const file = files.find((name) => name !== '' && message.startsWith(name));
  const [cause = '', ...advice] = message.slice(file?.length).split('; ');
  const reworded = (part: string) => REWORDED.reduce((text, [from, to]) => text.replace(from, to), part);
  const kept = advice.map(reworded).filter((part) => !OF_COMMAND_LINE.test(part));
  const text = [reworded(cause), ...kept].join('; ').replace(/(?<![.?])$/, '.');
  return file === undefined ? text.charAt(0).toUpperCase() + text.slice(1) : file + text;
}

/** Why a run failed, and what to do. */
export function explainFailure(message: string, files: string[]): string {
  const text = inPageWords(message, files);
  if (message.includes('to learn from')) return `${text} Add a longer game, and press Start again.`;
  const aboutFile = files.some((name) => name !== '' && message.startsWith(name));
  return `${text} ${aboutFile ? 'Remove that file from the list or add another, and press' : 'Press'} Start again.`;
}
