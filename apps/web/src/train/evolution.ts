import { Engine } from '../shared/engine/engine';
import type { Settings } from '../shared/engine/protocol';
import { whole } from '../shared/words';
import { Curves, type Point } from '../unported/chart';
import { byId, el, setText } from '../unported/dom';
import { barTable } from '../unported/thinking';
import { type Stage, Training } from './training';

/** Linear weights, evolved in the page. */
export class Evolution extends Training {
  private readonly engine = new Engine();
  private readonly curves = new Curves(this.addChart(), 'Generation', 'Lines a game', ['Best', 'Median']);
  private readonly weights = this.form.appendChild(el('div'));

  constructor(stage: Stage) {
    super(byId('evolve', HTMLFormElement), { 'Watch it play': stage.watch });
    addEventListener('beforeunload', (event) => {
      if (this.running) event.preventDefault();
    });
  }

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

  protected clear(): void {
    this.curves.show([]);
    this.weights.replaceChildren();
  }
}
