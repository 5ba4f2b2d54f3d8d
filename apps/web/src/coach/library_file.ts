// The library as a file: gzipped JSON Lines. docs/practice.md describes it.
import { counted } from '../dom';
import type { Engine } from '../engine';
import { bytesOf, MEGABYTE, readFile } from '../files';
import { encoded, type ReviewedGame, reviewedGame } from './judging';
import { gzipped, type Library, MAX_LIBRARY_BYTES } from './library';
import { messageOf } from './position';
import type { UnreadPart } from './protocol';

const FORMAT = 'longbar-library';
const VERSION = 1;
const REVIEW_VERSION = 1;
const MAX_FILE_BYTES = MAX_LIBRARY_BYTES + 16 * MEGABYTE;
const MAX_DAMAGED_GAMES = 20;
const MAX_ID_LENGTH = 64;
const LAST_DATE = Date.UTC(3000, 0);
const NEWLINE = 0x0a;

/** An object from a file, of which nothing is known yet. */
type Unchecked = Partial<Record<string, unknown>>;

const membersOf = (value: unknown): Unchecked => (typeof value === 'object' && value !== null ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isText = (value: unknown): value is string => typeof value === 'string';
const isId = (value: unknown): value is string => isText(value) && value !== '' && value.length <= MAX_ID_LENGTH;

function isUnreadPart(value: unknown): value is UnreadPart {
  const { file, reason, player, from, to } = membersOf(value);
  return [file, reason].every(isText) && [player, from, to].every(Number.isFinite);
}

export async function exportOf(library: Library): Promise<Uint8Array> {
  const [entries, progress] = [await library.entries(), await library.progress()];
  const drills = Object.fromEntries(entries.flatMap((entry) => entry.drills).map(({ id }) => [id, progress.get(id)]));
  const lines = [new Blob([JSON.stringify({ format: FORMAT, version: VERSION, count: entries.length, drills }), '\n'])];
  for (const { id, date, judge, unit, warnings, unread } of entries) {
    const { json, record } = await library.game(id);
    const base64 = btoa(Array.from(record, (byte) => String.fromCharCode(byte)).join(''));
    const about = JSON.stringify({ id, date, judge, unit, warnings, unread, record: base64 });
    lines.push(new Blob([about.slice(0, -1), ',"game":', json, '}\n']));
  }
  return bytesOf(new Blob([await gzipped(lines)]));
}

/** Windows' shells write UTF-16 when output is redirected. */
function inUtf8(bytes: Uint8Array): Uint8Array {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.slice(0, 2).join()];
  return encoding ? encoded(new TextDecoder(encoding).decode(bytes)) : bytes;
}

function parsed(bytes: Uint8Array): Unchecked {
  try {
    return membersOf(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return {};
  }
}

function* linesOf(bytes: Uint8Array): Generator<Unchecked, undefined> {
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start);
    if (end < 0) end = bytes.length;
    if (end - start > 1) yield parsed(bytes.subarray(start, end));
  }
}

interface Contents {
  count: number;
  games: Iterable<Unchecked>;
  drills: Unchecked;
}

/** Of an export, or of what `review --json` prints. */
function contentsOf(bytes: Uint8Array, date: number): Contents {
  const lines = linesOf(bytes);
  const first = lines.next().value ?? {};
  const head = first.version === undefined ? parsed(bytes) : first;
  const isExport = head.format === FORMAT;
  if (!isExport && !Array.isArray(head.games)) throw new Error('expected an exported library or a review in JSON');
  const known = isExport ? VERSION : REVIEW_VERSION;
  if (head.version !== known) {
    const version = typeof head.version === 'number' ? `version ${head.version}` : 'no version';
    throw new Error(`the file has ${version}, and this Longbar reads version ${known}`);
  }
  if (isExport) return { count: Number(head.count) || 0, games: lines, drills: membersOf(head.drills) };
  const games = listOf(head.games).map((each) => {
    const game = { file: head.file, ...membersOf(each) };
    const unread = listOf(head.unread).filter((part) => membersOf(part).file === game.file);
    return { ...head, date, game, unread, warnings: game.file === head.file ? head.warnings : [] };
  });
  return { count: games.length, games, drills: {} };
}

/** The engine checks the review and writes it anew, so that the library holds nothing but its own text. */
async function restored(engine: Engine, { id, date, judge, unit, warnings, unread, record, game }: Unchecked) {
  if (game === undefined) throw new Error('it is damaged');
  const about = {
    date: typeof date === 'number' && date >= 0 && date < LAST_DATE ? date : Date.now(),
    judge: isText(judge) ? judge : '',
    unit: unit === 'rating' ? ('rating' as const) : ('points' as const),
    warnings: listOf(warnings).filter(isText),
    unread: listOf(unread).filter(isUnreadPart),
  };
  const bytes = Uint8Array.from(atob(isText(record) ? record : ''), (letter) => letter.charCodeAt(0));
  const judged = await engine.call('restore', {}, encoded(JSON.stringify(game)));
  return reviewedGame(judged, about, bytes, isId(id) ? id : undefined);
}

/** Of two accounts of a drill, the one with more tries is the later. */
async function mergeProgress(library: Library, engine: Engine, drills: Unchecked): Promise<void> {
  const ids = Object.keys(drills).filter(isId);
  const { progress } = await engine.call('schedule', { progress: ids.map((id) => drills[id]), now: 0 });
  const own = await library.progress();
  const pairs = progress.map((each, index): [string, typeof each] => [ids[index] ?? '', each]);
  await library.setProgress(pairs.filter(([id, { tries }]) => tries > (own.get(id)?.tries ?? 0)));
}

export interface Imported {
  added: number;
  known: number;
  /** Each names the file. What was whole is kept all the same. */
  faults: string[];
}

export async function importInto(library: Library, engine: Engine, file: File, tally: Imported): Promise<void> {
  const bytes = inUtf8(await readFile(file, MAX_FILE_BYTES));
  const fault = (error: unknown) => tally.faults.push(`${file.name}: ${messageOf(error)}`);
  async function* newGames({ games, count }: Contents, ids: Set<string>): AsyncGenerator<ReviewedGame> {
    let number = 0;
    let failed = 0;
    for (const each of games) {
      number++;
      const game = await restored(engine, each).catch((error: unknown) => {
        fault(`game ${number}: ${messageOf(error)}`);
      });
      if (!game && ++failed === MAX_DAMAGED_GAMES) throw new Error('too much of it is damaged; the rest was not read');
      if (game && ids.has(game.entry.id)) tally.known++;
      else if (game) yield game;
    }
    if (number < count) fault(`it is cut off after ${number} of ${counted(count, 'game')}`);
  }
  const idsKept = async () => new Set((await library.entries()).map(({ id }) => id));
  try {
    const [contents, before] = [contentsOf(bytes, file.lastModified), await idsKept()];
    await library.keep(newGames(contents, before)).catch(fault);
    tally.added += [...(await idsKept())].filter((id) => !before.has(id)).length;
    await mergeProgress(library, engine, contents.drills);
  } catch (error) {
    fault(error);
  }
}
