// The game on show, which the address always names. One in which a person has moved is never dropped for another: it
// is set aside, to come back to.
import { batch, signal } from '@preact/signals';

import type { Opponent } from '../shared/engine/practice_protocol';
import type { Settings } from '../shared/engine/protocol';
import { ownStrength } from '../shared/library/own';
import { guardWork, showError } from '../shared/notice';
import { addressOfGame, go, route } from '../shared/router';
import { Game, type OnFirstMove, personEngine } from './game';
import { applies, differences, fitted, POSITION, tidyLink } from './settings';

const NEWCOMER_STRENGTH = 200_000;

export const game = signal<Game | undefined>(undefined);
/** The latest first. */
export const aside = signal<Game[]>([]);
export const paused = signal(false);
/** Whether the game on show has been started. */
export const begun = signal(false);
export const opponents = signal<{ all: Opponent[]; nearest: string }>({ all: [], nearest: '' });

/** Their moves have been reviewed since the last was played. */
export const reviewed = new WeakMap<Game, number | undefined>();

guardWork(() => {
  const isAtStake = (each: Game) => each.personHasMoved.peek() && reviewed.get(each) !== each.person.peek()?.dealt;
  const shown = game.peek();
  return aside.peek().some(isAtStake) || (shown !== undefined && shown.personPlays.peek() && isAtStake(shown));
});

let queue: Promise<unknown> = Promise.resolve();

/** Runs one piece of work at a time, so that a button acts on the game that the form has just asked for. */
export function inTurn<Value>(work: () => Value | Promise<Value>): Promise<Value> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

const addressOf = ({ settings }: Game) => addressOfGame(settings.peek());

export function show(next: Game, entry: 'push' | 'replace' | 'none' = 'push'): void {
  const before = game.peek() === next ? undefined : game.peek();
  const kept = before?.personHasMoved.peek() ? [before] : [];
  if (kept.length === 0) before?.forget();
  batch(() => {
    aside.value = [...kept, ...aside.peek().filter((other) => other !== next)];
    game.value = next;
    paused.value = next.person.peek() !== undefined;
    begun.value = next.personHasMoved.peek();
    if (entry !== 'none') go(addressOf(next), entry);
  });
}

async function create(settings: Settings): Promise<Game> {
  const engine = await personEngine();
  const player = settings.player ?? engine.ask('default_player', { settings: { rules: settings.rules ?? '' } });
  return Game.create(applies('player', settings) ? { mode: settings.mode ?? '', player, ...settings } : settings);
}

/** If the engine refuses the game, the one on show and the address stay as they were. */
export async function start(settings: Settings, onFirstMove?: OnFirstMove): Promise<void> {
  const before = game.peek();
  const next = await create(fitted(settings).settings);
  const samePosition = before && POSITION.every((name) => before.settings.peek()[name] === settings[name]);
  next.onFirstMove = onFirstMove ?? (samePosition ? before.onFirstMove : undefined);
  show(next);
}

/** A game can change its speed on the way, and a person's own can change the bot that gives hints. */
export async function change(asked: Settings): Promise<void> {
  const shown = game.peek();
  if (!shown) return;
  const before = shown.settings.peek();
  const takesOpponent = asked.mode === 'race' && before.mode !== 'race';
  const { settings } = fitted(takesOpponent ? { ...asked, opponent: opponents.peek().nearest } : asked);
  const isFree = (name: string) => name === 'speed' || (name === 'player' && settings.mode === 'play');
  if (differences(settings, before).every(isFree)) {
    shown.settings.value = settings;
    go(addressOf(shown), 'replace');
    return;
  }
  const staysPaused = paused.peek() && before.mode === 'watch' && !shown.isOver.peek();
  await start(settings);
  paused.value ||= staysPaused;
}

export async function followAddress(): Promise<void> {
  const strength = ownStrength.peek() ?? NEWCOMER_STRENGTH;
  opponents.value = (await personEngine()).ask('opponents', { strength });
  const { screen, game: link, address } = route.peek();
  const isNamed = (each: Game | undefined) => each && addressOf(each) === addressOfGame(link);
  if (screen !== 'play' || isNamed(game.peek())) return;
  // The user may have gone on to another screen while the game was made.
  const open = (next: Game) => show(next, route.peek().address === address ? 'replace' : 'none');
  const earlier = aside.peek().find(isNamed);
  if (earlier) {
    open(earlier);
    return;
  }
  const isBareRace = addressOfGame(link) === '?mode=race';
  const { settings, refused } = fitted(isBareRace ? { ...link, opponent: opponents.peek().nearest } : tidyLink(link));
  try {
    open(await create(settings));
  } catch (error) {
    open(game.peek() ?? (await create(fitted({ mode: settings.mode ?? '' }).settings)));
    throw error;
  }
  if (refused.length > 0) showError(`The address asks for ${refused.join(', ')}, which this game does not take.`);
}
