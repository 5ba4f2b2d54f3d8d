// The reviewed games that this browser keeps, and how their drills have gone.
import { computed, signal } from '@preact/signals';

import type { Entry, ReviewedGame } from '../engine/judging';
import type { DrillProgress, GameFigures, GameReview } from '../engine/results';
import { MEGABYTE } from '../files';
import { usualJudge } from '../roster';
import { byName, counted } from '../words';
import { isBeginningOf } from './sameness';
import { type Change, Storage } from './storage';

export const MAX_GAMES = 1000;
export const MAX_LIBRARY_BYTES = 256 * MEGABYTE;

/** The `person` of the user's own games. */
export const YOU = 'You';

/** `size` is the game's share of an export, before compression. */
export type KeptEntry = Entry & { size: number };

interface Tables {
  entries: KeptEntry;
  /** `json` is gzipped. */
  games: { id: string; json: ArrayBuffer; record: Uint8Array };
  progress: DrillProgress & { id: string };
}

export const libraryStorage = new Storage<Tables>('longbar-library', ['entries', 'games', 'progress'], loadLibrary);

/** The oldest first. */
export const entries = signal<KeptEntry[]>([]);

/** The games that are not known to be another person's. Drills come from these. */
export const ownEntries = computed(() => entries.value.filter(({ person }) => !person || person === YOU));

/** Whether the browser has promised not to erase the library for lack of room. Unknown until it has answered. */
export const isPersistent = signal<boolean | undefined>(undefined);

/** `persist` asks for the promise, which Firefox passes on to the user; `persisted` only looks. */
async function askBrowser(question: 'persist' | 'persisted'): Promise<void> {
  // Only secure pages have `storage`.
  isPersistent.value = 'storage' in navigator && (await navigator.storage[question]().catch(() => false));
}

export const gzipped = (parts: BlobPart[]): Promise<ArrayBuffer> =>
  new Response(new Blob(parts).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();

const inflated = (bytes: ArrayBuffer): Promise<string> =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();

function byAge({ date, figures }: KeptEntry, other: KeptEntry): number {
  const { file, game, player } = other.figures;
  return date - other.date || byName(figures.file, file) || figures.game - game || figures.player - player;
}

/** Runs before any screen is shown, and after each change. */
export async function loadLibrary(): Promise<void> {
  const all = await libraryStorage.all('entries');
  const ofMatches = new Set(all.filter(({ figures }) => figures.player > 1).map(({ figures }) => figures.file));
  // A game that names nobody is the user's, unless its file shows several players.
  for (const entry of all) entry.person ??= ofMatches.has(entry.figures.file) ? '' : YOU;
  entries.value = all.sort(byAge);
  if (isPersistent.value === undefined) void askBrowser('persisted');
}

export async function keptGame(id: string): Promise<ReviewedGame> {
  const [entry, game] = [entries.peek().find((each) => each.id === id), await libraryStorage.get('games', id)];
  if (!entry || !game) throw new Error('That game is not in the library of this browser.');
  return { entry, json: await inflated(game.json), record: game.record };
}

/** The game that was played beside it. An earlier release did not note that, and its games go by their numbers. */
export function rivalOf({ date, figures }: Entry): KeptEntry | undefined {
  const wanted = figures.rival;
  const isRival = ({ file, player, game }: GameFigures) =>
    file === figures.file &&
    player !== figures.player &&
    game === (wanted ?? figures).game &&
    (wanted?.player ?? player) === player;
  return entries.peek().find((other) => other.date === date && isRival(other.figures));
}

const removalOf = (id: string): Change<Tables>[] => [
  { table: 'entries', id },
  { table: 'games', id },
];

const movesIn = (json: string) => (JSON.parse(json) as GameReview).moves;

/** Those of `kept` that are this game too, in whole or in part. */
async function twinsOf({ entry, json, beginnings = [] }: ReviewedGame, kept: KeptEntry[]): Promise<KeptEntry[]> {
  const ids = new Set([entry.id, ...beginnings]);
  const twins = kept.filter(({ id }) => ids.has(id));
  // Reading each game would be slow. The opening may be missing, or in a video be misread.
  const mayBeTwin = ({ opening, videoSize, figures: { file, player } }: Entry) =>
    player === entry.figures.player &&
    ((opening !== undefined && opening === entry.opening) ||
      (file === entry.figures.file && (!opening || !entry.opening || videoSize !== undefined)));
  for (const other of kept.filter((each) => !ids.has(each.id) && mayBeTwin(each))) {
    const stored = await libraryStorage.get('games', other.id);
    const [ours, theirs] = [movesIn(json), stored ? movesIn(await inflated(stored.json)) : []];
    const fromVideo = (entry.videoSize ?? other.videoSize) !== undefined;
    if (isBeginningOf(ours, theirs, fromVideo) || isBeginningOf(theirs, ours, fromVideo)) twins.push(other);
  }
  return twins;
}

/** A part gives way to the whole game, and another judge's opinion to the one that the drills came from. */
function givesWay({ figures, judge }: Entry, kept: Entry): boolean {
  const longer = figures.pieces - kept.figures.pieces;
  return longer < 0 || (longer === 0 && judge !== kept.judge && judge !== usualJudge().name);
}

/** It inherits the date, the person, and each drill that has been practised. */
function inPlaceOf(replaced: KeptEntry[], entry: Entry, progress: Map<string, DrillProgress>): Entry {
  const practised = replaced.flatMap(({ drills }) => drills).filter(({ id }) => progress.has(id));
  return {
    ...entry,
    date: Math.min(entry.date, ...replaced.map(({ date }) => date)),
    person: replaced.find(({ person }) => person)?.person ?? entry.person,
    drills: [...entry.drills, ...practised.filter(({ id }) => entry.drills.every((drill) => drill.id !== id))],
  };
}

/** Each takes the place of an earlier review of the same game. Returns the id under which each is kept. */
export async function keep(games: AsyncIterable<ReviewedGame> | Iterable<ReviewedGame>): Promise<string[]> {
  await loadLibrary();
  const progress = await drillProgress();
  const ids: string[] = [];
  let kept = entries.peek();
  let refused = 0;
  let fault: unknown;
  try {
    for await (const game of games) {
      const { json, record } = game;
      const replaced = await twinsOf(game, kept);
      const better = replaced.find((twin) => givesWay(game.entry, twin));
      const { id } = better ?? game.entry;
      ids.push(id);
      if (better) continue;
      const entry = inPlaceOf(replaced, game.entry, progress);
      const others = kept.filter((other) => !replaced.includes(other));
      const size = JSON.stringify(entry).length + json.length + Math.ceil((record.length * 4) / 3);
      if (others.length >= MAX_GAMES || others.reduce((sum, other) => sum + other.size, size) > MAX_LIBRARY_BYTES) {
        refused++;
        continue;
      }
      const row = { ...entry, size };
      kept = [...others, row];
      const changes: Change<Tables>[] = [
        ...replaced.flatMap((old) => (old.id === id ? [] : removalOf(old.id))),
        { table: 'entries', id, row },
        { table: 'games', id, row: { id, json: await gzipped([json]), record } },
      ];
      await libraryStorage.write(changes).catch((error: unknown) => (fault = error));
    }
  } finally {
    await loadLibrary();
    if (ids.length > 0 && !isPersistent.value) void askBrowser('persist');
  }
  if (refused > 0) {
    const limit = `${counted(MAX_GAMES, 'game')} or ${MAX_LIBRARY_BYTES / MEGABYTE} MB`;
    throw new Error(`The library is full at ${limit}: ${counted(refused, 'game')} left out. Remove some old ones.`);
  }
  if (fault instanceof Error) throw fault;
  return ids;
}

/** How their drills went stays, in case the games come back. */
export const remove = (ids: string[]): Promise<void> =>
  libraryStorage.write(ids.flatMap(removalOf)).finally(loadLibrary);

/** Gives games to people, by the games' ids. An empty name is nobody's. */
export function assign(people: Map<string, string>): Promise<void> {
  const changes = entries.peek().flatMap((entry): Change<Tables>[] => {
    const person = people.get(entry.id);
    return person === undefined ? [] : [{ table: 'entries', id: entry.id, row: { ...entry, person } }];
  });
  return libraryStorage.write(changes).finally(loadLibrary);
}

export async function drillProgress(): Promise<Map<string, DrillProgress>> {
  return new Map((await libraryStorage.all('progress')).map(({ id, ...progress }) => [id, progress]));
}

export function setDrillProgress(drills: [id: string, progress: DrillProgress][]): Promise<void> {
  return libraryStorage.write(drills.map(([id, progress]) => ({ table: 'progress', id, row: { ...progress, id } })));
}
