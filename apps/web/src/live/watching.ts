// What Live is watching, and what it has seen. It goes on while another screen is on show.
import { batch, signal } from '@preact/signals';

import { withEngine } from '../shared/engine/engine';
import type { MoveReview, Standing } from '../shared/engine/results';
import { guardWork, showError } from '../shared/notice';
import { usualJudge } from '../shared/roster';
import type { Place, Seen } from '../shared/video/protocol';
import { counted } from '../shared/words';
import { cameras, capture, type Source } from './capture';
import { liveGames, Sitting } from './games';
import { Watcher } from './watcher';

export interface LivePlayer {
  game: number;
  accuracy: number | null;
  moves: MoveReview[];
}

export const stream = signal<MediaStream | undefined>(undefined);
export const devices = signal<MediaDeviceInfo[]>([]);
export const status = signal('');
export const warnings = signal<string[]>([]);
export const fields = signal<Place[]>([]);
/** From the left. One who has not moved yet is absent. */
export const players = signal<(LivePlayer | undefined)[]>([]);
export const standing = signal<Standing | undefined>(undefined);

let watching: { track: MediaStreamTrack; over: Promise<void>; asked: boolean } | undefined;
let starts = 0;

guardWork(
  () =>
    watching !== undefined || liveGames.value.some(({ state }) => !['in the library', 'saved'].includes(state.value)),
);

export async function listDevices(): Promise<void> {
  devices.value = await cameras();
}

function show(seen: Seen, droppedFrames: number): void {
  const count = Math.max(players.value.length, seen.fields.length, ...seen.graded.map(({ player }) => player));
  if (seen.graded.length > 0 || count > players.value.length) {
    const now = Array.from({ length: count }, (_, index) => players.value[index]);
    for (const { player, game, accuracy, first, moves } of seen.graded) {
      now[player - 1] = { game, accuracy, moves: [...(now[player - 1]?.moves.slice(0, first) ?? []), ...moves] };
    }
    players.value = now;
    standing.value = seen.standing;
  }
  fields.value = seen.fields;
  status.value = seen.fields.length > 0 ? `Watching ${counted(seen.fields.length, 'field')}.` : 'Looking for a game.';
  if (seen.fault) warnings.value = [`A move got no grade: ${seen.fault}`];
  else if (droppedFrames > 0)
    warnings.value = [`This computer fell behind, and missed ${counted(droppedFrames, 'frame')}.`];
}

async function watch(track: MediaStreamTrack, isWindow: boolean): Promise<void> {
  const sitting = new Sitting();
  [players.value, standing.value, warnings.value, status.value] = [[], undefined, [], 'Waiting for a picture.'];
  const { fault, ...rest } = await withEngine(async (engine) => {
    const watcher = new Watcher(engine, track, (seen) => {
      batch(() => show(seen, watcher.droppedFrames));
      sitting.add(seen, players.value.length);
    });
    await engine.use(usualJudge());
    return watcher.run();
  });
  sitting.add(rest, players.value.length);
  if (rest.warnings.length > 0) warnings.value = rest.warnings;
  const read = sitting.count > 0 ? `What was read is kept: ${counted(sitting.count, 'game')}.` : 'No game was read.';
  status.value = `Stopped. ${read}`;
  const lost = isWindow ? 'The window is no longer shared.' : 'The camera or capture card was disconnected.';
  if (fault ?? !watching?.asked) showError(`${fault?.message.replace(/\.?$/, '.') ?? lost} ${read}`);
}

export async function stop(): Promise<void> {
  if (!watching) return;
  watching.asked = true;
  watching.track.stop();
  await watching.over;
}

/** A source that cannot be had leaves the one before running. */
export async function start(source: Source): Promise<void> {
  const mine = ++starts;
  const captured = await capture(source).finally(listDevices);
  const [track] = captured.getVideoTracks();
  if (mine === starts) await stop();
  if (!track || mine !== starts) return track?.stop();
  const over = watch(track, source === 'window').finally(() => {
    track.stop();
    watching = stream.value = undefined;
    fields.value = [];
  });
  watching = { track, over: over.catch(showError), asked: false };
  stream.value = captured;
}
