// The engine's part in a review.
import type { Drill, GameFigures, Heading, JudgedGame, Summary, Unit, UnreadPart } from './coach_protocol';
import { type Engine, type PlayerFile, withEngine } from './engine';
import type { Settings } from './protocol';

const OPENING_MOVES = 8;

/** The games of one file, ready to be judged. */
export interface Source {
  name: string;
  bytes: Uint8Array;
  /** When it was played, as far as is known, in milliseconds since 1970. */
  date: number;
  warnings: string[];
  unread: UnreadPart[];
  /** For a single game that has its id in the library already. */
  id?: string;
  video?: File;
}

/** What the library lists of a game. */
export interface Entry {
  id: string;
  date: number;
  judge: string;
  unit: Unit;
  warnings: string[];
  unread: UnreadPart[];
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
  return {
    entry: { ...about, id, figures, drills, opening: ids[OPENING_MOVES - 1] },
    json,
    record,
    beginnings: ids.slice(0, -1),
  };
}

export async function judge(
  engine: Engine,
  player: PlayerFile,
  source: Source,
  settings: Settings,
): Promise<ReviewedGame[]> {
  const { name, date } = source;
  await engine.use(player);
  const { bytes, games, ...file } = await engine.call('review', { name, settings }, source.bytes);
  const warnings = [...source.warnings, ...file.warnings];
  const unread = source.unread.concat(file.unread);
  let start = 0;
  return games.map((game) => {
    const about = { ...file, date, warnings, unread, videoSize: source.video?.size };
    return reviewedGame(game, about, bytes.slice(start, (start += game.recordSize)), source.id);
  });
}

export const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);

/** The games pass through the engine one at a time, the oldest first. */
export async function sumUp(engine: Engine, games: AsyncIterable<string> | Iterable<string>): Promise<Summary> {
  for await (const json of games) await engine.call('collect', { whole: false }, encoded(json));
  return engine.call('summary', {});
}

/** What `review --out` writes: HTML if `page` is given, and else JSON. */
export function reportOf(heading: Heading, games: string[], page?: { script: string; style: string }) {
  return withEngine(async (engine) => {
    for (const json of games) await engine.call('collect', { whole: true }, encoded(json));
    return (await engine.call('report', { heading, ...page })).bytes;
  });
}
