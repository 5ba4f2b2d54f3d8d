// Videos and screenshots, read by the engine in a worker. What the browser cannot decode goes to the local server.
import { clockText } from '../words';
import { compileEngine, withEngine } from '../engine/engine';
import { Cancelled } from '../engine/failure';
import { Job } from '../engine/job';
import { checkSize, MEGABYTE } from '../files';
import { scriptAddress, site } from '../site_files';
import { counted } from '../words';
import { PixelCopier } from './pixels';
import type { FieldInPicture, FromVideoWorker, ToVideoWorker, VideoGames } from './protocol';

export type { FieldInPicture, Unread, VideoGames } from './protocol';

const MAX_PICTURE_BYTES = 64 * MEGABYTE;

export interface VideoProgress {
  /** In words, with the count of fields and pieces so far. */
  status: string;
  fraction: number;
  /** A frame with the fields outlined. It comes when they are found, and when they change. */
  fields?: HTMLCanvasElement;
}

export interface VideoReading {
  /** Fails with a message for the user, or with Cancelled. */
  games: Promise<VideoGames>;
  /** Ends early with the games so far. */
  stop(): void;
  /** Ends at once with nothing. */
  cancel(): void;
}

const startWorker = async () => new Worker(await scriptAddress('video_worker.js'));

function canvasOf(picture: ImageBitmap, label: string): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { role: 'img', ariaLabel: label });
  [canvas.width, canvas.height] = [picture.width, picture.height];
  canvas.getContext('2d')?.drawImage(picture, 0, 0);
  picture.close();
  return canvas;
}

class Reading implements VideoReading {
  readonly games: Promise<VideoGames>;

  private worker: Worker | undefined;
  private job: Job | undefined;
  private cancelled = false;
  private fail: (error: Error) => void = () => undefined;

  constructor(
    private readonly file: File,
    private readonly onProgress: (progress: VideoProgress) => void,
  ) {
    this.games = new Promise<VideoGames>((resolve, reject) => {
      this.fail = reject;
      this.inPage(resolve).catch(reject);
    }).finally(() => this.worker?.terminate());
  }

  stop(): void {
    if (this.job) this.job.stop();
    else if (this.worker) this.worker.postMessage({ stop: true } satisfies ToVideoWorker);
    else this.cancel();
  }

  cancel(): void {
    this.cancelled = true;
    this.job?.cancel();
    this.fail(new Cancelled());
  }

  private async inPage(resolve: (games: Promise<VideoGames> | VideoGames) => void): Promise<void> {
    const { file } = this;
    const module = await compileEngine();
    const worker = (this.worker = await startWorker());
    if (this.cancelled) worker.terminate();
    worker.onerror = () => {
      this.fail(new Error(`${file.name}: the video reader gave up; reload the page`));
    };
    worker.onmessage = ({ data }: MessageEvent<FromVideoWorker>) => {
      if ('games' in data) {
        resolve(data.games);
      } else if ('error' in data) {
        if (data.undecodable && !site.unavailable.video) resolve(this.onServer());
        else this.fail(new Error(data.error));
      } else if ('seconds' in data) {
        const { seconds, length, fields, placements, picture } = data;
        const time = clockText(seconds) + (length >= seconds ? ` of ${clockText(length)}` : '');
        this.onProgress({
          status: `Reading ${file.name}: ${time}, ${counted(fields, 'field')}, ${counted(placements, 'piece')}`,
          fraction: length > 0 ? Math.min(seconds / length, 1) : 0,
          fields: picture && canvasOf(picture, 'The fields that were found'),
        });
      }
    };
    worker.postMessage({ read: file, module } satisfies ToVideoWorker);
  }

  private async onServer(): Promise<VideoGames> {
    const { file } = this;
    checkSize(file.name, file.size, site.maxUploadBytes);
    this.job = new Job();
    let warnings: string[] = [];
    const bytes = await this.job.run('scrape', {}, file, (report) => {
      this.onProgress(report);
      warnings = report.warnings;
    });
    return { bytes, warnings, unread: [] };
  }
}

export function readVideo(file: File, onProgress: (progress: VideoProgress) => void): VideoReading {
  return new Reading(file, onProgress);
}

/** The frames of a video, by their time. One is asked for at a time. */
export class VideoStills {
  private worker: Promise<Worker> | undefined;
  private answer: (still: ImageBitmap | undefined) => void = () => undefined;

  constructor(private readonly file: File) {}

  close(): void {
    this.answer(undefined);
    void this.worker?.then((worker) => {
      worker.terminate();
    });
    this.worker = undefined;
  }

  /** Absent where the browser cannot decode the video. */
  at(seconds: number): Promise<ImageBitmap | undefined> {
    return new Promise((resolve) => {
      this.answer = resolve;
      void Promise.all([(this.worker ??= startWorker()), compileEngine()]).then(([worker, module]) => {
        worker.onmessage = ({ data }: MessageEvent<{ still?: ImageBitmap }>) => {
          resolve(data.still);
        };
        worker.postMessage({ still: this.file, module, at: seconds } satisfies ToVideoWorker);
      });
    });
  }
}

/** From the left. The picture is closed afterwards. Fails with a message for the user if it shows no field. */
export function fieldsIn(picture: ImageBitmap, name: string): Promise<FieldInPicture[]> {
  const { width, height } = picture;
  const read = withEngine(async (engine) => {
    await engine.call('check_size', { name, width, height });
    const { shape, bytes } = new PixelCopier().draw(picture, width, height);
    return engine.call('read_picture', { name, shape }, bytes);
  });
  return read.finally(() => picture.close());
}

export async function readPicture(file: File): Promise<FieldInPicture[]> {
  const { name } = file;
  checkSize(name, file.size, MAX_PICTURE_BYTES);
  const picture = await createImageBitmap(file, { colorSpaceConversion: 'none' }).catch(() => {
    throw new Error(`${name}: the picture is damaged, or of a kind that this browser cannot open`);
  });
  return fieldsIn(picture, name);
}
