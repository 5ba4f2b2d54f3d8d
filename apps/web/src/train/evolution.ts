import { signal } from '@preact/signals';

import { Engine } from '../shared/engine/engine';
import { encoded } from '../shared/engine/judging';
import type { Settings } from '../shared/engine/protocol';
import type { Generation } from '../shared/engine/results';
import { whole } from '../shared/words';
import { Training } from './training';

const USUAL_GENERATIONS = 20;

/** A formula's weights, evolved in the page. */
class Evolution extends Training {
  readonly generations = signal<Generation[]>([]);
  private readonly engine = new Engine();

  stop(): void {
    this.engine.stop();
  }

  protected async train(settings: Settings): Promise<void> {
    const count = Number(settings.generations) || USUAL_GENERATIONS;
    await this.engine.call('populate', { settings });
    while (this.generations.value.length < count) {
      const now = await this.engine.call('evolve', {});
      const result = `the best clears ${whole(now.best_lines)} lines a game on ${now.train_height} rows`;
      const about = `Generation ${now.generations} of ${whole(count)}: ${result}.`;
      this.generations.value = [...this.generations.value, now];
      this.status.value = about;
      this.pupil.value = { fileName: 'evolved.json', bytes: encoded(now.file), about };
    }
  }

  protected clear(): void {
    this.generations.value = [];
  }

  /** Unlike a run on the server, all of it ends with the page. */
  protected override isAtStake(): boolean {
    return super.isAtStake() || this.running.value || (this.pupil.value !== undefined && !this.pupil.value.saved);
  }
}

export const evolution = new Evolution({
  method: 'ga',
  features: 'article',
  generations: String(USUAL_GENERATIONS),
  seed: '1',
});
