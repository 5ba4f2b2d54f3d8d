import {
  BlobSource,
  EncodedPacketSink,
  Input,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  MPEG_TS,
  QTFF,
  type VideoSample,
  VideoSampleSink,
  WEBM,
} from 'mediabunny';

import type { Damage } from './protocol';

const MAX_SECONDS_MISSING = 1.5;
const CONVERT =
  'Convert it to H.264 in MP4, with HandBrake or with: ffmpeg -i INPUT -an -pix_fmt yuv420p -crf 18 game.mp4';

/** The browser gets no picture out of the file. FFmpeg, on the local server, may. */
export class Undecodable extends Error {}

async function tallestTrackOf(file: File): Promise<InputVideoTrack> {
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, MATROSKA, WEBM, MPEG_TS] });
  if (file.size === 0) throw new Error(`${file.name}: the file is empty`);
  if (!(await input.canRead())) {
    const expected = 'expected an MP4, MKV, MOV or WebM video, or a .ngf, .csv or .games file';
    throw new Undecodable(`${file.name}: ${expected}. Is it another kind of video? ${CONVERT}`);
  }
  const tracks = await input.getVideoTracks().catch(() => []);
  const heights = await Promise.all(tracks.map((track) => track.getCodedHeight()));
  const track = tracks[heights.indexOf(Math.max(...heights))];
  if (track) return track;
  throw new Undecodable(
    `${file.name}: it has no picture, or is damaged; an MP4 whose recording was cut off lacks its index`,
  );
}

/** The pictures of a video, which is read from disk a part at a time. Times count from its first picture. */
export class VideoFile {
  /** Where its pictures first went wrong, among those that were asked for. */
  damage: Damage | undefined;

  private constructor(
    private readonly name: string,
    private readonly track: InputVideoTrack,
    private readonly origin: number,
  ) {}

  static async open(file: File, checkSize?: (width: number, height: number) => void): Promise<VideoFile> {
    const track = await tallestTrackOf(file);
    checkSize?.(await track.getCodedWidth(), await track.getCodedHeight());
    if (!('VideoDecoder' in self)) {
      const cure = 'Use a recent Chrome, Edge or Firefox, with the page on disk or at an https address';
      throw new Undecodable(`${file.name}: this browser gives the page no video decoder. ${cure}.`);
    }
    if (!(await track.canDecode())) {
      const codec = (await track.getCodec()) ?? String(await track.getInternalCodecId());
      throw new Undecodable(`${file.name}: this browser cannot decode its kind of video (${codec}). ${CONVERT}`);
    }
    return new VideoFile(file.name, track, Math.max(await track.getFirstTimestamp().catch(() => 0), 0));
  }

  async length(): Promise<number> {
    const end = (await this.track.getDurationFromMetadata()) ?? (await this.track.computeDuration().catch(() => 0));
    return Math.max(end - this.origin, 0);
  }

  at(seconds: number): Promise<VideoSample | null> {
    // A time that was rounded down must not give the picture before.
    return new VideoSampleSink(this.track).getSample(this.origin + seconds + 0.002);
  }

  /** Each is closed when the next is asked for. A damaged part is passed over, up to the next key frame. */
  async *pictures(length: number): AsyncGenerator<{ sample: VideoSample; seconds: number }> {
    let [seconds, end] = [0, -1];
    for (let from: number | undefined = this.origin; from !== undefined;) {
      try {
        for await (const sample of new VideoSampleSink(this.track).samples(from)) {
          from = Math.max(from, sample.timestamp);
          seconds = from - this.origin;
          end = seconds + sample.duration;
          try {
            yield { sample, seconds };
          } finally {
            sample.close();
          }
        }
        break;
      } catch {
        this.damage ??= { seconds };
        from = await this.keyFrameAfter(from).catch(() => undefined);
      }
    }
    if (end < 0) throw new Undecodable(`${this.name}: this browser could decode no picture of it. ${CONVERT}`);
    if (end + MAX_SECONDS_MISSING < length) this.damage = { seconds, length };
  }

  private async keyFrameAfter(timestamp: number): Promise<number | undefined> {
    const packets = new EncodedPacketSink(this.track);
    let key = (await packets.getKeyPacket(timestamp)) ?? (await packets.getFirstKeyPacket());
    while (key && key.timestamp <= timestamp) key = await packets.getNextKeyPacket(key);
    return key?.timestamp;
  }
}
