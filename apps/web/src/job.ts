import { Cancelled } from './engine';
import { bytesOf, fetchOwn } from './files';
import type { Settings } from './protocol';

const POLL_MILLISECONDS = 250;

export interface Score {
  loss: number;
  accuracy: number;
}

export interface JobReport {
  state: 'running' | 'done' | 'failed';
  /** What it is doing, or why it failed. */
  status: string;
  fraction: number;
  points: { step: number; training?: Score; heldOut?: Score }[];
  warnings: string[];
}

/** Long work on the local server: `scrape` reads a video, and `train` trains a CNN. */
export class Job {
  private readonly abort = new AbortController();
  private address: string | undefined;

  /** Sends the file, reports until the work is done, and returns the file that it made. */
  async run(
    kind: 'scrape' | 'train',
    settings: Settings,
    file: File | undefined,
    onReport: (report: JobReport) => void,
  ): Promise<Uint8Array> {
    const { signal } = this.abort;
    const leave = () => {
      this.cancel();
    };
    addEventListener('pagehide', leave);
    try {
      const query = new URLSearchParams({ ...settings, name: file?.name ?? '' }).toString();
      const started = await fetchOwn(`api/${kind}?${query}`, { method: 'POST', body: file ?? new Blob(), signal });
      const address = (this.address = `api/jobs/${await started.text()}`);
      for (;;) {
        const report = (await (await fetchOwn(address, { signal })).json()) as JobReport;
        if (report.state === 'failed') throw new Error(report.status);
        onReport(report);
        if (report.state === 'done') return await bytesOf(await fetchOwn(`${address}/result`, { signal }));
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      }
    } catch (error) {
      throw signal.aborted ? new Cancelled() : error;
    } finally {
      this.address = undefined;
      removeEventListener('pagehide', leave);
    }
  }

  /** Asks it to finish early with what it has. */
  stop(): void {
    if (this.address) {
      fetch(`${this.address}/stop`, { method: 'POST', body: '', keepalive: true }).catch(() => undefined);
    } else {
      this.abort.abort();
    }
  }

  /** Stops it and drops the result. */
  cancel(): void {
    this.stop();
    this.abort.abort();
  }
}
