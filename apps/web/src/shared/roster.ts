// The shipped bots and the user's own.
import { computed, signal } from '@preact/signals';

import { type PlayerFile, withEngine } from './engine/engine';
import { MEGABYTE, readFile } from './files';
import type { Choices } from './settings';
import { fetchGzipped, site } from './site_files';

const MAX_PLAYER_BYTES = 64 * MEGABYTE;

/** A few words for a menu, and a sentence. */
const ABOUT: Record<string, [kind: string, about: string] | undefined> = {
  champion: ['the strongest', 'It taught itself, by playing. It says what each move is worth in points.'],
  cnn: ['plays by sight', 'A neural network that looks at a picture of the board. The champion taught it.'],
  human: ['copies people', 'A neural network that the champion taught, and that then studied games by people.'],
  apprentice: ['plays with DAS', 'A neural network that the champion taught to play with DAS.'],
  genetic: ['bred to survive', 'A simple formula, bred over many generations. It plays to survive, not to score.'],
  survivor: ['bred to survive longer', 'A larger formula, bred over many generations. It plays to survive.'],
  dellacherie: ['a classic formula', "Pierre Dellacherie's formula of six parts. It plays to survive."],
  'el-tetris': ['a classic formula, tuned', "Dellacherie's formula, tuned by a computer. It plays to survive."],
  bcts: ['a 2009 research bot', 'A formula from a research paper. It plays to survive, not to score.'],
  dt10: ['a research bot, for low boards', 'A formula from a research paper, tuned on a board of 10 rows.'],
  dt20: ['a research bot, for survival', 'A formula from a research paper. It plays to survive, not to score.'],
};

const shipped = new Map<string, PlayerFile>();
const own = signal<(PlayerFile & { content: Uint8Array })[]>([]);

function shippedPlayer(name: string): PlayerFile | undefined {
  const file = site.players.find((player) => player.name === name)?.file;
  if (file && !shipped.has(name)) {
    let bytes: Uint8Array | undefined;
    shipped.set(name, { name, bytes: async () => (bytes ??= await fetchGzipped(file)) });
  }
  return shipped.get(name);
}

const find = (name: string) => shippedPlayer(name) ?? own.peek().find((player) => player.name === name);

export function playerNamed(name: string): PlayerFile {
  const player = find(name);
  if (!player) throw new Error(`There is no bot called ${name}.`);
  return player;
}

export const usualJudge = (): PlayerFile => playerNamed(site.players[0]?.name ?? '');

/** A judge of the user's own is gone after a reload; the usual one stands in. */
export const judgeNamed = (name = ''): PlayerFile => find(name) ?? usualJudge();

/** The name, with what it is. */
export const playerLabel = (name: string): string => `${name} (${ABOUT[name]?.[0] ?? 'your own'})`;

export const aboutPlayer = (name: string): string =>
  ABOUT[name]?.[1] ?? 'Your own bot. It stays here until the page is closed.';

export const playerChoices = computed((): Choices =>
  [...site.players, ...own.value].map(({ name }) => [name, playerLabel(name)]),
);

/** Lists a player, and returns its name in the menus. That is numbered if another player has the file's name. */
export function addPlayer(fileName: string, content: Uint8Array): string {
  const isSame = (bytes: Uint8Array) =>
    bytes.length === content.length && bytes.every((byte, at) => byte === content[at]);
  for (let number = 1; ; number++) {
    const name = number === 1 ? fileName : fileName.replace(/(\.\w+)*$/, ` (${number})$&`);
    if (own.peek().some((player) => player.name === name && isSame(player.content))) return name;
    if (find(name)) continue;
    own.value = [...own.peek(), { name, content, bytes: () => Promise.resolve(content) }];
    return name;
  }
}

/** Tries the file in an engine of its own first, so that a bad one disturbs no game. */
export async function loadPlayer(file: File): Promise<string> {
  const bytes = await readFile(file, MAX_PLAYER_BYTES);
  await withEngine((engine) => engine.call('load', { name: file.name }, bytes));
  return addPlayer(file.name, bytes);
}
