// The engine's part in a review.
import { YOU } from '../library/library';
import type { Heading, JudgedFile, JudgedGame, Summed, UnreadPart } from './coach_protocol';
import { type Engine, type PlayerFile, withEngine } from './engine';
import type { Settings } from './protocol';
import type { Drill, GameFigures, Unit } from './results';

const OPENING_MOVES = 3;

/** The games of one file, ready to be judged. */
export interface Source {
  name: string;
  /** The file, or a .games file for each of its games. */
  records: Uint8Array[];
  /** When it was played, as far as is known, in milliseconds since 1970. */
  date: number;
  warnings: string[];
  unread: UnreadPart[];
  videoSize?: number;
  /** The names of its fields, from the left. */
  people?: string[];
  /** Whether it shows the same hands as the files that the engine has judged before it. */
  pooled?: boolean;
}

/** What the library lists of a game. */
export interface Entry {
  id: string;
  date: number;
  judge: string;
  unit: Unit;
  warnings: string[];
  unread: UnreadPart[];
  /** Those of an earlier release lack the newer keys. */
  figures: GameFigures;
  drills: Drill[];
  /** Whose game it is. Empty while nobody has said. */
  person?: string;
  /** The id that it had after its first moves, by which a part of it is found. */
  opening?: string;
  /** In bytes, if it was read from a video. */
  videoSize?: number;
}

export interface ReviewedGame {
  entry: Entry;
  /** A GameReview. */
  json: string;
  /** A .games file, so that it can be judged again; empty if the review came without one. */
  record: Uint8Array;
  /** The ids that the game had while it was shorter. */
  beginnings?: string[];
}

export function reviewedGame(
  { ids, figures, drills, json }: JudgedGame,
  about: Omit<Entry, 'id' | 'figures' | 'drills'>,
  record: Uint8Array,
  id = ids.at(-1) ?? '',
): ReviewedGame {
  const entry = { ...about, id, figures, drills, opening: ids[OPENING_MOVES - 1] };
  return { entry, json, record, beginnings: ids.slice(0, -1) };
}

/** A file with one player is taken for the user's own. */
export function gamesOf({ bytes, games, ...file }: JudgedFile, source: Source): ReviewedGame[] {
  const { date, videoSize, people = games.some(({ figures }) => figures.player > 1) ? [] : [YOU] } = source;
  const [warnings, unread] = [[...source.warnings, ...file.warnings], source.unread.concat(file.unread)];
  let start = 0;
  return games.map((game) => {
    const about = { ...file, date, warnings, unread, videoSize, person: people[game.figures.player - 1] ?? '' };
    return reviewedGame(game, about, bytes.slice(start, (start += game.recordSize)));
  });
}

/** For judging games of one file again. */
export function sourceOf(games: ReviewedGame[]): Source {
  const { date = 0, warnings = [], unread = [], videoSize, figures } = games[0]?.entry ?? {};
  return { name: figures?.file ?? '', records: games.map(({ record }) => record), date, warnings, unread, videoSize };
}

export async function judge(
  engine: Engine,
  player: PlayerFile,
  source: Source,
  settings: Settings,
): Promise<ReviewedGame[]> {
  const { name, records, pooled } = source;
  const sizes = records.map(({ length }) => length);
  const bytes = new Uint8Array(sizes.reduce((sum, size) => sum + size, 0));
  records.reduce((start, record) => (bytes.set(record, start), start + record.length), 0);
  await engine.use(player);
  return gamesOf(await engine.call('review', { name, settings, sizes, pooled }, bytes), source);
}

export const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);

interface NamedGame {
  json: string;
  /** Without one, the engine goes by the file and the field. */
  person?: string;
}

/** The games pass through the engine one at a time, the oldest first. */
export async function sumUp(engine: Engine, games: AsyncIterable<NamedGame> | Iterable<NamedGame>): Promise<Summed> {
  for await (const { json, person = '' } of games)
    await engine.call('collect', { whole: false, person }, encoded(json));
  return engine.call('summary', {});
}

/** What `review --out` writes: HTML if `page` is given, and else JSON. */
export function reportOf(
  heading: Heading,
  games: string[],
  page?: { script: string; style: string },
): Promise<Uint8Array> {
  return withEngine(async (engine) => {
    for (const json of games) await engine.call('collect', { whole: true, person: '' }, encoded(json));
    return (await engine.call('report', { heading, ...page })).bytes;
  });
}
