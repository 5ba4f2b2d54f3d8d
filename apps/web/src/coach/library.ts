import { counted } from '../dom';
import { MEGABYTE } from '../files';
import { byName } from './inputs';
import type { ReviewedGame } from './judging';
import type { DrillProgress } from './protocol';
import { type Change, Storage, type Tables } from './storage';

export const MAX_GAMES = 1000;
export const MAX_LIBRARY_BYTES = 256 * MEGABYTE;

export type KeptEntry = Tables['entries'];

export const gzipped = (parts: BlobPart[]): Promise<ArrayBuffer> =>
  new Response(new Blob(parts).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();

const inflated = (bytes: ArrayBuffer): Promise<string> =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();

function byAge({ date, figures }: KeptEntry, other: KeptEntry): number {
  const { file, game, player } = other.figures;
  return date - other.date || byName(figures.file, file) || figures.game - game || figures.player - player;
}

const removalOf = (id: string): Change[] => [
  { table: 'entries', id },
  { table: 'games', id },
];

/** The reviewed games that this browser keeps, and how their drills have gone. */
export class Library extends EventTarget {
  private readonly storage = new Storage();

  /** Why some of it will be gone when the page is closed. */
  get fault(): string | undefined {
    return this.storage.fault?.message;
  }

  /** The oldest first. Read anew each time, since another window may have added some. */
  async entries(): Promise<KeptEntry[]> {
    return (await this.storage.all('entries')).sort(byAge);
  }

  async game(id: string): Promise<ReviewedGame> {
    const [entry, game] = [await this.storage.get('entries', id), await this.storage.get('games', id)];
    if (!entry || !game) throw new Error('That game is no longer in the library.');
    return { entry, json: await inflated(game.json), record: game.record };
  }

  /** Each takes the place of an earlier review of the same game, or of its beginning. */
  async keep(games: AsyncIterable<ReviewedGame> | Iterable<ReviewedGame>): Promise<void> {
    const kept = new Map((await this.entries()).map((entry) => [entry.id, entry]));
    let refused = 0;
    let fault: unknown;
    try {
      for await (const { entry, json, record, beginnings = [] } of games) {
        const { id } = entry;
        const replaced = [id, ...beginnings].flatMap((old) => kept.get(old) ?? []);
        const others = [...kept.values()].filter((other) => !replaced.includes(other));
        const size = JSON.stringify(entry).length + json.length + Math.ceil((record.length * 4) / 3);
        if (others.length >= MAX_GAMES || others.reduce((sum, other) => sum + other.size, size) > MAX_LIBRARY_BYTES) {
          refused++;
          continue;
        }
        const row = { ...entry, size, date: Math.min(entry.date, ...replaced.map(({ date }) => date)) };
        for (const old of replaced) kept.delete(old.id);
        kept.set(id, row);
        const changes: Change[] = [
          ...replaced.flatMap((old) => (old.id === id ? [] : removalOf(old.id))),
          { table: 'entries', id, row },
          { table: 'games', id, row: { id, json: await gzipped([json]), record } },
        ];
        await this.storage.write(changes).catch((error: unknown) => (fault = error));
      }
    } finally {
      this.dispatchEvent(new Event('change'));
    }
    if (refused > 0) {
      const limit = `${counted(MAX_GAMES, 'game')} or ${MAX_LIBRARY_BYTES / MEGABYTE} MB`;
      throw new Error(`The library is full at ${limit}: ${counted(refused, 'game')} left out. Remove some old ones.`);
    }
    if (fault instanceof Error) throw fault;
  }

  /** How their drills went stays, in case the games come back. */
  async remove(ids: string[]): Promise<void> {
    await this.storage.write(ids.flatMap(removalOf)).finally(() => this.dispatchEvent(new Event('change')));
  }

  async progress(): Promise<Map<string, DrillProgress>> {
    return new Map((await this.storage.all('progress')).map(({ id, ...progress }) => [id, progress]));
  }

  setProgress(drills: [id: string, progress: DrillProgress][]): Promise<void> {
    return this.storage.write(drills.map(([id, progress]) => ({ table: 'progress', id, row: { ...progress, id } })));
  }
}
