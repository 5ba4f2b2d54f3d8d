import { Curves, type Point } from './chart';
import { button, byId, counted, el, field, fieldsOf, menu, percent, setText, whole } from './dom';
import { Cancelled, Engine } from './engine';
import { checkSize, saveFile } from './files';
import { Job, type JobReport, type Score } from './job';
import { attempt, onForm } from './notice';
import type { PlayTab } from './play';
import type { Settings } from './protocol';
import type { Roster, Site } from './roster';
import { barTable } from './thinking';

const CNN_CURVES = ['Training games', 'Held-out games'];

/** What training makes: a player's file. */
interface Pupil {
  fileName: string;
  bytes: Uint8Array;
}

/** The buttons and the status line of a training form. */
abstract class Training {
  protected readonly status = el('p', { class: 'quiet', role: 'status' });
  protected readonly startButton = el('button', { class: 'primary' }, 'Start');
  protected pupil: Pupil | undefined;

  private readonly stopButton = button('Stop', () => {
    this.stop();
  });
  private readonly pupilButtons: HTMLButtonElement[];

  constructor(
    protected readonly form: HTMLFormElement,
    watch: (pupil: Pupil) => Promise<void>,
  ) {
    this.pupilButtons = [
      button('Watch it play', () => {
        attempt(() => this.pupil && watch(this.pupil));
      }),
      button('Save', () => {
        if (this.pupil) saveFile(this.pupil.fileName, this.pupil.bytes);
      }),
    ];
    form.append(el('div', { class: 'buttons' }, this.startButton, this.stopButton, ...this.pupilButtons), this.status);
    this.showRunning(false);
    onForm(form, 'submit', () => this.run());
  }

  protected abstract train(settings: Settings): Promise<void>;
  protected abstract stop(): void;

  protected addChart(): HTMLElement {
    return this.form.appendChild(el('div', { class: 'chart' }));
  }

  protected showRunning(running: boolean): void {
    const hadFocus = this.form.contains(document.activeElement);
    this.form.querySelector('fieldset')?.toggleAttribute('disabled', running);
    this.startButton.disabled = running;
    this.stopButton.disabled = !running;
    for (const each of this.pupilButtons) each.disabled = running || !this.pupil;
    if (hadFocus) (running ? this.stopButton : this.startButton).focus();
  }

  private async run(): Promise<void> {
    const settings = fieldsOf(this.form);
    setText(this.status, 'Starting');
    this.showRunning(true);
    try {
      await this.train(settings);
    } catch (error) {
      if (!(error instanceof Cancelled)) setText(this.status, '');
      else setText(this.status, `Stopped. ${this.status.textContent.replace(/^Starting$/, '')}`);
      throw error;
    } finally {
      this.showRunning(false);
    }
  }
}

class Evolution extends Training {
  private readonly engine = new Engine();
  private readonly curves = new Curves(this.addChart(), 'Generation', 'Lines a game', ['Best', 'Median']);
  private readonly weights = this.form.appendChild(el('div'));

  protected async train(settings: Settings): Promise<void> {
    const generations = Number(settings.generations);
    const [best, median]: [Point[], Point[]] = [[], []];
    await this.engine.call('populate', { settings });
    while (best.length < generations) {
      const now = await this.engine.call('evolve', {});
      best.push({ x: now.generations, y: now.best_lines });
      median.push({ x: now.generations, y: now.median_lines });
      this.curves.show([best, median]);
      const rows = Object.entries(now.weights).map(([name, weight]) => ({ cells: [name], amount: weight }));
      this.weights.replaceChildren(barTable(['Feature', 'Weight'], rows));
      const result = `the best clears ${whole(now.best_lines)} lines a game on ${now.train_height} rows`;
      setText(this.status, `Generation ${now.generations} of ${whole(generations)}: ${result}.`);
      this.pupil = { fileName: 'evolved.json', bytes: new TextEncoder().encode(now.file) };
    }
  }

  protected stop(): void {
    this.engine.stop();
  }
}

class CnnTraining extends Training {
  private readonly accuracy = new Curves(this.addChart(), 'Step', 'Moves matched, %', CNN_CURVES);
  private readonly loss = new Curves(this.addChart(), 'Step', 'Loss', CNN_CURVES);
  private job: Job | undefined;

  constructor(
    private readonly site: Site,
    watch: (pupil: Pupil) => Promise<void>,
  ) {
    super(byId('teach', HTMLFormElement), watch);
    for (const { name } of site.players) menu(this.form, 'teacher').add(new Option(name, name));
    onForm(this.form, 'change', () => {
      const records = field(this.form, 'source').value === 'records';
      byId('teach-teacher', HTMLElement).hidden = records;
      byId('teach-records', HTMLElement).hidden = !records;
    });
    if (site.unavailable.training) {
      Object.assign(byId('no-training', HTMLElement), { hidden: false, textContent: site.unavailable.training });
      for (const part of this.form.querySelectorAll('fieldset, button')) part.toggleAttribute('disabled', true);
      for (const chart of this.form.querySelectorAll('.chart')) chart.toggleAttribute('hidden', true);
    }
  }

  protected async train(settings: Settings): Promise<void> {
    const file = settings.source === 'records' ? byId('teach-file', HTMLInputElement).files?.[0] : undefined;
    if (settings.source === 'records' && !file) throw new Error('Choose a file of records or a video to learn from.');
    if (file) checkSize(file.name, file.size, this.site.maxUploadBytes);
    this.job = new Job();
    let last: JobReport['points'][number] | undefined;
    const bytes = await this.job.run('train', settings, file, ({ status, points }) => {
      setText(this.status, status);
      if (points.at(-1)?.step !== last?.step || !last) this.plot(points);
      last = points.at(-1);
    });
    this.pupil = { fileName: 'trained.safetensors', bytes };
    const match = last?.heldOut ? ` It picks ${percent(last.heldOut.accuracy)} of the held-out moves.` : '';
    setText(this.status, `Trained for ${counted(last?.step ?? 0, 'step')}.${match}`);
  }

  protected stop(): void {
    this.job?.stop();
  }

  private plot(points: JobReport['points']): void {
    const curves = (y: (score: Score) => number) =>
      (['training', 'heldOut'] as const).map((games) =>
        points.flatMap(({ step, [games]: score }) => (score ? [{ x: step, y: y(score) }] : [])),
      );
    this.accuracy.show(curves(({ accuracy }) => 100 * accuracy));
    this.loss.show(curves(({ loss }) => loss));
  }
}

/** The Train tab: evolution in the page, and a CNN on the local server. */
export function setUpTraining(site: Site, roster: Roster, play: PlayTab): void {
  const watch = ({ fileName, bytes }: Pupil) => play.watch(roster.add(fileName, bytes));
  new Evolution(byId('evolve', HTMLFormElement), watch);
  new CnnTraining(site, watch);
}
