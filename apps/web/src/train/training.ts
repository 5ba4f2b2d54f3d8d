import { signal } from '@preact/signals';

import { Cancelled } from '../shared/engine/failure';
import type { Settings } from '../shared/engine/protocol';
import { guardWork } from '../shared/notice';

/** What training makes: a bot's file, and the settings that it is meant for. */
export interface Pupil {
  fileName: string;
  bytes: Uint8Array;
  game?: Settings | undefined;
  /** What the run said of it. */
  about: string;
  saved?: boolean;
}

/** One kind of training. It goes on while another screen is on show, and no run takes away an earlier one's bot. */
export abstract class Training {
  readonly running = signal(false);
  readonly status = signal('');
  readonly settings;
  /** Of the latest run. */
  readonly pupil = signal<Pupil | undefined>(undefined);
  /** The latest first. */
  readonly earlier = signal<Pupil[]>([]);

  constructor(settings: Settings) {
    this.settings = signal(settings);
    guardWork(() => this.isAtStake());
  }

  start(): Promise<void> {
    return this.run(() => this.train(this.settings.value));
  }

  abstract stop(): void;

  protected abstract train(settings: Settings): Promise<void>;

  /** Takes the last run's curves away. */
  protected abstract clear(): void;

  protected isAtStake(): boolean {
    return this.earlier.value.some(({ saved }) => !saved);
  }

  protected async run(work: () => Promise<void>): Promise<void> {
    if (this.pupil.value) this.earlier.value = [this.pupil.value, ...this.earlier.value];
    [this.pupil.value, this.status.value, this.running.value] = [undefined, 'Starting', true];
    this.clear();
    try {
      await work();
    } catch (error) {
      const left = this.pupil.peek()?.about ?? 'This run made no bot.';
      this.status.value = `${error instanceof Cancelled ? 'Stopped' : 'It failed'}. ${left}`;
      throw error;
    } finally {
      this.running.value = false;
    }
  }
}
