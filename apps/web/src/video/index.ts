import { Cancelled } from '../engine';
import { checkSize } from '../files';
import { Job } from '../job';
import type { Site } from '../roster';

/** A stretch, in seconds, where a game was on screen but was not read. */
export interface Unread {
  player: number;
  from: number;
  to: number;
  reason: string;
}

export interface VideoProgress {
  /** In words, with the count of fields and pieces so far. */
  status: string;
  fraction: number;
  /** A frame with the fields outlined. It comes when they are found, and when they change. */
  fields?: HTMLCanvasElement;
}

export interface VideoGames {
  /** A .games file. */
  bytes: Uint8Array;
  /** Each names the file. One says so if the reading was stopped, or met damage. */
  warnings: string[];
  unread: Unread[];
}

export interface VideoReading {
  /** Fails with a message for the user, or with Cancelled. */
  games: Promise<VideoGames>;
  /** Ends early with the games so far. */
  stop(): void;
  /** Ends at once with nothing. */
  cancel(): void;
}

export function readVideo(file: File, site: Site, onProgress: (progress: VideoProgress) => void): VideoReading {
  const job = new Job();
  const read = async () => {
    if (site.unavailable.video) throw new Error(`${file.name}: ${site.unavailable.video}`);
    checkSize(file.name, file.size, site.maxUploadBytes);
    let warnings: string[] = [];
    const bytes = await job.run('scrape', {}, file, (report) => {
      onProgress(report);
      warnings = report.warnings;
    });
    return { bytes, warnings, unread: [] };
  };
  return { games: read(), stop: job.stop.bind(job), cancel: job.cancel.bind(job) };
}

/** The frames of a video, by their time. */
export class VideoStills {
  constructor(readonly file: File) {}

  /** Absent where the browser cannot decode the video, and for a request that a later one has overtaken. */
  at(seconds: number): Promise<HTMLCanvasElement | undefined> {
    return seconds < 0 ? Promise.reject(new Cancelled()) : Promise.resolve(undefined);
  }

  close(): void {
    // Nothing is held until the page decodes video.
  }
}

/** What a screenshot shows of one player's game. */
export interface FieldInPicture {
  /** The stack without the falling piece: 200 characters 0 or 1, row by row from the top. */
  board: string;
  piece?: string;
  next?: string;
  level?: number;
  lines?: number;
}

export const isPicture = (file: File): boolean => /\.(png|jpe?g|webp|bmp|gif|avif)$/i.test(file.name);

/** The fields of a screenshot, from the left. Fails with a message for the user if it shows none. */
export function readPicture(file: File): Promise<FieldInPicture[]> {
  return Promise.reject(new Error(`${file.name}: no Tetris field was found in it`));
}
