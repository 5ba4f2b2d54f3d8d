import { reviewFiles } from '../review';
import { withEngine } from '../shared/engine/engine';
import type { Settings, Thought } from '../shared/engine/protocol';
import { attempt, guardWork, showError } from '../shared/notice';
import { loadPlayer } from '../shared/roster';
import { addressOfGame, go, route } from '../shared/router';
import { keyOf } from '../shared/ui/keys';
import { byId, isTyping, setText } from '../unported/dom';
import { onClick, onFile, onForm } from '../unported/forms';
import { addTab, onTab } from '../unported/tabs';
import { ThinkingView } from '../unported/thinking';
import { differences, GameForm, samePosition } from './game_form';
import { Pad } from './pad';
import markup from './play.html';
import { type Game, type OnFirstMove, Stage } from './stage';

const RUSH_MILLISECONDS = 12;
const MAX_FRAMES_OWED = 4;
const THOUGHT_MILLISECONDS = 120;

/** Whether a game gets an entry of its own in the browser's history. */
type Entry = 'push' | 'replace';

type StartMeans = 'pause' | 'run' | 'again';

/** The Play tab: its controls, its clock, and the address, which always names the game on show. */
export class PlayTab {
  private readonly element = byId('stage', HTMLElement);
  private readonly status = byId('play-status', HTMLElement);
  private readonly pauseButton = byId('pause', HTMLButtonElement);
  private readonly thinking = new ThinkingView(byId('thinking', HTMLElement));
  private readonly pad = new Pad(byId('touch-pad', HTMLElement), () => this.visible && this.stage.personPlays);
  private readonly form: GameForm;
  private readonly stage: Stage;

  private queue: Promise<void> = Promise.resolve();
  private busy = 0;
  private visible = false;
  private paused = false;
  private begun = false;
  private lastTime = 0;
  private framesOwed = 0;
  private thoughtDue = 0;
  private unshown: Thought | undefined;

  constructor() {
    this.form = new GameForm();
    this.stage = new Stage((game) => {
      attempt(() => this.goBack(game));
    });
    onClick('review-mine', async () => reviewFiles([await this.stage.record()]));
    this.listenToForm();
    this.listenToControls();
    addEventListener('blur', () => {
      this.pausePerson();
    });
    guardWork(() => (this.stage.personPlays && this.stage.personHasMoved) || this.stage.aside.length > 0);
    onTab('play', this.setVisible.bind(this));
    requestAnimationFrame(this.tick);
  }

  setVisible(visible: boolean): void {
    this.visible = visible;
    if (visible) this.inTurn(() => this.followAddress()).catch(showError);
    else this.pausePerson();
  }

  async bringUp(settings: Settings, onFirstMove?: OnFirstMove): Promise<void> {
    await this.inTurn(async () => {
      const refused = this.form.write(settings);
      (await this.start()).onFirstMove = onFirstMove;
      if (refused.length > 0) showError(`The game starts without ${refused.join(', ')}.`);
    });
    this.element.focus({ preventScroll: true });
  }

  private listenToForm(): void {
    const { form } = this;
    onForm(form.element, 'change', () => this.inTurn(() => this.followForm()));
    form.element.addEventListener('focusin', () => {
      this.pausePerson();
    });
    onClick('clear-position', () => {
      form.clearPosition();
      return this.act(() => undefined);
    });
    onFile(byId('load', HTMLInputElement), byId('play', HTMLElement), (file) => {
      attempt(async () => {
        const player = await loadPlayer(file);
        if (this.stage.game?.settings.mode !== 'play') return watch(player, form.read());
        form.set('player', player);
        await this.act(() => undefined);
      });
    });
  }

  private listenToControls(): void {
    // Leaving a field can bring another game between the press and the click, which still means what the button said.
    let pressedAs: StartMeans | undefined;
    this.pauseButton.addEventListener('pointerdown', () => (pressedAs = this.startMeans()));
    onClick('pause', (event) => this.pressStart(event.detail > 0 ? pressedAs : undefined));
    onClick('go-back', () => this.goBack(this.stage.aside[0]));
    this.stage.person.element.addEventListener('click', () => {
      if (this.paused && this.stage.personPlays) attempt(() => this.pressStart('run'));
    });
    const actions: [key: string, button: string, action: () => Promise<unknown> | undefined][] = [
      ['.', 'step', () => this.step()],
      ['r', 'restart', () => this.start()],
      ['n', 'new-game', () => this.newGame()],
      ['h', 'hint', () => this.hint()],
    ];
    const shortcuts = new Map(actions.map(([key, id, action]) => [key, onClick(id, () => this.act(action))]));
    addEventListener('keydown', (event) => {
      if (!this.visible) return;
      const key = isTyping(event) ? '' : keyOf(event);
      const shortcut = this.meansStart(event) ? this.pauseButton : shortcuts.get(key);
      if (!shortcut && key !== 'p') return;
      event.preventDefault();
      if (event.repeat && key !== '.') return;
      if (shortcut) shortcut.click();
      else attempt(() => this.pressStart(this.paused ? 'run' : 'pause'));
    });
  }

  /** Enter and Space start and pause. After a choice in the form, Enter also starts a person's waiting game. */
  private meansStart({ key, target }: KeyboardEvent): boolean {
    if (!(target instanceof Element)) return false;
    if (target.matches('body, main, #stage, nav [aria-current]')) return key === 'Enter' || key === ' ';
    const asPlayed = () => differences(this.form.read(), this.stage.game?.settings ?? {}).length === 0;
    return key === 'Enter' && target.matches('#game [name]') && this.stage.personPlays && asPlayed();
  }

  /** Runs one piece of work at a time, so that frames never cross the start of another game. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    this.busy++;
    const done = this.queue.then(work).finally(() => this.busy--);
    this.queue = done.catch(() => undefined);
    return done;
  }

  /** Does what a button asks, to the game that the form describes, and gives the keys back to the game. */
  private act(action: () => unknown): Promise<void> {
    this.element.focus({ preventScroll: true });
    return this.inTurn(async () => {
      await this.followForm();
      await action();
      this.element.scrollIntoView({ block: 'nearest' });
    });
  }

  private async followForm(): Promise<void> {
    const { game } = this.stage;
    if (!game) return;
    const settings = this.form.read();
    const changed = differences(settings, game.settings);
    if (changed.length === 0) return;
    // A game can change its speed on the way, and a person's own can change the bot that gives hints.
    if (changed.every((name) => name === 'speed' || (name === 'player' && settings.mode === 'play'))) {
      game.settings = settings;
      this.saveInAddress(game, 'replace');
      return;
    }
    const staysPaused = this.paused && game.settings.mode === 'watch' && !this.stage.isOver;
    await this.start();
    if (staysPaused) this.pause(true);
  }

  private async followAddress(): Promise<void> {
    const named = (game: Game | undefined) => game && differences(game.settings, route.value.game).length === 0;
    if (route.value.screen !== 'play' || named(this.stage.game)) return;
    const earlier = this.stage.aside.find(named);
    if (earlier) {
      this.open(earlier, 'replace');
      return;
    }
    const asked = route.value.game;
    try {
      const player = asked.player ?? (await this.defaultPlayer(asked));
      const refused = this.form.write({ ...asked, player });
      await this.start('replace');
      if (refused.length > 0) showError(`The address asks for ${refused.join(', ')}, which this game does not take.`);
    } catch (error) {
      if (!this.stage.game) {
        this.form.write({});
        await this.start('replace');
      }
      throw error;
    }
  }

  /** As on the command line, it depends on the rules. */
  private async defaultPlayer({ rules = '' }: Settings): Promise<string> {
    return rules && this.stage.bot.engine.call('default_player', { settings: { rules } }).catch(() => '');
  }

  /** Starts the form's game. If the engine refuses it, the game, the form and the address are as they were. */
  private async start(entry: Entry = 'push'): Promise<Game> {
    const before = this.stage.game;
    const game = await this.stage.create(this.form.read()).catch((error: unknown) => {
      this.showSettings('replace');
      throw error;
    });
    if (before && samePosition(before.settings, game.settings)) game.onFirstMove = before.onFirstMove;
    this.show(game);
    this.saveInAddress(game, entry);
    return game;
  }

  private goBack(game: Game | undefined): Promise<void> {
    return this.act(() => {
      if (game && game !== this.stage.game) this.open(game, 'push');
    });
  }

  private open(game: Game, entry: Entry): void {
    this.show(game);
    this.showSettings(entry);
  }

  private show(game: Game): void {
    this.stage.show(game);
    this.unshown = game.bot?.thought;
    this.framesOwed = this.thoughtDue = 0;
    this.paused = game.person !== undefined;
    this.begun = this.stage.personHasMoved;
    this.showState();
  }

  private showSettings(entry: Entry): void {
    const { game } = this.stage;
    if (!game) return;
    this.form.write(game.settings);
    this.saveInAddress(game, entry);
  }

  private saveInAddress({ settings }: Game, entry: Entry): void {
    if (entry === 'push' || route.value.screen === 'play') go(addressOfGame(settings), entry);
  }

  private newGame(): Promise<Game> {
    this.form.set('seed', '');
    return this.start();
  }

  private startMeans(): StartMeans {
    return this.stage.isOver ? 'again' : this.paused ? 'run' : 'pause';
  }

  /** As on the NES: it pauses and resumes, and after the end it brings another game. */
  private pressStart(meant?: StartMeans): Promise<void> {
    // Keys that are pressed before the turn comes belong to the game.
    if (this.paused) this.pad.forgetTaps();
    return this.act(async () => {
      const means = meant ?? this.startMeans();
      if (means === 'again' && this.stage.isOver) await this.newGame();
      else this.pause(means === 'pause');
    });
  }

  private pausePerson(): void {
    if (this.stage.personPlays) this.pause(true);
  }

  private pause(paused: boolean): void {
    this.paused = paused;
    this.begun ||= !paused;
    this.showState();
  }

  private showState(): void {
    const { stage } = this;
    const unstarted = stage.personPlays && !this.begun;
    const labels = { again: 'Again', pause: 'Pause', run: unstarted ? 'Start' : 'Resume' };
    setText(this.pauseButton, labels[this.startMeans()]);
    stage.person.say(!this.paused ? '' : unstarted ? 'Tap or press Enter' : 'Paused');
    stage.bot.say(this.paused && !unstarted ? 'Paused' : '');
    setText(this.status, stage.raceStanding);
    byId('go-back', HTMLElement).hidden = stage.aside.length === 0 || (this.begun && !!stage.game?.person);
  }

  private async hint(): Promise<void> {
    if (this.stage.personPlays) setText(this.status, await this.stage.hint());
  }

  /** A bot steps a piece; with a person, the step is a frame. */
  private step(): Promise<void> {
    this.begun = true;
    this.pause(true);
    this.thoughtDue = 0;
    return this.advance(this.stage.personPlays ? 1 : undefined, 0);
  }

  /** Runs the game on by some frames, or else flat out for a time. */
  private async advance(frames: number | undefined, milliseconds = RUSH_MILLISECONDS): Promise<void> {
    const { stage } = this;
    const { game, personHasMoved } = stage;
    const progress = () => [game?.person, game?.bot].map((frame) => [frame?.dealt, frame?.ended]).join();
    const before = progress();
    await stage.advance(frames ? { frames, buttons: this.pad.read() } : { milliseconds }).catch((error: unknown) => {
      this.pause(true);
      throw error;
    });
    this.unshown = game?.bot?.thought ?? this.unshown;
    if (progress() !== before) this.showState();
    const cells = game?.person?.firstMove;
    if (!cells || personHasMoved) return;
    game.onFirstMove?.(cells).then((verdict) => {
      if (game === stage.game) byId('play-verdict', HTMLElement).replaceChildren(verdict);
    }, showError);
  }

  private readonly tick = (time: number): void => {
    requestAnimationFrame(this.tick);
    const elapsed = ((time - this.lastTime) / 1000) * this.stage.framesPerSecond;
    this.lastTime = time;
    if (!this.visible) return;
    if (this.pad.startPressed()) this.pauseButton.click();
    if (this.unshown && time >= this.thoughtDue) {
      this.thinking.show(this.unshown);
      this.unshown = undefined;
      this.thoughtDue = time + THOUGHT_MILLISECONDS;
    }
    if (this.paused || !this.stage.anyonePlays) return;

    // A 60 Hz screen gets one frame each time: rounding its jitter would drop some and double others.
    const due = Math.abs(elapsed - 1) < 0.1 ? 1 : elapsed;
    const speed = Number(this.stage.game?.settings.speed ?? 1);
    this.framesOwed = Math.min(this.framesOwed + due * speed, MAX_FRAMES_OWED * Math.max(speed, 1));
    const frames = Math.floor(this.framesOwed);
    if (this.busy > 0 || (speed > 0 && frames === 0)) return;
    this.framesOwed -= frames;
    this.inTurn(() => this.advance(speed > 0 ? frames : undefined)).catch(showError);
  };
}

let tab: PlayTab;

export function setUpPlay(): void {
  addTab(markup);
  tab = new PlayTab();
}

/** Brings up a bot's game. The settings are the flags of `play`, and nothing is taken from the game before. */
export const watch = (player: string, settings: Settings = {}): Promise<void> =>
  tab.bringUp({ ...settings, mode: 'watch', player });

export const race = (player: string, settings: Settings): Promise<void> =>
  tab.bringUp({ ...settings, mode: 'race', player });

/** Starts a person's game from a position, which is given as `rate` takes it. */
export async function playFrom(position: Settings, onFirstMove?: OnFirstMove): Promise<void> {
  const start = await withEngine((engine) => engine.call('startOf', { settings: position }));
  await tab.bringUp({ ...start, mode: 'play' }, onFirstMove);
}
