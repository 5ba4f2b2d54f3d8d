import { judgeNamed } from '../roster';
import type { TriedMove } from './coach_protocol';
import { Engine } from './engine';
import { Cancelled } from './failure';
import type { Settings } from './protocol';
import type { Verdicts } from './results';

const engine = new Engine();
let queue: Promise<unknown> = Promise.resolve();

/** Asks the judge that the position names. A request that is aborted before its turn costs nothing. */
function inTurn<Value>(position: Settings, ask: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
  const answered = queue.then(async () => {
    await engine.use(judgeNamed(position.player));
    if (signal?.aborted) throw new Cancelled();
    return ask();
  });
  queue = answered.catch(() => undefined);
  return answered;
}

/** Every move of a position, or only the best and `most` more. */
export const rate = (settings: Settings, signal?: AbortSignal, most?: number): Promise<Verdicts> =>
  inTurn(settings, () => engine.call('rate', { settings, most }), signal);

export const tryMove = (settings: Settings): Promise<TriedMove> =>
  inTurn(settings, () => engine.call('tryMove', { settings }));
