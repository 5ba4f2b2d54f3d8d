import { bytesOf, MEGABYTE } from '../files';
import { fetchOwn } from '../site_files';
import { Cancelled, type Failure, inPageWords } from './failure';
import type { Settings } from './protocol';

const POLL_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 1000;
const PATIENCE_MILLISECONDS = 10_000;

export type JobKind = 'scrape' | 'train' | 'imitate';

export interface Score {
  loss: number;
  accuracy: number;
}

export interface JobReport {
  state: 'running' | 'done' | 'failed';
  /** What it is doing. */
  status: string;
  failure?: Failure;
  fraction: number;
  /** Whether some page has asked it to finish early. */
  stopped: boolean;
  files: string[];
  points: { step: number; training?: Score; heldOut?: Score }[];
  warnings: string[];
  /** Once it is done: about the player that it made, and the settings that the player is meant for. */
  sentences?: string[];
  game?: Settings;
}

export interface JobWatcher {
  onReport: (report: JobReport) => void;
  /** The server does not answer. The job goes on asking. */
  onSilence?: () => void;
}

/** Several files as one body, each after a line with its size and its name. */
export function bundleOf(files: File[]): Blob {
  return new Blob(files.flatMap((file) => [`${file.size} ${file.name.replaceAll('\n', ' ').slice(-255)}\n`, file]));
}

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Long work on the local server. It goes on without the page that started it. */
export class Job {
  private readonly abort = new AbortController();
  private stopping = false;
  /** Whether a stop could not reach the server soon. */
  private outOfTouch = false;

  constructor(public number?: string) {}

  /** The server's latest job of this kind, whoever started it. */
  static async latest(kind: JobKind): Promise<Job | undefined> {
    const listed = (await (await fetchOwn('api/jobs')).json()) as { number: string; kind: JobKind }[];
    const found = listed.filter((job) => job.kind === kind).at(-1);
    return found && new Job(found.number);
  }

  /** Starts it and follows it, for work that is of no use once the page is left. */
  async run(kind: JobKind, settings: Settings, file: File, onReport: JobWatcher['onReport']): Promise<Uint8Array> {
    const leave = () => {
      this.cancel();
    };
    addEventListener('pagehide', leave);
    try {
      await this.start(kind, { ...settings, name: file.name }, file);
      return await this.follow({ onReport });
    } finally {
      removeEventListener('pagehide', leave);
    }
  }

  async start(kind: JobKind, settings: Settings, body: Blob): Promise<void> {
    const { signal } = this.abort;
    this.outOfTouch = body.size > MEGABYTE;
    const address = `api/${kind}?${new URLSearchParams(settings).toString()}`;
    const answer = await fetch(address, { method: 'POST', body, signal }).catch(() => {
      if (signal.aborted) throw new Cancelled();
      const moved = body.size > 0 ? ', and that no file has moved since you chose it' : '';
      throw new Error(`Nothing was started. Check that the Longbar program is still running${moved}.`);
    });
    const text = await answer.text();
    if (!answer.ok) throw new Error(text);
    this.number = text;
    this.outOfTouch = false;
  }

  /** Reports until the work is done, and returns the file that it made. */
  async follow(watcher: JobWatcher): Promise<Uint8Array> {
    for (;;) {
      const report = await this.ask('', watcher, (answer) => answer.json() as Promise<JobReport>);
      watcher.onReport(report);
      if (report.failure) throw new Error(inPageWords(report.failure));
      if (report.state === 'done') return this.ask('/result', watcher, bytesOf);
      if (this.stopping && !report.stopped) this.sendStop();
      await pause(POLL_MILLISECONDS);
    }
  }

  /** Asks it to finish early with what it has. */
  stop(): void {
    this.stopping = true;
    if (this.number) this.sendStop();
    if (this.outOfTouch) this.abort.abort();
  }

  /** Stops it and drops the result. */
  cancel(): void {
    this.stop();
    this.abort.abort();
  }

  private sendStop(): void {
    fetch(`api/jobs/${this.number ?? ''}/stop`, { method: 'POST', body: '', keepalive: true }).catch(() => undefined);
  }

  /** Tries until the server answers. */
  private async ask<Value>(
    part: string,
    watcher: JobWatcher,
    read: (answer: Response) => Promise<Value>,
  ): Promise<Value> {
    for (; !this.abort.signal.aborted; await pause(RETRY_MILLISECONDS)) {
      const signal = AbortSignal.any([this.abort.signal, AbortSignal.timeout(PATIENCE_MILLISECONDS)]);
      const answer = await fetch(`api/jobs/${this.number ?? ''}${part}`, { signal }).catch(() => undefined);
      if (answer?.status === 404) throw new Error(await answer.text());
      const value = answer?.ok ? await read(answer).catch(() => undefined) : undefined;
      this.outOfTouch = value === undefined;
      if (value !== undefined) return value;
      watcher.onSilence?.();
    }
    throw new Cancelled();
  }
}
