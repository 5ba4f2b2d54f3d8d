import {
  BlobSource,
  Input,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  MPEG_TS,
  QTFF,
  type VideoSample,
  WEBM,
} from 'mediabunny';

import type { WasmEngine } from '../engine/wasm';
import { type Packet, Packets } from './packets';
import type { Look, Outline } from './protocol';

const PART_BYTES = 1 << 16; // OutlineReader::kPartBytes
const LACKS_CODEC = 'this browser cannot decode its kind of video';
const CONVERT =
  'Convert it to H.264 in MP4, with HandBrake or with: ffmpeg -i INPUT -an -pix_fmt yuv420p -crf 18 game.mp4';

/** The browser gets no picture out of the file. FFmpeg, on the local server, may. */
export class Undecodable extends Error {}

async function outlineOf(file: File, engine: WasmEngine): Promise<Outline> {
  const { name, size } = file;
  for (let at = 0; ;) {
    const part = new Uint8Array(await file.slice(at, at + PART_BYTES).arrayBuffer());
    const reply = engine.ask('outline_file', { name, size, at }, part);
    if (!('wanted' in reply)) return reply;
    at = reply.wanted;
  }
}

async function tallestTrackOf(file: File, outline: Outline): Promise<InputVideoTrack> {
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, MATROSKA, WEBM, MPEG_TS] });
  if (!(await input.canRead())) {
    const expected = 'expected an MP4, MKV, MOV or WebM video, or a .ngf, .csv or .games file';
    throw new Undecodable(`${file.name}: ${expected}. Is it another kind of video? ${CONVERT}`);
  }
  if (outline.joined)
    throw new Undecodable(`${file.name}: the page cannot read MKV files that were joined. ${CONVERT}`);
  const tracks = await input.getVideoTracks().catch(() => undefined);
  if (!tracks)
    throw new Undecodable(`${file.name}: it is damaged, and this browser finds no picture in it. ${CONVERT}`);
  const heights = await Promise.all(tracks.map((track) => track.getCodedHeight()));
  const track = tracks[heights.indexOf(Math.max(...heights))];
  if (track) return track;
  // Mediabunny leaves out the tracks of a transport stream whose codecs it does not know.
  if (outline.transportStream) throw new Undecodable(`${file.name}: ${LACKS_CODEC}, if it has any. ${CONVERT}`);
  throw new Undecodable(`${file.name}: it holds no picture; expected a video`);
}

/** A stretch of a track that is shown, in its packets' times. Adding `shift` gives its pictures' stamps. */
export interface Part {
  from: number;
  to: number;
  shift: number;
}

/** Mediabunny moves a track's times by its first edit, and knows nothing else of the edit list. */
async function partsOf(track: InputVideoTrack, outline: Outline): Promise<Part[]> {
  const edits = outline.edits.filter((edit) => edit.track === track.id);
  const [first] = edits;
  if (!first) return [{ from: -Infinity, to: Infinity, shift: 0 }];
  const halfTick = 0.5 / (await track.getTimeResolution());
  return edits.map(({ shownAt, from, length }) => {
    const start = from - first.from + first.shownAt;
    return { from: start - halfTick, to: start + length - halfTick, shift: shownAt - start };
  });
}

/** The pictures of a video, which is read from disk a part at a time. The engine times them, and hears of damage. */
export class VideoFile {
  readonly packets: Packets;

  private constructor(
    private readonly name: string,
    readonly engine: WasmEngine,
    private readonly track: InputVideoTrack,
    readonly outline: Outline,
    readonly parts: Part[],
  ) {
    this.packets = new Packets(track, outline.transportStream && outline.cutOff);
  }

  static async open(file: File, engine: WasmEngine): Promise<VideoFile> {
    const { name } = file;
    if (file.size === 0) throw new Error(`${name}: the file is empty`);
    const outline = await outlineOf(file, engine);
    const track = await tallestTrackOf(file, outline);
    engine.ask('check_size', { name, width: await track.getCodedWidth(), height: await track.getCodedHeight() });
    if (!('VideoDecoder' in self)) {
      const cure = 'Use a recent Chrome, Edge or Firefox, with the page on disk or at an https address';
      throw new Undecodable(`${name}: this browser gives the page no video decoder. ${cure}.`);
    }
    if (!(await track.canDecode())) {
      const codec = (await track.getCodec()) ?? String(await track.getInternalCodecId());
      throw new Undecodable(`${name}: ${LACKS_CODEC} (${codec}). ${CONVERT}`);
    }
    return new VideoFile(name, engine, track, outline, await partsOf(track, outline));
  }

  async look(): Promise<Look> {
    const [a, b, , c, d] = await this.track.getTransformationMatrix();
    return { matrix: [a, b, c, d], planesAreRgb: (await this.track.getColorSpace()).matrix === 'rgb' };
  }

  /** For showing progress. It is too short where the clock starts again. */
  async length(): Promise<number> {
    const edited = this.parts.reduce((sum, { from, to }) => sum + to - from, 0);
    if (edited < Infinity) return Math.round(1000 * edited) / 1000;
    const end = (await this.track.getDurationFromMetadata()) ?? (await this.track.computeDuration().catch(() => 0));
    return Math.max(end - (await this.track.getFirstTimestamp().catch(() => 0)), 0);
  }

  /** Each is closed when the next is asked for. Its stamp is in seconds on the file's own clock. */
  async *pictures(): AsyncGenerator<{ sample: VideoSample; stamp: number }> {
    let count = 0;
    for (const { from, to, shift } of this.parts) {
      for await (const sample of this.decodedFrom(from)) {
        if (sample.timestamp >= to) break;
        if (sample.timestamp < from) continue;
        count++;
        yield { sample, stamp: this.packets.withoutLaps(sample.timestamp) + shift };
      }
    }
    if (count === 0) throw new Undecodable(`${this.name}: this browser could decode no picture of it. ${CONVERT}`);
    if (this.packets.brokeOff) this.engine.ask('note_damage', {});
  }

  /** A damaged part is passed over, up to the next key frame. */
  private async *decodedFrom(time: number): AsyncGenerator<VideoSample> {
    for (let key = await this.packets.keyBefore(time); key;) {
      // From the one that the latest picture belongs to. The decoder is given packets well ahead of that.
      const keys: Packet[] = [];
      let reached = key.time;
      try {
        for await (const sample of this.packets.decoded(key, (given) => keys.push(given))) {
          reached = Math.max(reached, sample.timestamp);
          while ((keys[1]?.time ?? Infinity) <= reached) keys.shift();
          yield sample;
        }
        return;
      } catch {
        this.engine.ask('note_damage', {});
        key = await this.packets.keyAfter(keys[0] ?? key, reached);
      }
    }
  }
}
