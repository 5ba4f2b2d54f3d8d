// The positions where the user went wrong, one at a time, until they are learnt.
import { signal } from '@preact/signals';

import type { Drill, DrillProgress, MoveReview } from '../shared/engine/coach_protocol';
import { Engine } from '../shared/engine/engine';
import type { Cells, Settings } from '../shared/engine/protocol';
import { drillProgress, type KeptEntry, keptGame, ownEntries, setDrillProgress } from '../shared/library/library';
import { showError } from '../shared/notice';
import { Picker } from '../shared/picker';
import { judgeNamed } from '../shared/roster';

const END_OF_TIME = 1e12;
const GAMES_SEARCHED = 30;

export interface Card {
  drill: Drill;
  entry: KeptEntry;
}

export interface Answer {
  /** The user gave up if it has no cells; the move is then the game's. */
  cells?: Cells;
  passed: boolean;
  move: MoveReview;
  /** If the answer counted. */
  progress?: DrillProgress;
}

export interface Plan {
  cards: Card[];
  /** Those to do now, in order, and how many of them are really due. */
  queue: Card[];
  due: number;
  later: DrillProgress[];
  learnt: number;
}

export const plan = signal<Plan | undefined>(undefined);
/** Null when there is none to do. */
export const current = signal<(Card & { picker: Picker; answer?: Answer }) | null | undefined>(undefined);
/** A kind of error, a habit, or empty. */
export const only = signal('');
export const inARow = signal(0);

const engine = new Engine();
/** Those that were passed over, or done before their time. */
const seen = new Set<string>();
/** By game: drills chosen afresh, for a habit that has none among those that were kept with it. */
const chosenAfresh = new Map<string, Drill[]>();
let early = false;
/** Only the first answer to a card counts. */
let answered = false;
let turn = 0;

export const now = (): number => Date.now() / 1000;

export const positionOf = ({ drill, entry }: Card): Settings => ({
  ...drill.flags,
  player: judgeNamed(entry.judge).name,
});

function cardsOnOffer(): Card[] {
  const isWanted = ({ kind, habit, spare }: Drill) => [kind, habit].includes(only.peek()) || (!only.peek() && !spare);
  const cardsOf = (entry: KeptEntry) =>
    [...entry.drills, ...((only.peek() && chosenAfresh.get(entry.id)) || [])]
      .filter(isWanted)
      .map((drill) => [drill.id, { drill, entry }] as const);
  return [...new Map([...ownEntries.peek()].reverse().flatMap(cardsOf)).values()];
}

async function chooseAfresh(): Promise<void> {
  for (const { id } of ownEntries.peek().slice(-GAMES_SEARCHED)) {
    if (chosenAfresh.has(id)) continue;
    const { json } = await keptGame(id);
    chosenAfresh.set(id, (await engine.call('restore', { practised: [] }, new TextEncoder().encode(json))).drills);
  }
}

async function schedule(): Promise<Plan> {
  if (only.peek() && cardsOnOffer().length === 0) await chooseAfresh();
  const [cards, stored] = [cardsOnOffer(), await drillProgress()];
  const request = { progress: cards.map(({ drill }) => stored.get(drill.id) ?? {}) };
  const { due, learnt, progress } = await engine.call('schedule', { ...request, now: now() });
  const order = early ? (await engine.call('schedule', { ...request, now: END_OF_TIME })).due : due;
  const isDue = new Set(due);
  return (plan.value = {
    cards,
    queue: order.flatMap((index) => cards[index] ?? []),
    due: due.length,
    later: progress.filter((_, index) => !isDue.has(index) && !learnt[index]),
    learnt: learnt.filter(Boolean).length,
  });
}

export async function next(): Promise<void> {
  const own = ++turn;
  const card = (await schedule()).queue.find(({ drill }) => !seen.has(drill.id));
  const places = card && (await engine.call('places', { settings: card.drill.flags }));
  if (own !== turn) return;
  answered = false;
  current.value = card && places ? { ...card, picker: new Picker(card.drill.flags.piece ?? '', places) } : null;
  if (card) return engine.use(judgeNamed(card.entry.judge));
  if (early) seen.clear();
  early = false;
}

/** A drill that was left is still there on coming back, unless others are asked for. */
export async function enter(wanted: string): Promise<void> {
  only.value = wanted;
  const { cards } = await schedule();
  if (!cards.some(({ drill }) => drill.id === current.peek()?.drill.id)) await next();
}

export function skip(): Promise<void> {
  seen.add(current.peek()?.drill.id ?? '');
  return next();
}

export function practiseAnyway(): Promise<void> {
  early = true;
  seen.clear();
  return next();
}

async function record({ id }: Drill, passed: boolean): Promise<DrillProgress> {
  const progress = await engine.call('afterAnswer', {
    progress: (await drillProgress()).get(id) ?? {},
    passed,
    now: now(),
  });
  await setDrillProgress([[id, progress]]).catch(showError);
  inARow.value = passed ? inARow.peek() + 1 : 0;
  if (early) seen.add(id);
  await schedule();
  return progress;
}

export async function answer(cells: Cells | undefined): Promise<Answer | undefined> {
  const card = current.peek();
  if (!card) return undefined;
  const { drill, entry, picker } = card;
  const counts = !answered;
  answered = true;
  await engine.use(judgeNamed(entry.judge));
  const verdict = await engine.call('answerDrill', { settings: { ...drill.flags, played: cells ?? drill.played } });
  // A good move beyond the limits can only come from a game at speed, where the player has just made it.
  const passed = cells !== undefined && (verdict.passed || ['best', 'good'].includes(verdict.move.grade));
  const progress = counts ? await record(drill, passed) : undefined;
  const shown = current.peek();
  const given = { cells, passed, move: verdict.move, progress: progress ?? shown?.answer?.progress };
  if (shown?.picker === picker) current.value = { ...card, answer: given };
  return given;
}
