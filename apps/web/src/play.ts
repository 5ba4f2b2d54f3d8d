import { restoreFromAddress, saveInAddress } from './address';
import { byId, field, fieldsOf, isTyping, menu, setText, whole } from './dom';
import { onFile } from './files';
import { attempt, onClick, onForm, showError } from './notice';
import { Pad } from './pad';
import type { Frame, Settings } from './protocol';
import type { Roster } from './roster';
import { Seat } from './seat';
import { ThinkingView } from './thinking';

const FRAME_MILLISECONDS = 1000 / 60.0988;
const RUSH_MILLISECONDS = 12;
const MAX_FRAMES_OWED = 4;
const THOUGHT_MILLISECONDS = 120;

function randomSeed(): string {
  return String(1 + Math.floor(Math.random() * 999_999));
}

/** The Play tab: a bot's game, a person's, or both side by side. */
export class PlayTab {
  private readonly form = byId('game', HTMLFormElement);
  private readonly stage = byId('stage', HTMLElement);
  private readonly status = byId('play-status', HTMLElement);
  private readonly pauseButton = onClick('pause', () => this.pressStart());
  private readonly thinking = new ThinkingView(byId('thinking', HTMLElement));
  private readonly pad = new Pad(byId('touch-pad', HTMLElement));
  private readonly person = new Seat('person');
  private readonly bot = new Seat('bot');

  private settings: Settings = {};
  private game = 0;
  private queue: Promise<void> = Promise.resolve();
  private busy = 0;
  private visible = false;
  private stale = true;
  private paused = false;
  private begun = false;
  private lastTime = 0;
  private framesOwed = 0;
  private thoughtDue = 0;
  private unshown: Frame['thought'];

  constructor(
    private readonly roster: Roster,
    review: (file: File) => Promise<void>,
  ) {
    onClick('review-mine', async () => {
      const { bytes } = await this.person.engine.call('record', {});
      await review(new File([bytes as BlobPart], 'Your game.games'));
    });
    byId('seats', HTMLElement).append(this.person.element, this.bot.element);
    roster.fill(menu(this.form, 'player'));
    this.field('seed').value = randomSeed();
    const refused = restoreFromAddress(this.form);
    if (refused.length > 0) showError(`The address asks for ${refused.join(', ')}, which this page does not offer.`);
    this.listen();
    requestAnimationFrame(this.tick);
  }

  setVisible(visible: boolean): void {
    this.visible = visible;
    if (!visible && this.person.playing) this.pause(true);
    if (visible && this.stale) this.restart().catch(showError);
  }

  /** Brings the tab up with a bot's game by this player. */
  async watch(player: string): Promise<void> {
    for (const [name, value] of Object.entries({ mode: 'watch', player })) this.field(name).value = value;
    location.hash = 'play';
    await this.restart();
  }

  private field(name: string): HTMLInputElement | HTMLSelectElement {
    return field(this.form, name);
  }

  private listen(): void {
    onForm(this.form, 'change', async () => {
      if (!this.formIsAsPlayed()) return this.restart();
      this.settings = fieldsOf(this.form);
      saveInAddress(this.form);
    });
    onFile(byId('load', HTMLInputElement), byId('play', HTMLElement), (file) => {
      attempt(async () => this.watch(await this.roster.load(file)));
    });
    const shortcuts: Record<string, HTMLButtonElement> = {
      p: this.pauseButton,
      '.': onClick('step', () => this.step()),
      r: onClick('restart', () => this.restart()),
      n: onClick('new-game', () => this.newGame()),
      h: onClick('hint', async () => {
        if (this.person.playing) setText(this.status, await this.person.showHint());
      }),
    };
    addEventListener('keydown', (event) => {
      if (!this.visible) return;
      const key = isTyping(event) ? '' : event.key.toLowerCase();
      const shortcut = this.meansStart(event) ? this.pauseButton : shortcuts[key];
      if (!shortcut) return;
      event.preventDefault();
      if (!event.repeat || key === '.') shortcut.click();
    });
    this.person.element.addEventListener('click', () => {
      if (this.paused) this.pause(false);
    });
    addEventListener('blur', () => {
      if (this.person.playing) this.pause(true);
    });
  }

  /** Enter and Space pause and resume. After a choice in the form, Enter also starts a person's waiting game. */
  private meansStart({ key, target }: KeyboardEvent): boolean {
    if (target === this.stage || target === document.body) return key === 'Enter' || key === ' ';
    const inForm = target instanceof Element && target.matches('#game [name]');
    return key === 'Enter' && inForm && this.person.playing && this.paused && this.formIsAsPlayed();
  }

  /** But for the speed, which a game can change on the way. */
  private formIsAsPlayed(): boolean {
    return Object.entries(fieldsOf(this.form)).every(
      ([name, value]) => name === 'speed' || this.settings[name] === value,
    );
  }

  /** Runs one piece of work at a time, so that frames never cross the start of another game. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    this.busy++;
    const done = this.queue.then(work).finally(() => this.busy--);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private newGame(): Promise<void> {
    this.field('seed').value = randomSeed();
    return this.restart();
  }

  /** As on the NES: it pauses and resumes, and after the end it brings another game. */
  private async pressStart(): Promise<void> {
    if (this.isOver()) await this.newGame();
    else this.pause(!this.paused);
  }

  /** A race is over once the person has stopped and the bot has too, or is ahead. */
  private isOver(): boolean {
    const [person, bot] = [this.person.frame, this.bot.frame];
    if (!person || !bot) return (person ?? bot)?.ended !== undefined;
    return person.ended !== undefined && (bot.ended !== undefined || bot.score > person.score);
  }

  private restart(): Promise<void> {
    const game = ++this.game;
    this.stale = false;
    this.fitFormToMode();
    const settings = fieldsOf(this.form);
    const { mode = '', player: name = '' } = settings;
    saveInAddress(this.form);
    setText(byId('about-player', HTMLElement), this.roster.about(name));
    return this.inTurn(async () => {
      if (game !== this.game) return;
      const player = this.roster.get(name);
      this.settings = settings;
      const seats = mode === 'race' ? [this.person, this.bot] : [mode === 'play' ? this.person : this.bot];
      const open = async (seat: Seat) => {
        await seat.engine.use(player);
        const person = seat === this.person;
        return { seat, frame: await seat.engine.call('start', { settings, person, race: mode === 'race' }) };
      };
      this.person.frame = this.bot.frame = undefined;
      const opened = await Promise.all(seats.map(open));
      for (const seat of [this.person, this.bot]) seat.close();
      for (const { seat, frame } of opened) seat.open(seat === this.person ? 'You' : name, frame);
      byId('play', HTMLElement).dataset.mode = mode;
      this.unshown = opened[0]?.frame.thought;
      this.framesOwed = this.thoughtDue = 0;
      this.paused = mode !== 'watch';
      this.begun = false;
      this.showState();
    });
  }

  /** A person needs a pad, and so NES rules, and cannot play flat out. */
  private fitFormToMode(): void {
    const watching = this.field('mode').value === 'watch';
    if (!watching) this.field('rules').value = 'nes';
    const rules = this.field('rules').value;
    const enabled = {
      rules: watching,
      speed: watching,
      level: rules !== 'research',
      taps: rules === 'nes',
      reaction: rules === 'nes',
    };
    for (const [name, on] of Object.entries(enabled)) this.field(name).disabled = !on;
  }

  private pause(paused: boolean): void {
    this.paused = paused;
    this.begun ||= !paused;
    if (!paused && this.person.playing) {
      this.pad.read();
      this.stage.focus({ preventScroll: true });
    }
    this.showState();
  }

  private showState(): void {
    const unstarted = this.person.playing && !this.begun;
    const start = !this.paused ? 'Pause' : unstarted ? 'Start' : 'Resume';
    setText(this.pauseButton, this.isOver() ? 'Again' : start);
    this.person.say(!this.paused ? '' : unstarted ? 'Tap or press Enter' : 'Paused');
    this.bot.say('');
    setText(this.status, this.raceStanding());
  }

  private raceStanding(): string {
    const [person, bot] = [this.person.frame, this.bot.frame];
    if (!person || !bot) return '';
    const lead = person.score - bot.score;
    const over = this.isOver();
    if (lead === 0) return over ? 'A draw.' : 'Tied.';
    if (over) return lead > 0 ? `You win by ${whole(lead)}.` : 'The bot wins.';
    return `${lead > 0 ? 'You lead' : 'The bot leads'} by ${whole(Math.abs(lead))}.`;
  }

  /** A bot steps a piece; with a person, the step is a frame. */
  private step(): Promise<void> {
    this.pause(true);
    this.thoughtDue = 0;
    return this.person.playing ? this.advance(1) : this.advance(undefined, 0);
  }

  /** Runs the games on by some frames, or else flat out for a time. */
  private advance(frames: number | undefined, milliseconds = RUSH_MILLISECONDS): Promise<void> {
    const run = async (seat: Seat) => {
      const before = seat.frame;
      if (!before || before.ended) return;
      const buttons = seat === this.person ? this.pad.read() : 0;
      const call = frames ? seat.engine.call('run', { frames, buttons }) : seat.engine.call('rush', { milliseconds });
      const frame = await call.catch((error: unknown) => {
        seat.frame = undefined;
        throw error;
      });
      seat.show(frame);
      this.unshown = frame.thought ?? this.unshown;
      if (frame.ended || frame.dealt !== before.dealt) this.showState();
    };
    return this.inTurn(async () => {
      await Promise.all([run(this.person), run(this.bot)]);
    });
  }

  private readonly tick = (time: number): void => {
    requestAnimationFrame(this.tick);
    const elapsed = (time - this.lastTime) / FRAME_MILLISECONDS;
    this.lastTime = time;
    this.pad.active = this.visible && this.person.playing && !this.paused;
    if (!this.visible) return;
    if (this.pad.startPressed()) this.pauseButton.click();
    if (this.unshown && time >= this.thoughtDue) {
      this.thinking.show(this.unshown);
      this.unshown = undefined;
      this.thoughtDue = time + THOUGHT_MILLISECONDS;
    }
    if (this.paused || !(this.person.playing || this.bot.playing)) return;

    // A 60 Hz screen gets one frame each time: rounding its jitter would drop some and double others.
    const due = Math.abs(elapsed - 1) < 0.1 ? 1 : elapsed;
    const speed = Number(this.settings.speed ?? 1);
    this.framesOwed = Math.min(this.framesOwed + due * speed, MAX_FRAMES_OWED * Math.max(speed, 1));
    const frames = Math.floor(this.framesOwed);
    if (this.busy > 0 || (speed > 0 && frames === 0)) return;
    this.framesOwed -= frames;
    this.advance(speed > 0 ? frames : undefined).catch(showError);
  };
}
