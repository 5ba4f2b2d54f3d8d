import { signal } from '@preact/signals';

import { asSentence, Cancelled, type Failure, inPageWords, withoutFlags } from '../shared/engine/failure';
import { Job, type JobKind, type JobReport } from '../shared/engine/job';
import type { Settings } from '../shared/engine/protocol';
import { site } from '../shared/site_files';
import { capitalised, counted } from '../shared/words';
import { Training } from './training';

/** Why a run failed, and what to do. */
function explain(failure: Failure, files: string[]): string {
  const text = asSentence(inPageWords(failure), files);
  if (failure.code === 'too_few_moves') return `${text} Add a longer game, and press Start again.`;
  const badFile = failure.code !== 'several_players' && files.some((name) => name !== '' && text.startsWith(name));
  return `${text} ${badFile ? 'Remove that file from the list or add another, and press' : 'Press'} Start again.`;
}

interface Plan {
  kind: JobKind;
  settings: Settings;
  body: () => Blob;
  fileNameOf: (report: JobReport) => string;
}

/** A network that trains on the local server. The run outlives the page, and any page can take it up. */
export class ServerTraining extends Training {
  readonly report = signal<JobReport | undefined>(undefined);
  private job: Job | undefined;

  constructor(private readonly plan: Plan) {
    super(plan.settings);
  }

  stop(): void {
    this.job?.stop();
  }

  /** Takes up the server's latest run, if it is news here. One that failed says so on its card alone. */
  async findRun(): Promise<void> {
    if (site.unavailable.training) return;
    const shown = this.job?.number;
    const found = await Job.latest(this.plan.kind).catch(() => undefined);
    if (!found || this.running.value || this.job?.number !== shown || found.number === shown) return;
    await this.run(() => this.follow(found)).catch((error: unknown) => {
      if (error instanceof Error && !(error instanceof Cancelled)) this.status.value = `It failed. ${error.message}`;
    });
  }

  protected async train(settings: Settings): Promise<void> {
    const [before, job] = [this.job, new Job()];
    this.job = job;
    try {
      await job.start(
        this.plan.kind,
        Object.fromEntries(Object.entries(settings).filter(([, value]) => value)),
        this.plan.body(),
      );
    } catch (error) {
      this.job = before;
      // Another page's run may be in the way.
      setTimeout(() => void this.findRun());
      throw error instanceof Error && !(error instanceof Cancelled)
        ? new Error(asSentence(withoutFlags(error.message)))
        : error;
    }
    await this.follow(job);
  }

  protected clear(): void {
    this.report.value = undefined;
  }

  private async follow(job: Job): Promise<void> {
    this.job = job;
    try {
      const bytes = await job.follow({
        onReport: (report) => this.show(report),
        onSilence: () =>
          (this.status.value = 'The Longbar program does not answer. Is it still running? The page keeps trying.'),
      });
      if (this.report.value) this.finish(this.report.value, bytes);
    } catch (error) {
      const report = this.report.value;
      if (!report?.failure) throw error;
      throw report.stopped ? new Cancelled() : new Error(explain(report.failure, report.files));
    }
  }

  private show(report: JobReport): void {
    const { status, files } = report;
    this.report.value = report;
    this.status.value = files.some((name) => name !== '' && status.startsWith(name))
      ? `Reading ${status}`
      : capitalised(status);
  }

  private finish(report: JobReport, bytes: Uint8Array): void {
    const steps = counted(report.points.at(-1)?.step ?? 0, 'step');
    const files = report.files.filter((name) => name !== '').join(', ');
    const about = `Trained for ${steps}${files && ` on ${files}`}.`;
    this.pupil.value = { fileName: this.plan.fileNameOf(report), bytes, game: report.game, about };
    this.status.value = (report.stopped ? 'Stopped. ' : '') + about;
  }
}

/** A network from random weights, on the games of a shipped player. */
export const teaching = new ServerTraining({
  kind: 'train',
  settings: { teacher: 'champion', steps: '2000', seed: '1' },
  body: () => new Blob(),
  fileNameOf: () => 'trained.safetensors',
});
