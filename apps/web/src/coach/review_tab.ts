import { byId, fieldsOf, menu, setText } from '../dom';
import { Cancelled, Engine } from '../engine';
import { checkSize, fetchOwn, MEGABYTE, onFile, readFile, saveFile } from '../files';
import { Job } from '../job';
import { attempt, onClick, onForm } from '../notice';
import type { Review } from './protocol';
import { type Edit, ReviewView } from './review_view';
import type { Roster, Site } from '../roster';

const MAX_RECORD_BYTES = 128 * MEGABYTE;
const RECORD_NAME = /\.(games|ngf|csv|tsv|txt)(\.gz)?$/i;

interface Records {
  name: string;
  /** For a video, the .games file that the server made of it. */
  bytes: Uint8Array;
  warnings: string[];
}

/** The Review tab. Records are read and judged in the page; only a video needs the server. */
export class ReviewTab {
  private readonly form = byId('review-form', HTMLFormElement);
  private readonly status = byId('review-status', HTMLElement);
  private readonly progress = byId('review-progress', HTMLProgressElement);
  private readonly cancelButton = onClick('review-cancel', () => {
    this.cancel();
    this.showWork(undefined);
    setText(this.status, 'Cancelled.');
  });
  private readonly saveButtons = [
    onClick('review-html', () => this.saveHtml()),
    onClick('review-json', () => {
      saveFile(this.savedName('json'), `${this.shown?.json ?? ''}\n`);
    }),
  ];
  private readonly view: ReviewView;

  // Each review has an engine of its own, so that the one on show can still be saved after another has failed.
  private work: { engine: Engine; job: Job } | undefined;
  private shown: { engine: Engine; file: string; json: string } | undefined;
  private records: Records | undefined;

  constructor(
    private readonly site: Site,
    private readonly roster: Roster,
    edit: Edit,
  ) {
    this.view = new ReviewView(byId('review-result', HTMLElement), edit);
    roster.fill(menu(this.form, 'player'));
    const reason = byId('no-video', HTMLElement);
    reason.textContent = site.unavailable.video;
    reason.hidden = !site.unavailable.video;
    onFile(byId('review-file', HTMLInputElement), byId('review', HTMLElement), (file) => {
      attempt(() => this.review(file));
    });
    onForm(this.form, 'change', async () => {
      // A video that is still being read will meet the new settings anyway.
      if (this.records) await this.review(this.records);
    });
  }

  /** Brings the tab up with the review of this file. */
  readonly open = (file: File): Promise<void> => {
    location.hash = 'review';
    return this.review(file);
  };

  private isReplaced(work: object): boolean {
    return this.work !== undefined && this.work !== work;
  }

  private cancel(): void {
    this.work?.engine.stop();
    this.work?.job.cancel();
    this.work = undefined;
  }

  private showWork(status: string | undefined, fraction?: number): void {
    this.progress.hidden = this.cancelButton.hidden = status === undefined;
    setText(this.status, status ?? '');
    if (fraction === undefined) this.progress.removeAttribute('value');
    else this.progress.value = fraction;
  }

  private async review(source: File | Records): Promise<void> {
    this.cancel();
    const work = (this.work = { engine: new Engine(), job: new Job() });
    const { engine } = work;
    const before = this.records;
    try {
      this.showWork(`Reading ${source.name}`);
      if (source instanceof File) this.records = undefined;
      const records = source instanceof File ? await this.read(source, work.job) : source;
      if (work !== this.work) throw new Cancelled();
      this.records = records;
      const settings = fieldsOf(this.form);
      engine.onProgress = (fraction) => {
        this.showWork('Judging each move', fraction);
      };
      await engine.use(this.roster.get(settings.player ?? ''));
      const { name, bytes, warnings } = records;
      this.show(engine, await engine.call('review', { name, warnings, settings }, bytes));
    } catch (error) {
      engine.stop();
      if (!this.isReplaced(work)) this.records = before;
      throw error;
    } finally {
      if (work === this.work) {
        this.work = undefined;
        this.showWork(undefined);
      }
    }
  }

  private async read(file: File, job: Job): Promise<Records> {
    const { name } = file;
    if (RECORD_NAME.test(name)) return { name, warnings: [], bytes: await readFile(file, MAX_RECORD_BYTES) };
    const reason = this.site.unavailable.video;
    if (reason) throw new Error(`${name}: expected a .ngf, .csv or .games file. ${reason}`);
    checkSize(name, file.size, this.site.maxUploadBytes);
    let warnings: string[] = [];
    const bytes = await job.run('scrape', {}, file, (report) => {
      this.showWork(report.status, report.fraction);
      warnings = report.warnings;
    });
    return { name, bytes, warnings };
  }

  private show(engine: Engine, json: string): void {
    const review = JSON.parse(json) as Review;
    this.shown?.engine.stop();
    this.shown = { engine, file: review.file, json };
    this.view.show(review);
    for (const button of this.saveButtons) button.hidden = false;
  }

  private savedName(extension: string): string {
    return `${this.shown?.file.replace(/\.[^.]*$/, '') ?? ''}-review.${extension}`;
  }

  private async saveHtml(): Promise<void> {
    const text = async (path: string) => (await fetchOwn(path)).text();
    const [script, style] = await Promise.all([text('report.js'), text('report.css')]);
    const report = await this.shown?.engine.call('report', { script, style });
    if (report) saveFile(this.savedName('html'), report);
  }
}
