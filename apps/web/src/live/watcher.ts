import type { Engine } from '../shared/engine/engine';
import { MEGABYTE } from '../shared/files';
import { PixelCopier, type Pixels } from '../shared/video/pixels';
import type { Ended, Seen } from '../shared/video/protocol';
import { framesOf } from './capture';

const MAX_BYTES_WAITING = 128 * MEGABYTE;
const STILL_MILLISECONDS = 200;

/** Hands the frames of a live picture to an engine, as fast as they come. */
export class Watcher {
  /** Those that came while the engine was too far behind. */
  droppedFrames = 0;

  private bytesWaiting = 0;
  private seconds = 0;
  private fault: Error | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly track: MediaStreamTrack,
    private readonly onSeen: (seen: Seen) => void,
  ) {}

  /** Lasts until the track ends. Gives the games that were under way, and what went wrong. */
  async run(): Promise<Ended & { warnings: string[]; fault?: Error }> {
    await this.engine.call('begin_video', { name: 'Live', live: true });
    await this.pump().catch((error: unknown) => (this.fault ??= error as Error));
    // It is an error of the engine's that there was no game, which the page shows for itself.
    const rest = await this.engine.call('end_video', { stopped: true }).catch(() => ({ warnings: [] }));
    return { ...rest, fault: this.fault };
  }

  private async pump(): Promise<void> {
    if (this.track.readyState === 'ended') return;
    const copier = new PixelCopier();
    let origin: number | undefined;
    let repeater: number | undefined;
    try {
      for await (const frame of framesOf(this.track)) {
        clearInterval(repeater);
        const seconds = (frame.timestamp - (origin ??= frame.timestamp)) / 1e6;
        const pixels = await copier.copy(frame).finally(() => {
          frame.close();
        });
        this.send(pixels, seconds);
        // A shared window sends no frames while nothing in it moves, as when a game is over.
        const since = performance.now();
        repeater = window.setInterval(() => {
          const waited = performance.now() - since;
          if (waited > 2 * STILL_MILLISECONDS) this.send(pixels, seconds + (waited - STILL_MILLISECONDS) / 1000);
        }, STILL_MILLISECONDS);
      }
    } finally {
      clearInterval(repeater);
    }
  }

  private send({ shape, bytes }: Pixels, seconds: number): void {
    if (this.bytesWaiting > MAX_BYTES_WAITING) {
      this.droppedFrames++;
      return;
    }
    this.seconds = Math.max(this.seconds, seconds);
    this.bytesWaiting += bytes.length;
    this.engine
      .call('see', { shape, stamp: this.seconds }, bytes)
      .then((seen) => {
        if (seen) this.onSeen(seen);
      })
      .catch((error: unknown) => {
        this.fault ??= error as Error;
        this.track.stop();
      })
      .finally(() => (this.bytesWaiting -= bytes.length));
  }
}
