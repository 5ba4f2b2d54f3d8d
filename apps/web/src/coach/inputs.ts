// The files that a review is asked for, each read once however often it is judged.
import { Cancelled } from '../shared/engine/failure';
import type { Source } from '../shared/engine/judging';
import { MEGABYTE, readFile } from '../shared/files';
import { isPicture, readVideo, type VideoProgress, type VideoReading } from '../shared/video';

const MAX_RECORD_BYTES = 128 * MEGABYTE;

export const isRecord = (name: string): boolean => /\.(games|ngf|csv|tsv|txt)(\.gz)?$/i.test(name);
export const isSavedReview = ({ name }: File): boolean => /\.jsonl?(\.gz)?$/i.test(name);

/** As people count: game2 before game10. */
export const byName = new Intl.Collator('en', { numeric: true }).compare;

export interface Input {
  name: string;
  read(onProgress: (progress: VideoProgress) => void): Promise<Source>;
  /** Set while a video is being read. */
  reading?: VideoReading;
  /** A video's games took long to get, so they outlast a failure to judge them. */
  precious?: boolean;
}

export async function readRecords(file: File): Promise<Source> {
  const bytes = await readFile(file, MAX_RECORD_BYTES);
  return { name: file.name, date: file.lastModified, bytes, warnings: [], unread: [] };
}

export class FileInput implements Input {
  readonly name: string;
  reading: VideoReading | undefined;
  precious = false;
  private source: Promise<Source> | undefined;

  constructor(private readonly file: File) {
    this.name = file.name;
  }

  read(onProgress: (progress: VideoProgress) => void): Promise<Source> {
    return (this.source ??= this.readAnew(onProgress).catch((error: unknown) => {
      if (error instanceof Cancelled) this.source = undefined;
      throw error;
    }));
  }

  private async readAnew(onProgress: (progress: VideoProgress) => void): Promise<Source> {
    const { file, name } = this;
    if (isRecord(name)) return readRecords(file);
    if (isPicture(file)) throw new Error(`${name}: a screenshot opens in the editor, when it comes by itself`);
    if (isSavedReview(file)) throw new Error(`${name}: a saved review or library goes to the Library tab`);
    this.reading = readVideo(file, onProgress);
    const { bytes, warnings, unread } = await this.reading.games.finally(() => (this.reading = undefined));
    this.precious = true;
    const parts = unread.map((part) => ({ ...part, file: name }));
    return { name, date: file.lastModified, bytes, warnings, unread: parts, video: file };
  }
}
