// What the buttons and the clock do to the game on show.
import { signal } from '@preact/signals';

import { reviewFiles } from '../review';
import { columnsOf } from '../shared/cells';
import { YOU } from '../shared/library/library';
import { showError } from '../shared/notice';
import type { Game } from './game';
import { FrameClock, Pad } from './pad';
import { prefers, raceResults } from './preferences';
import { without } from './settings';
import { playSound, wakeSound } from './sounds';
import { begun, game, inTurn, opponents, paused, reviewed, start } from './stage';

export const pad = new Pad();

/** What a hint says, for as long as it is marked. */
export const hintText = signal('');

const clock = new FrameClock();
const counted = new WeakSet<Game>();

export const opponentOf = ({ settings }: Game) => opponents.value.all.find(({ id }) => id === settings.value.opponent);

export const botName = (shown: Game): string => opponentOf(shown)?.name ?? shown.settings.value.player ?? '';

/** Does what a button asks, and gives the keys back to the game. */
export function act(action: (shown: Game) => unknown): Promise<void> {
  const stage = document.getElementById('stage');
  stage?.focus({ preventScroll: true });
  return inTurn(async () => {
    const shown = game.peek();
    if (shown) await action(shown);
    stage?.scrollIntoView({ block: 'nearest' });
  });
}

export function pause(now: boolean): void {
  paused.value = now;
  begun.value ||= !now;
}

export function pausePerson(): void {
  if (game.peek()?.personPlays.peek()) paused.value = true;
}

export const restart = ({ settings }: Game): Promise<void> => start(settings.peek());

export const newGame = ({ settings }: Game): Promise<void> => start(without(settings.peek(), ['seed']));

export type StartMeans = 'pause' | 'run' | 'again' | 'skip';

export function startMeans(shown: Game): StartMeans {
  if (shown.isOver.value) return 'again';
  if (paused.value) return 'run';
  return shown.settings.value.mode === 'race' && !shown.personPlays.value ? 'skip' : 'pause';
}

/** As on the NES: it pauses and resumes, and after the end it brings another game. */
export function pressStart(meant?: StartMeans): Promise<void> {
  // Keys that are pressed before the turn comes belong to the game.
  if (paused.peek()) pad.forgetTaps();
  if (prefers('sound') && game.peek()?.person.peek()) wakeSound();
  return act(async (shown) => {
    const means = meant ?? startMeans(shown);
    if (means === 'again' && shown.isOver.peek()) await newGame(shown);
    else if (means === 'skip') shown.hurries = true;
    else pause(means === 'pause');
  });
}

export async function hint(shown: Game): Promise<void> {
  if (!shown.personPlays.peek()) return;
  const cells = await shown.askForHint();
  hintText.value = cells ? `Hint: ${columnsOf(cells)}.` : '';
}

export function undo(shown: Game): void {
  if (!shown.settings.peek().practice) return;
  shown.undo();
  paused.value = true;
}

export async function review(shown: Game): Promise<void> {
  const isPractice = shown.settings.peek().practice !== undefined;
  const name = shown.bot.peek() ? `Your race with ${botName(shown)}` : isPractice ? 'Your practice game' : 'Your game';
  const file = new File([(await shown.record()) as BlobPart], `${name}.games`);
  reviewed.set(shown, shown.person.peek()?.dealt);
  await reviewFiles([file], { people: [isPractice ? 'Practice' : YOU, ...(shown.bot.peek() ? [botName(shown)] : [])] });
}

function runPerson(shown: Game, frames: number, now: number, speed: number): void {
  const hadMoved = shown.personHasMoved.peek();
  const { cues = [], firstMove } = shown.runPerson(frames, pad.take(frames, now, shown.framesPerSecond, speed));
  if (prefers('sound')) cues.forEach(playSound);
  if (firstMove && !hadMoved)
    shown.onFirstMove?.(firstMove).then((verdict) => (shown.verdict.value = verdict), showError);
}

async function countResult(shown: Game): Promise<void> {
  const [{ opponent }, lead] = [
    shown.settings.peek(),
    (shown.person.peek()?.score ?? 0) - (shown.bot.peek()?.score ?? 0),
  ];
  if (!opponent || !shown.isDecided.peek() || counted.has(shown)) return;
  counted.add(shown);
  const [won, lost] = raceResults.get(opponent) ?? [0, 0];
  await raceResults.set(opponent, [won + Number(lead > 0), lost + Number(lead < 0)]);
}

/** A bot steps a piece; with a person, the step is a frame. */
export async function step(shown: Game): Promise<void> {
  begun.value = paused.value = true;
  const frames = shown.personPlays.peek() ? 1 : undefined;
  if (frames) runPerson(shown, frames, performance.now(), 1);
  if (shown.bot.peek()) await shown.runBot(frames, 0).then(() => countResult(shown));
}

/** For each frame of the display. */
export function tick(time: number): void {
  const shown = game.peek();
  const speed = shown?.hurries ? 0 : Number(shown?.settings.peek().speed ?? 1);
  const frames = clock.framesDue(time, shown?.framesPerSecond ?? 0, speed);
  if (!shown || paused.peek() || shown.isOver.peek() || (speed > 0 && frames === 0)) return;
  if (shown.personPlays.peek()) runPerson(shown, frames, time, speed);
  if (!shown.bot.peek()) return;
  shown.runBot(speed > 0 ? frames : undefined).then(
    () => countResult(shown).catch(showError),
    (error: unknown) => {
      paused.value = true;
      showError(error);
    },
  );
}
