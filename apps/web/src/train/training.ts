import { Cancelled } from '../shared/engine/failure';
import type { Settings } from '../shared/engine/protocol';
import { saveFile } from '../shared/files';
import { attempt } from '../shared/notice';
import { button, el, fieldsOf, setText } from '../unported/dom';
import { onForm } from '../unported/forms';

/** What training makes: a player's file, and the settings that it is meant for. */
export interface Pupil {
  fileName: string;
  bytes: Uint8Array;
  game?: Settings | undefined;
}

/** Where a pupil plays. */
export interface Stage {
  watch: (pupil: Pupil) => Promise<void>;
  race: (pupil: Pupil) => Promise<void>;
}

/** The buttons and the status line of a training form. They always speak of its latest run. */
export abstract class Training {
  protected readonly status = el('p', { class: 'quiet', role: 'status' });
  protected pupil: Pupil | undefined;
  protected running = false;

  private readonly startButton = el('button', { class: 'primary' }, 'Start');
  private readonly stopButton = button('Stop', () => {
    this.stop();
  });
  private readonly pupilButtons: HTMLButtonElement[];

  constructor(
    protected readonly form: HTMLFormElement,
    uses: Record<string, (pupil: Pupil) => Promise<void>>,
  ) {
    const save = ({ fileName, bytes }: Pupil) => {
      saveFile(fileName, bytes);
    };
    const all: Record<string, (pupil: Pupil) => Promise<void> | void> = { ...uses, Save: save };
    this.pupilButtons = Object.entries(all).map(([label, use]) =>
      button(label, () => {
        attempt(async () => {
          if (this.pupil) await use(this.pupil);
        });
      }),
    );
    form.append(el('div', { class: 'buttons' }, this.startButton, this.stopButton, ...this.pupilButtons), this.status);
    this.showRunning(false);
    onForm(form, 'submit', () => this.start(fieldsOf(form)));
  }

  protected abstract train(settings: Settings): Promise<void>;
  protected abstract stop(): void;

  /** Takes the last run off the form. */
  protected abstract clear(): void;

  protected start(settings: Settings): Promise<void> {
    return this.run(() => this.train(settings));
  }

  protected addChart(parent: HTMLElement = this.form): HTMLElement {
    return parent.appendChild(el('div', { class: 'chart' }));
  }

  protected async run(work: () => Promise<void>): Promise<void> {
    this.pupil = undefined;
    this.clear();
    setText(this.status, 'Starting');
    this.showRunning(true);
    try {
      await work();
    } catch (error) {
      this.showEarlyEnd(error instanceof Cancelled);
      throw error;
    } finally {
      this.showRunning(false);
    }
  }

  private showEarlyEnd(stopped: boolean): void {
    const left = this.pupil ? this.status.textContent : 'There is no player to save.';
    setText(this.status, `${stopped ? 'Stopped' : 'It failed'}. ${left}`);
  }

  private showRunning(running: boolean): void {
    const hadFocus = this.form.contains(document.activeElement);
    this.running = running;
    this.form.querySelector('fieldset')?.toggleAttribute('disabled', running);
    this.startButton.disabled = running;
    this.stopButton.disabled = !running;
    for (const each of this.pupilButtons) each.disabled = running || !this.pupil;
    if (hadFocus) (running ? this.stopButton : this.startButton).focus();
  }
}
