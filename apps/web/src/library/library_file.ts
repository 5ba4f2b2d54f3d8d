// The library as a file: gzipped JSON Lines. docs/page.md describes it.
import type { UnreadPart } from '../shared/engine/coach_protocol';
import type { Engine } from '../shared/engine/engine';
import { messageOf } from '../shared/engine/failure';
import { encoded, type ReviewedGame, reviewedGame } from '../shared/engine/judging';
import { encodingOf } from '../shared/file_kinds';
import { bytesOf, fromBase64, MEGABYTE, readFile } from '../shared/files';
import {
  drillProgress,
  entries,
  gzipped,
  keep,
  keptGame,
  MAX_LIBRARY_BYTES,
  setDrillProgress,
} from '../shared/library/library';
import { allRecords, mergeRecords, type RecordRow } from '../shared/library/records';
import { counted } from '../shared/words';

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

function isRecordRow(value: unknown): value is RecordRow {
  const { id, changed } = membersOf(value);
  return isText(id) && Number.isFinite(changed);
}

export async function exportOf(): Promise<Uint8Array> {
  const [kept, progress] = [entries.value, await drillProgress()];
  const drills = Object.fromEntries(kept.flatMap((entry) => entry.drills).map(({ id }) => [id, progress.get(id)]));
  const lines = [
    new Blob([
      JSON.stringify({ format: FORMAT, version: VERSION, count: kept.length, drills, records: allRecords() }),
      '\n',
    ]),
  ];
  for (const { id, date, judge, unit, warnings, unread, person, videoSize } of kept) {
    const { json, record } = await keptGame(id);
    const base64 = btoa(Array.from(record, (byte) => String.fromCharCode(byte)).join(''));
    const about = JSON.stringify({ id, date, judge, unit, warnings, unread, person, videoSize, record: base64 });
    lines.push(new Blob([about.slice(0, -1), ',"game":', json, '}\n']));
  }
  return bytesOf(new Blob([await gzipped(lines)]));
}

/** In UTF-8, and out of the page that "Save as HTML" puts round it. */
function jsonIn(bytes: Uint8Array): Uint8Array {
  const decoder = new TextDecoder(encodingOf(bytes));
  const isPage = /^\s*<!doctype/i.test(decoder.decode(bytes.subarray(0, 64)));
  if (!isPage) return decoder.encoding === 'utf-8' ? bytes : encoded(decoder.decode(bytes));
  return encoded(
    new DOMParser().parseFromString(decoder.decode(bytes), 'text/html').getElementById('review')?.textContent ?? '',
  );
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
  records: unknown[];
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
  if (isExport)
    return {
      count: Number(head.count) || 0,
      games: lines,
      drills: membersOf(head.drills),
      records: listOf(head.records),
    };
  const games = listOf(head.games).map((each) => {
    const game = { file: head.file, ...membersOf(each) };
    const unread = listOf(head.unread).filter((part) => membersOf(part).file === game.file);
    return { ...head, date, game, unread, warnings: game.file === head.file ? head.warnings : [] };
  });
  return { count: games.length, games, drills: {}, records: [] };
}

/** The engine checks the review and writes it anew, so that the library holds nothing but its own text. */
async function restored(engine: Engine, line: Unchecked, practised: string[]) {
  const { id, date, judge, unit, warnings, unread, person, videoSize, record, game } = line;
  if (game === undefined) throw new Error('it is damaged');
  const about = {
    date: typeof date === 'number' && date >= 0 && date < LAST_DATE ? date : Date.now(),
    judge: isText(judge) ? judge : '',
    unit: unit === 'rating' ? ('rating' as const) : ('points' as const),
    warnings: listOf(warnings).filter(isText),
    unread: listOf(unread).filter(isUnreadPart),
    person: isText(person) ? person : undefined,
    videoSize: typeof videoSize === 'number' ? videoSize : undefined,
  };
  const bytes = fromBase64(isText(record) ? record : '');
  const judged = await engine.call('restore', { practised }, encoded(JSON.stringify(game)));
  const restoredGame = reviewedGame(judged, about, bytes, isId(id) ? id : undefined);
  // So that the library still offers to judge it again.
  if (!('strength' in membersOf(game)) && bytes.length > 0)
    Reflect.deleteProperty(restoredGame.entry.figures, 'strength');
  return restoredGame;
}

/** Of two accounts of a drill, the one with more tries is the later. */
async function mergeProgress(engine: Engine, drills: Unchecked): Promise<void> {
  const ids = Object.keys(drills).filter(isId);
  const { progress } = await engine.call('schedule', { progress: ids.map((id) => drills[id]), now: 0 });
  const own = await drillProgress();
  const pairs = progress.map((each, index): [string, typeof each] => [ids[index] ?? '', each]);
  await setDrillProgress(pairs.filter(([id, { tries }]) => tries > (own.get(id)?.tries ?? 0)));
}

export interface Imported {
  added: number;
  known: number;
  /** Each names the file. What was whole is kept all the same. */
  faults: string[];
}

export async function importInto(engine: Engine, file: File, tally: Imported): Promise<void> {
  const bytes = jsonIn(await readFile(file, MAX_FILE_BYTES));
  const fault = (error: unknown) => tally.faults.push(`${file.name}: ${messageOf(error)}`);
  async function* newGames({ games, count, drills }: Contents, ids: Set<string>): AsyncGenerator<ReviewedGame> {
    const practised = Object.keys(drills);
    let number = 0;
    let failed = 0;
    for (const each of games) {
      number++;
      const game = await restored(engine, each, practised).catch((error: unknown) => {
        fault(`game ${number}: ${messageOf(error)}`);
      });
      if (!game && ++failed === MAX_DAMAGED_GAMES) throw new Error('too much of it is damaged; the rest was not read');
      if (game && ids.has(game.entry.id)) tally.known++;
      else if (game) yield game;
    }
    if (number < count) fault(`it is cut off after ${number} of ${counted(count, 'game')}`);
  }
  const idsKept = () => new Set(entries.value.map(({ id }) => id));
  try {
    const [contents, before] = [contentsOf(bytes, file.lastModified), idsKept()];
    await keep(newGames(contents, before)).catch(fault);
    tally.added += [...idsKept()].filter((id) => !before.has(id)).length;
    await mergeProgress(engine, contents.drills);
    await mergeRecords(contents.records.filter(isRecordRow));
  } catch (error) {
    fault(error);
  }
}
