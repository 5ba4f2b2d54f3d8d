// The puzzle on show, the ones that wait behind it, and the user's ratings.
import { computed, signal } from '@preact/signals';

import { Engine } from '../shared/engine/engine';
import type { Puzzle, Solver, Theme } from '../shared/engine/practice_protocol';
import type { Cells, Settings } from '../shared/engine/protocol';
import { ownHabits, ownHands } from '../shared/library/own';
import { Records } from '../shared/library/records';
import { showError } from '../shared/notice';
import { Picker } from '../shared/picker';
import { usualJudge } from '../shared/roster';
import { addressOf, go, route } from '../shared/router';

const PUZZLES_AHEAD = 2;
const PUZZLES_REMEMBERED = 200;
const DAY_MILLISECONDS = 86_400_000;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isText = (value: unknown) => typeof value === 'string';

const ratings = new Records('puzzle-ratings', (value): value is Solver => isObject(value));
const chosenHands = new Records(
  'puzzle-hands',
  (value): value is Settings => isObject(value) && Object.values(value).every(isText),
);
/** The links of the latest puzzles that were answered. Only a first answer is rated. */
const answered = new Records(
  'puzzles-answered',
  (value): value is string[] => Array.isArray(value) && value.every(isText),
);
/** By date, whether its puzzle was solved. */
const days = new Records('puzzle-day', (value) => typeof value === 'boolean');

/** One engine looks for puzzles ahead, so that the other is free to explain an answer. */
const setter = new Engine();
export const explainer = new Engine();

export interface Attempt {
  puzzle: Puzzle;
  picker: Picker;
  address: string;
  day?: string;
  /** Without cells, the user gave up. `change` is that of their rating, if the answer counted. */
  answer?: { cells?: Cells; solved: boolean; change?: number };
}

export const attempt = signal<Attempt | undefined>(undefined);
export const looking = signal(false);
export const themes = signal<Theme[]>([]);
export const solver = signal<Solver | null>(null);
export const onlyTheme = signal('');
export const inARow = signal(0);

export const hands = computed((): Settings => {
  const { taps = 'das', region = 'ntsc' } = chosenHands.get('own') ?? ownHands.value ?? {};
  return { taps, region };
});

/** By the user's own calendar. */
export function dateOf(daysAgo = 0): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) - daysAgo * DAY_MILLISECONDS)
    .toISOString()
    .slice(0, 10);
}

/** Whether today's was solved, if it was tried, and for how many days in a row the puzzle has been tried. */
export function dailyRecord(): { today?: boolean; streak: number } {
  const today = days.get(dateOf());
  let streak = 0;
  while (days.get(dateOf(streak + Number(today === undefined))) !== undefined) streak++;
  return { today, streak };
}

let loading: Promise<unknown> | undefined;

async function ask<Value>(work: () => Promise<Value>): Promise<Value> {
  await (loading ??= setter.use(usualJudge()).finally(() => (loading = undefined)));
  return work();
}

const find = (settings: Settings): Promise<Puzzle> =>
  ask(() => setter.call('nextPuzzle', { settings, solver: solver.peek(), habits: ownHabits.peek() }));

let ahead: { wanted: string; puzzles: Promise<Puzzle>[] } = { wanted: '', puzzles: [] };

/** The puzzles to come, at least so many. They are asked for anew when the hands or the theme change. */
function lookAhead(count: number): Promise<Puzzle>[] {
  const settings = { ...hands.peek(), theme: onlyTheme.peek() };
  if (ahead.wanted !== JSON.stringify(settings)) ahead = { wanted: JSON.stringify(settings), puzzles: [] };
  while (ahead.puzzles.length < count) {
    const found = find({ ...settings, seed: String(Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)) });
    found.catch(() => undefined); // it is told if the puzzle's turn comes
    ahead.puzzles.push(found);
  }
  return ahead.puzzles;
}

let turn = 0;

async function present(coming: Promise<Puzzle> | undefined, day?: string): Promise<void> {
  const own = ++turn;
  looking.value = true;
  const puzzle = await coming?.finally(() => (looking.value &&= own !== turn));
  if (!puzzle || own !== turn) return;
  const address = day ? addressOf('puzzles', { day }) : puzzle.link;
  attempt.value = { puzzle, picker: new Picker(puzzle.piece, puzzle.places), address, day };
  go(address, 'replace');
  void lookAhead(PUZZLES_AHEAD);
}

export const nextPuzzle = (): Promise<void> => present(lookAhead(1).shift());

/** Stored ratings that are damaged are named, and start afresh with the next answer. */
async function loadRatings(): Promise<void> {
  const read = (stored: Solver | null) => explainer.call('puzzleRatings', { solver: stored });
  const checked = await read(ratings.get('own') ?? null).catch((error: unknown) => {
    showError(error);
    return read(null);
  });
  themes.value = checked.themes;
  solver.value = checked.solver;
}

/** `#puzzles` goes on where it was, `?day=` has a day's puzzle, and a position is a puzzle's own link. */
export async function followAddress(): Promise<void> {
  const { address, fields } = route.peek();
  const shown = attempt.peek();
  await loadRatings();
  if (address === shown?.address) return;
  const day = fields.day === 'today' ? dateOf() : fields.day;
  try {
    if (day) await present(find({ ...hands.peek(), day }), day);
    else if (fields.board) await present(ask(() => setter.call('puzzleAt', { settings: fields })));
    else if (shown && !shown.day) go(shown.address, 'replace');
    else await nextPuzzle();
  } catch (error) {
    if (day ?? fields.board) await nextPuzzle();
    throw error;
  }
}

export async function chooseHands({ taps = '', region = '' }: Settings): Promise<void> {
  const MOST_PAL_TAPS = 25;
  const stored = chosenHands.set('own', {
    taps: region === 'pal' && Number(taps) > MOST_PAL_TAPS ? String(MOST_PAL_TAPS) : taps,
    region,
  });
  const { day } = attempt.peek() ?? {};
  await Promise.all([stored, day ? present(find({ ...hands.peek(), day }), day) : nextPuzzle()]);
}

export async function answer(cells: Cells | undefined): Promise<void> {
  const asked = attempt.peek();
  if (!asked || asked.answer || looking.peek()) return;
  const { puzzle, day } = asked;
  const solved = cells === puzzle.answer;
  const [links, before] = [answered.get('own') ?? [], solver.peek()];
  const shown = (attempt.value = { ...asked, answer: { cells, solved } });
  if (day === dateOf() && days.get(day) === undefined) days.set(day, solved).catch(showError);
  if (links.includes(puzzle.link)) return;
  inARow.value = solved ? inARow.peek() + 1 : 0;
  const { theme, rating } = puzzle;
  const after = await explainer.call('afterPuzzle', { solver: before, theme, rating, solved, now: Date.now() / 1000 });
  solver.value = after;
  const change = Math.round(after.overall?.rating ?? 0) - Math.round(before?.overall?.rating ?? 0);
  if (attempt.peek() === shown) attempt.value = { ...shown, answer: { ...shown.answer, change } };
  await Promise.all([
    ratings.set('own', after),
    answered.set('own', [...links, puzzle.link].slice(-PUZZLES_REMEMBERED)),
  ]);
}
