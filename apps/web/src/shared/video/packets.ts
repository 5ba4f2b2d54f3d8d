// A track's packets in the order of the file, and their decoding. Nothing here looks a packet up by its time, which
// fails where a file's clock starts again.
import {
  type EncodedPacket,
  EncodedPacketSink,
  type InputVideoTrack,
  type VideoSample,
  VideoSampleSink,
} from 'mediabunny';

import { OpenGopMender } from './open_gop';

// Mediabunny sorts pictures by time. So this is added to the times whenever the file's clock starts again.
const LAP_SECONDS = 1e6;
export const MAX_PACKETS_OUT_OF_ORDER = 32;

export interface Packet {
  stored: EncodedPacket;
  /** The stored time with its laps, so that it rises through the whole file. */
  time: number;
  /** Decoding can start here. */
  isKey: boolean;
}

export class Packets {
  /** Whether the file could not be followed to its end. */
  brokeOff = false;

  private readonly sink: EncodedPacketSink;
  private firstTime: number | undefined;

  /** `lastIsPartial` leaves out the last packet. */
  constructor(
    private readonly track: InputVideoTrack,
    private readonly lastIsPartial: boolean,
  ) {
    this.sink = new EncodedPacketSink(track);
  }

  /** The last key frame up to this time, or else the first of all. */
  async keyBefore(time: number): Promise<Packet | undefined> {
    const stored = (time > -Infinity ? await this.sink.getKeyPacket(time) : null) ?? (await this.sink.getFirstPacket());
    if (!stored) return undefined;
    this.firstTime ??= stored.timestamp;
    return this.keyAfter({ stored, time: stored.timestamp, isKey: false }, -Infinity);
  }

  /** The first key frame from `start` on that is later than this time. */
  async keyAfter(start: Packet, time: number): Promise<Packet | undefined> {
    for await (const packet of this.from(start)) if (packet.isKey && packet.time > time) return packet;
    return undefined;
  }

  /** Leaves out those just after `start` that are shown before it, since they need earlier pictures. */
  async *from(start: Packet): AsyncGenerator<Packet> {
    const isAvc = (await this.track.getCodec()) === 'avc';
    let laps = Math.round((start.time - start.stored.timestamp) / LAP_SECONDS);
    const recent: number[] = [];
    let leading = true;
    for (let stored: EncodedPacket | null = start.stored, next; stored; stored = next) {
      next = await this.after(stored);
      if (!next && this.lastIsPartial) return;
      const { timestamp } = stored;
      const type = await this.track.determinePacketType(stored).catch(() => null);
      leading &&= stored === start.stored || (type !== 'key' && timestamp < start.stored.timestamp);
      if (leading && stored !== start.stored) continue;
      const earliest = type === 'key' ? Math.max(...recent) : recent.at(-MAX_PACKETS_OUT_OF_ORDER);
      if (earliest !== undefined && timestamp < earliest) {
        laps++;
        recent.length = 0;
      }
      if (recent.push(timestamp) > MAX_PACKETS_OUT_OF_ORDER) recent.shift();
      // Mediabunny does not take H.264's recovery points for key frames in Chromium, but Chromium does.
      const isKey = type === 'key' || (stored.type === 'key' && (isAvc || type === null));
      yield { stored, time: timestamp + laps * LAP_SECONDS, isKey };
    }
  }

  /** A time as the file has it. */
  withoutLaps(time: number): number {
    return time - LAP_SECONDS * Math.round((time - (this.firstTime ?? 0)) / LAP_SECONDS);
  }

  /** The pictures from a key frame on, at their packets' times. Each is closed when the next is asked for. */
  async *decoded(key: Packet, onKey?: (key: Packet) => void): AsyncGenerator<VideoSample> {
    const packets = this.from(key);
    const mender = await this.menderFrom(key);
    const prepared = ({ stored, time, isKey }: Packet) =>
      stored.clone({ data: mender?.mended(stored.data), timestamp: time, type: isKey ? 'key' : 'delta' });
    const first = prepared(key);
    async function* timed(): AsyncGenerator<EncodedPacket> {
      for await (const packet of packets) {
        if (packet.isKey) onKey?.(packet);
        yield packet.stored === key.stored ? first : prepared(packet);
      }
    }
    // Mediabunny's decoder works round many faults of browsers, but has no public way to be given packets.
    const feed = {
      getPacket: () => null,
      getKeyPacket: () => first,
      packets: timed,
    };
    const sink = Object.assign(new VideoSampleSink(this.track), { _createPacketSink: () => feed });
    for await (const sample of sink.samples()) {
      try {
        yield sample;
      } finally {
        sample.close();
      }
    }
  }

  private async menderFrom(key: Packet): Promise<OpenGopMender | undefined> {
    if ((await this.track.getCodec()) !== 'avc' || (await this.track.determinePacketType(key.stored)) === 'key')
      return undefined;
    const record = (await this.track.getDecoderConfig())?.description;
    return new OpenGopMender(
      record &&
        (ArrayBuffer.isView(record)
          ? new Uint8Array(record.buffer, record.byteOffset, record.byteLength)
          : new Uint8Array(record)),
    );
  }

  private after(packet: EncodedPacket): Promise<EncodedPacket | null> {
    return this.sink.getNextPacket(packet).catch(() => {
      this.brokeOff = true;
      return null;
    });
  }
}
