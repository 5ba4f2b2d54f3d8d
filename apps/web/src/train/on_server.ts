import { asSentence, Cancelled, type Failure, inPageWords } from '../shared/engine/failure';
import { Job, type JobKind, type JobReport, type Score } from '../shared/engine/job';
import type { Settings } from '../shared/engine/protocol';
import type { Site } from '../shared/site_files';
import { counted } from '../shared/words';
import { Curves } from '../unported/chart';
import { el, setText } from '../unported/dom';
import { type Pupil, Training } from './training';

const CURVES = ['Training', 'Held out'];

/** Why a run failed, and what to do. */
function explain(failure: Failure, files: string[]): string {
  const text = asSentence(inPageWords(failure), files);
  if (failure.code === 'too_few_moves') return `${text} Add a longer game, and press Start again.`;
  const badFile = failure.code !== 'several_players' && files.some((name) => name !== '' && text.startsWith(name));
  return `${text} ${badFile ? 'Remove that file from the list or add another, and press' : 'Press'} Start again.`;
}

/** A network that trains on the local server. The run outlives the page, and any page can take it up. */
export abstract class ServerTraining extends Training {
  private readonly progress = this.form.appendChild(el('progress', { 'aria-label': 'Progress', hidden: '' }));
  private readonly warnings = this.form.appendChild(el('ul', { class: 'warnings', 'aria-label': 'Warnings' }));
  private readonly findings = this.form.appendChild(el('ul', { class: 'findings', 'aria-label': 'Results' }));
  private readonly charts = this.form.appendChild(el('div', { class: 'charts', hidden: '' }));
  private readonly accuracy = new Curves(this.addChart(this.charts), 'Step', 'Moves matched, %', CURVES);
  private readonly loss = new Curves(this.addChart(this.charts), 'Step', 'Loss', CURVES);
  private job: Job | undefined;
  private report: JobReport | undefined;

  constructor(
    form: HTMLFormElement,
    private readonly kind: JobKind,
    protected readonly site: Site,
    uses: Record<string, (pupil: Pupil) => Promise<void>>,
  ) {
    super(form, uses);
    if (!site.unavailable.training) return;
    form.querySelector('fieldset')?.before(el('p', { class: 'reason' }, site.unavailable.training));
    for (const part of form.querySelectorAll('fieldset, button')) part.toggleAttribute('disabled', true);
  }

  /** Takes up the server's latest run, if it is news here. One that failed says so on the form alone. */
  findRun(): void {
    if (this.site.unavailable.training) return;
    const shown = this.job?.number;
    const takeUp = async () => {
      const found = await Job.latest(this.kind).catch(() => undefined);
      if (!found || this.running || this.job?.number !== shown || found.number === shown) return;
      await this.run(() => this.follow(found));
    };
    takeUp().catch((error: unknown) => {
      if (error instanceof Error && !(error instanceof Cancelled)) setText(this.status, `It failed. ${error.message}`);
    });
  }

  protected abstract body(): Blob;
  protected abstract fileNameOf(report: JobReport): string;

  protected async train(settings: Settings): Promise<void> {
    const [before, job] = [this.job, new Job()];
    this.job = job;
    try {
      await job.start(this.kind, settings, this.body());
    } catch (error) {
      this.job = before;
      // Another page's run may be in the way.
      setTimeout(() => {
        this.findRun();
      });
      throw error instanceof Error && !(error instanceof Cancelled) ? new Error(asSentence(error.message)) : error;
    }
    await this.follow(job);
  }

  protected stop(): void {
    this.job?.stop();
  }

  protected clear(): void {
    this.report = undefined;
    this.charts.hidden = true;
    this.warnings.replaceChildren();
    this.findings.replaceChildren();
  }

  private async follow(job: Job): Promise<void> {
    this.job = job;
    this.progress.hidden = false;
    try {
      const bytes = await job.follow({
        onReport: (report) => {
          this.show(report);
        },
        onSilence: () => {
          setText(this.status, 'The server does not answer. Is longbar serve still running? The page keeps trying.');
        },
      });
      if (this.report) this.finish(this.report, bytes);
    } catch (error) {
      if (!this.report?.failure) throw error;
      throw this.report.stopped ? new Cancelled() : new Error(explain(this.report.failure, this.report.files));
    } finally {
      this.progress.hidden = true;
    }
  }

  private show(report: JobReport): void {
    const before = this.report;
    this.report = report;
    const { status, files } = report;
    const named = files.some((name) => name !== '' && status.startsWith(name));
    setText(this.status, named ? `Reading ${status}` : status.charAt(0).toUpperCase() + status.slice(1));
    this.progress.value = report.fraction;
    if (report.points.length !== before?.points.length) this.plot(report.points);
    if (report.warnings.length === before?.warnings.length) return;
    this.warnings.replaceChildren(...report.warnings.map((warning) => el('li', {}, asSentence(warning, files))));
  }

  private finish(report: JobReport, bytes: Uint8Array): void {
    this.pupil = { fileName: this.fileNameOf(report), bytes, game: report.game };
    const steps = counted(report.points.at(-1)?.step ?? 0, 'step');
    const files = report.files.filter((name) => name !== '').join(', ');
    setText(this.status, `${report.stopped ? 'Stopped. ' : ''}Trained for ${steps}${files && ` on ${files}`}.`);
    this.findings.replaceChildren(...(report.sentences ?? []).map((sentence) => el('li', {}, sentence)));
  }

  private plot(points: JobReport['points']): void {
    const curves = (y: (score: Score) => number) =>
      (['training', 'heldOut'] as const).map((games) =>
        points.flatMap(({ step, [games]: score }) => (score ? [{ x: step, y: y(score) }] : [])),
      );
    this.charts.hidden = points.length === 0;
    this.accuracy.show(curves(({ accuracy }) => 100 * accuracy));
    this.loss.show(curves(({ loss }) => loss));
  }
}
