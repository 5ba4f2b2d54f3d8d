import type { VideoSample } from 'mediabunny';

import { MAX_PACKETS_OUT_OF_ORDER, type Packet } from './packets';
import type { VideoFile } from './video_file';

// A time that was rounded down must not give the picture before.
const ROUNDING_SECONDS = 0.002;
const LONGEST_RUN_ON_SECONDS = 2;
const PACKETS_BETWEEN_MARKS = 1000;

/** A picture's time among the packets, and the key frame to decode it from. */
interface Position {
  key: Packet | undefined;
  time: number;
}

/** A decoding that is under way, so that a replay does not start from a key frame for each picture. */
interface Run {
  samples: AsyncGenerator<VideoSample>;
  time: number;
  shown?: VideoSample;
  ahead?: VideoSample;
}

/** Finds the picture that the reader saw at a time. */
export class StillFinder {
  private origin: number | undefined;
  private run: Run | undefined;
  private scan: AsyncGenerator<Packet[]> | undefined;
  /** Each picture, with a key frame to start from. Few are kept as such marks, since each holds its bytes. */
  private readonly scanned: { seconds: number; time: number; mark: Packet }[] = [];

  constructor(private readonly video: VideoFile) {}

  /** The caller closes it. */
  async at(seconds: number): Promise<VideoSample | undefined> {
    const { key, time } = await (this.video.outline.transportStream ? this.byScanning(seconds) : this.byIndex(seconds));
    if (!key) return undefined;
    if (this.run && (time < this.run.time || time > this.run.time + LONGEST_RUN_ON_SECONDS)) await this.endRun();
    const run = (this.run ??= { samples: this.video.packets.decoded(key), time });
    for (run.time = time; ; [run.shown, run.ahead] = [run.ahead, undefined]) {
      run.ahead ??= ((await run.samples.next()).value as VideoSample | undefined)?.clone();
      if (!run.ahead || (run.shown && run.ahead.timestamp > time + ROUNDING_SECONDS)) return run.shown?.clone();
      run.shown?.close();
    }
  }

  private async endRun(): Promise<void> {
    const { run } = this;
    this.run = undefined;
    for (const sample of [run?.shown, run?.ahead]) sample?.close();
    await run?.samples.return(undefined);
  }

  private async byIndex(seconds: number): Promise<Position> {
    const { packets, parts } = this.video;
    const stamp = (this.origin ??= await this.firstStamp()) + seconds;
    const time = stamp - (parts.find(({ to, shift }) => stamp + ROUNDING_SECONDS < to + shift)?.shift ?? 0);
    return { key: await packets.keyBefore(time + ROUNDING_SECONDS), time };
  }

  private async firstStamp(): Promise<number> {
    for await (const { stamp } of this.video.pictures()) return stamp;
    return 0;
  }

  /** A transport stream's clock may start again anywhere, so its packets are timed up to there, once. */
  private async byScanning(seconds: number): Promise<Position> {
    const { scanned } = this;
    const { packets, engine } = this.video;
    while ((scanned.at(-1)?.seconds ?? -1) < seconds) {
      const next = await (this.scan ??= this.groups()).next();
      if (next.done) break;
      const [key] = next.value;
      const times = next.value.map(({ time }) => time).sort((a, b) => a - b);
      const kept = scanned.at(-1)?.mark;
      const mark = kept && scanned.at(-PACKETS_BETWEEN_MARKS)?.mark !== kept ? kept : key;
      const timed = engine.ask('time_pictures', { stamps: times.map((time) => packets.withoutLaps(time)) });
      if (mark) for (const [index, time] of times.entries()) scanned.push({ seconds: timed[index] ?? 0, time, mark });
    }
    const later = scanned.findIndex((picture) => picture.seconds + ROUNDING_SECONDS >= seconds);
    const index = later < 0 ? scanned.length - 1 : later;
    const time = scanned[index]?.time ?? 0;
    // A picture may be shown before the key frame that it is stored after, and then needs the one before.
    let key = scanned[Math.max(index - MAX_PACKETS_OUT_OF_ORDER, 0)]?.mark;
    for await (const packet of key ? packets.from(key) : []) {
      if (packet.isKey && packet.time > time) break;
      if (packet.isKey) key = packet;
    }
    return { key, time };
  }

  /** Each starts with a key frame. */
  private async *groups(): AsyncGenerator<Packet[]> {
    const first = await this.video.packets.keyBefore(-Infinity);
    if (!first) return;
    let group: Packet[] = [];
    for await (const packet of this.video.packets.from(first)) {
      if (packet.isKey && group.length > 0) {
        yield group;
        group = [];
      }
      group.push(packet);
    }
    yield group;
  }
}
