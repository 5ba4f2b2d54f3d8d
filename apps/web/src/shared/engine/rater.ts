import { judgeNamed } from '../roster';
import { Engine } from './engine';
import { Cancelled } from './failure';
import type { Settings } from './protocol';
import type { Verdicts } from './results';

const engine = new Engine();
let queue: Promise<unknown> = Promise.resolve();

/** Every move of a position, by the judge that it names. A request that is aborted before its turn costs nothing. */
export function rate(settings: Settings, signal?: AbortSignal): Promise<Verdicts> {
  const rated = queue.then(async () => {
    await engine.use(judgeNamed(settings.player));
    if (signal?.aborted) throw new Cancelled();
    return engine.call('rate', { settings });
  });
  queue = rated.catch(() => undefined);
  return rated;
}
