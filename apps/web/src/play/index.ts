// Ways into Play from other screens. Each makes one entry in the history, and takes nothing over from the last game.
import type { Settings } from '../shared/engine/protocol';
import { loadPlayer } from '../shared/roster';
import { route } from '../shared/router';
import { type OnFirstMove, personEngine } from './game';
import { change, game, inTurn, start } from './stage';

async function bringUp(settings: Settings, onFirstMove?: OnFirstMove): Promise<void> {
  await inTurn(() => start(settings, onFirstMove));
  document.getElementById('stage')?.focus({ preventScroll: true });
}

/** These two take the flags of `play`. */
export const watch = (player: string, settings: Settings = {}): Promise<void> =>
  bringUp({ ...settings, mode: 'watch', player });

export const race = (player: string, settings: Settings): Promise<void> =>
  bringUp({ ...settings, mode: 'race', player });

/** This takes those of `move`, and perhaps the `pieces` that follow the next one. */
export async function playFrom(position: Settings, onFirstMove?: OnFirstMove): Promise<void> {
  await bringUp({ ...(await personEngine()).ask('startOf', { settings: position }), mode: 'play' }, onFirstMove);
}

/** During a person's own game the bot only gives the hints; otherwise it plays. */
export async function loadBot(file: File): Promise<void> {
  const player = await loadPlayer(file);
  const settings = route.peek().screen === 'play' ? game.peek()?.settings.peek() : undefined;
  await (settings && !settings.opponent ? inTurn(() => change({ ...settings, player })) : watch(player));
}
