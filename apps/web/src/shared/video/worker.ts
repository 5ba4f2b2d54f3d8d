// Decodes a video file: all of it for the engine's reader, or single frames to show.
import type { VideoSample } from 'mediabunny';

import { clockText } from '../words';
import { WasmEngine } from '../engine/wasm';
import { contextOf, PixelCopier } from './pixels';
import type { FromVideoWorker, Place, ToVideoWorker } from './protocol';
import { StillFinder } from './stills';
import { Undecodable, VideoFile } from './video_file';

const OUTLINE_COLOUR = '#3ddcb0';
const SHOWN_ROWS = 540;
const REPORT_MILLISECONDS = 200;
const FIELD_MOVED = 0.02;

let stopping = false;
let finder: Promise<StillFinder> | undefined;

function send(message: FromVideoWorker, picture?: ImageBitmap): void {
  postMessage(message, { transfer: picture ? [picture] : [] });
}

function pictureOf(sample: VideoSample, outlined: Place[] = []): ImageBitmap {
  const height = Math.min(sample.displayHeight, SHOWN_ROWS);
  const width = Math.ceil((sample.displayWidth * height) / sample.displayHeight);
  const context = contextOf(width, height);
  sample.draw(context, 0, 0, width, height);
  context.strokeStyle = OUTLINE_COLOUR;
  context.lineWidth = height / 120;
  for (const [x, y, across, down] of outlined) context.strokeRect(x * width, y * height, across * width, down * height);
  return context.canvas.transferToImageBitmap();
}

function differ(fields: Place[], others: Place[]): boolean {
  const [these, those] = [fields.flat(), others.flat()];
  return these.length !== those.length || these.some((at, index) => Math.abs(at - (those[index] ?? 0)) > FIELD_MOVED);
}

async function read(file: File, module: WebAssembly.Module): Promise<void> {
  const { name } = file;
  const engine = new WasmEngine(module, () => undefined);
  const video = await VideoFile.open(file, engine);
  const [length, look] = [await video.length(), await video.look()];
  const copier = new PixelCopier();
  const stops: string[] = [];
  let shown: Place[] = [];
  let reportDue = 0;
  engine.ask('begin_video', { name, live: false });
  for await (const { sample, stamp } of video.pictures()) {
    const frame = sample.toVideoFrame();
    const { shape, bytes } = await copier.copy(frame).finally(() => {
      frame.close();
    });
    const seen = engine.ask('see', { shape: { ...shape, ...look }, stamp }, bytes);
    if (!seen) continue;
    const { seconds, placements, fields } = seen;
    if (stopping) {
      const stop = `${name}: the reading was stopped at ${clockText(seconds)}`;
      if (placements === 0) throw new Error(`${stop}, before any piece was placed`);
      stops.push(stop);
      break;
    }
    if (performance.now() < reportDue) continue;
    reportDue = performance.now() + REPORT_MILLISECONDS;
    const picture = fields.length > 0 && differ(fields, shown) ? pictureOf(sample, (shown = fields)) : undefined;
    send({ seconds, length, placements, fields: fields.length, picture }, picture);
  }
  const { bytes = new Uint8Array(), warnings, unread } = engine.ask('end_video', { stopped: stops.length > 0 });
  send({ games: { bytes, warnings: [...stops, ...warnings], unread } });
}

async function still(file: File, module: WebAssembly.Module, seconds: number): Promise<ImageBitmap | undefined> {
  finder ??= VideoFile.open(file, new WasmEngine(module, () => undefined)).then((video) => new StillFinder(video));
  const sample = await (await finder).at(seconds);
  try {
    return sample && pictureOf(sample);
  } finally {
    sample?.close();
  }
}

async function answer(message: ToVideoWorker): Promise<void> {
  if ('stop' in message) {
    stopping = true;
  } else if ('still' in message) {
    const picture = await still(message.still, message.module, message.at).catch(() => undefined);
    send({ still: picture }, picture);
  } else {
    await read(message.read, message.module).catch((error: unknown) => {
      const [{ name }, text] = [message.read, error instanceof Error ? error.message : String(error)];
      const named = text.startsWith(name) ? text : `${name}: it could not be read (${text})`;
      send({ error: named, undecodable: error instanceof Undecodable });
    });
  }
}

addEventListener('message', ({ data }: MessageEvent<ToVideoWorker>) => void answer(data));
