// Reviews that need no file: the library's games, and the built-in examples.
import { signal } from '@preact/signals';

import type { JudgedFile } from '../shared/engine/coach_protocol';
import { withEngine } from '../shared/engine/engine';
import { encoded, gamesOf, type ReviewedGame, sourceOf } from '../shared/engine/judging';
import { settingsOf } from '../shared/engine/position';
import type { Settings } from '../shared/engine/protocol';
import { fromBase64 } from '../shared/files';
import { keptGame, rivalOf } from '../shared/library/library';
import { addressOf, go } from '../shared/router';
import { fetchOwn } from '../shared/site_files';
import { Session } from './session';

/** As example.ts writes it, with the records in base64. */
export type ExampleFile = Omit<JudgedFile, 'bytes'> & { records: string };

const EXAMPLES = {
  game: { name: 'An example game', people: ['A simulated person'] },
  match: { name: 'An example match', people: ['Simulated tapper', 'Simulated DAS player'] },
};

/** The latest that was opened, and the address that names it. */
export const opened = signal<{ address: string; session: Session } | undefined>(undefined);

function sessionOf(games: ReviewedGame[], move?: number, game?: number): Promise<Session> {
  const source = sourceOf(games);
  const [first] = games;
  const { judge = '', unit = 'points' } = first?.entry ?? {};
  const settings = first ? settingsOf(first.entry) : {};
  const heading = { file: source.name, judge, unit, warnings: source.warnings, unread: source.unread, failed: [] };
  return Session.of({ heading, games, settings }, [source], game === undefined ? undefined : { game, move });
}

export async function exampleGames(which: keyof typeof EXAMPLES): Promise<ReviewedGame[]> {
  const { records, ...file } = (await (await fetchOwn(`example_${which}.json`)).json()) as ExampleFile;
  return gamesOf(
    { ...file, bytes: fromBase64(records) },
    { ...EXAMPLES[which], date: Date.now(), records: [], warnings: [], unread: [] },
  );
}

/** With its rival's, as they were judged then. The engine gives an older review the keys that it lacks. */
async function keptSession(id: string, move?: number): Promise<Session> {
  const game = await keptGame(id);
  const rival = rivalOf(game.entry);
  const games = (rival ? [game, await keptGame(rival.id)] : [game]).sort(
    (one, other) => one.entry.figures.player - other.entry.figures.player,
  );
  await withEngine(async (engine) => {
    for (const each of games) each.json = (await engine.call('restore', { practised: [] }, encoded(each.json))).json;
  });
  return sessionOf(games, move, games.indexOf(game));
}

/** Not if the library has got another review of its game since. */
export function isOpen(address: string): boolean {
  const { session } = opened.peek() ?? {};
  return opened.peek()?.address === address && session?.sizesKept === session?.sizesInLibrary();
}

/** Opens what the fields of an address name. */
export async function openStored({ game, example }: Settings, move?: number): Promise<Session> {
  const which = example === 'match' ? 'match' : 'game';
  const session = game ? await keptSession(game, move) : await sessionOf(await exampleGames(which));
  session.isExample = !game;
  opened.value = { address: addressOf('review', game ? { game } : { example: which }), session };
  return session;
}

/** Brings up a game of the library. */
export async function openKept(game: string, move?: number): Promise<void> {
  await openStored({ game }, move);
  go(addressOf('review', { game }));
}
