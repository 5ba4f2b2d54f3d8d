import { computed, signal } from '@preact/signals';
import type { VNode } from 'preact';

import { compileEngine, Engine, type PlayerFile } from '../shared/engine/engine';
import type { Frame, PadChange } from '../shared/engine/practice_protocol';
import type { Cells, Settings, Thought } from '../shared/engine/protocol';
import { WasmEngine } from '../shared/engine/wasm';
import { ownHands, ownStrength } from '../shared/library/own';
import { judgeNamed } from '../shared/roster';

const RUSH_MILLISECONDS = 12;

/** Is told the cells of a person's first piece, and gives what to show under the field. */
export type OnFirstMove = (cells: Cells) => Promise<VNode>;

let ownEngine: Promise<WasmEngine> | undefined;
let adviser: PlayerFile | undefined;

/** A person's console runs in the page's own thread, so that a press is on screen in the same frame. */
export const personEngine = (): Promise<WasmEngine> =>
  (ownEngine ??= compileEngine().then((module) => new WasmEngine(module, () => undefined)));

/** A bot thinks in a worker, and never holds a person up. */
const botEngine = new Engine();

let lastId = 0;

const isPlaying = (frame: Frame | undefined): boolean => frame !== undefined && !frame.ended;

/** A bot's game, a person's, or a race of both. The engines know it by its id. */
export class Game {
  readonly person = signal<Frame | undefined>(undefined);
  readonly bot = signal<Frame | undefined>(undefined);
  readonly thought = signal<Thought | undefined>(undefined);
  readonly hint = signal<{ cells: Cells; dealt: number } | undefined>(undefined);
  /** The person's, in a race whose bot can tell. */
  readonly winChance = signal<number | null>(null);
  readonly verdict = signal<VNode | undefined>(undefined);
  readonly settings = signal<Settings>({});
  readonly personPlays = computed(() => isPlaying(this.person.value));
  readonly personHasMoved = computed(() => this.person.value?.firstMove !== undefined);

  /** A race is over once one side has stopped, and the other has too or is ahead. The person may then play on. */
  readonly isDecided = computed(() => {
    const [person, bot] = [this.person.value, this.bot.value];
    if (!person || !bot) return (person ?? bot)?.ended !== undefined;
    const hasLost = (side: Frame, other: Frame) =>
      side.ended !== undefined && (other.ended !== undefined || other.score > side.score);
    return hasLost(person, bot) || hasLost(bot, person);
  });

  readonly isOver = computed(() => this.isDecided.value && !this.personPlays.value);

  onFirstMove?: OnFirstMove;
  /** The bot goes flat out, whatever the speed. */
  hurries = false;

  private readonly id = ++lastId;
  private botWork: Promise<void> | undefined;
  private botFramesOwed = 0;
  private chanceIsFor = '';

  private constructor(private readonly engine: WasmEngine) {}

  /** Fails if the engine refuses the settings. */
  static async create(settings: Settings): Promise<Game> {
    const game = new Game(await personEngine());
    const request = { id: game.id, settings, race: settings.mode === 'race' };
    game.settings.value = settings;
    if (settings.mode !== 'play') {
      await botEngine.use(judgeNamed(settings.player));
      game.showBot(await botEngine.call('start', { ...request, person: false }));
    }
    if (settings.mode !== 'watch') game.person.value = game.engine.ask('start', { ...request, person: true });
    await game.weighChances();
    return game;
  }

  get framesPerSecond(): number {
    return (this.person.peek() ?? this.bot.peek())?.framesPerSecond ?? 0;
  }

  runPerson(frames: number, pad: PadChange[]): Frame {
    return (this.person.value = this.engine.ask('run', { id: this.id, frames, pad }));
  }

  /** Frames that come while the bot thinks are made up afterwards. Without a count it goes flat out for a moment. */
  runBot(frames?: number, milliseconds = RUSH_MILLISECONDS): Promise<void> {
    const { id } = this;
    this.botFramesOwed += frames ?? 0;
    const run = async () => {
      const owed = this.botFramesOwed;
      // With nobody to keep up with, a slow bot only plays slower.
      const request = { id, frames: this.person.peek() ? owed : (frames ?? 0), pad: [] };
      this.botFramesOwed = 0;
      if (isPlaying(this.bot.peek())) {
        const beyond = this.person.peek()?.score;
        this.showBot(
          await (frames ? botEngine.call('run', request) : botEngine.call('rush', { id, milliseconds, beyond })),
        );
      }
      await this.weighChances();
    };
    return (this.botWork ??= run().finally(() => (this.botWork = undefined)));
  }

  undo(): void {
    this.person.value = this.engine.ask('undo', { id: this.id });
    this.hint.value = undefined;
  }

  /** The bot's choice, which stays marked until the next piece comes. */
  async askForHint(): Promise<Cells | undefined> {
    const player = judgeNamed(this.settings.peek().player);
    if (adviser !== player) this.engine.ask('load', { name: player.name }, await player.bytes());
    adviser = player;
    const { cells } = this.engine.ask('hint', { id: this.id });
    this.hint.value = cells ? { cells, dealt: this.person.peek()?.dealt ?? 0 } : undefined;
    return cells;
  }

  /** A .games file of the person's moves, and of the bot's in a race. */
  async record(): Promise<Uint8Array> {
    const { id } = this;
    const rival = this.bot.peek()?.firstMove && (await botEngine.call('record', { id }));
    return this.engine.ask('record', { id }, rival ? rival.bytes : undefined).bytes;
  }

  forget(): void {
    const { id } = this;
    this.engine.ask('forget', { id });
    if (this.bot.peek()) botEngine.call('forget', { id }).catch(() => undefined);
  }

  private showBot(frame: Frame): void {
    this.bot.value = frame;
    if (frame.thought) this.thought.value = frame.thought;
  }

  /** Once for each new piece of either side. */
  private async weighChances(): Promise<void> {
    const [person, bot] = [this.person.peek(), this.bot.peek()];
    const moment = [person?.dealt, person?.ended, bot?.dealt, bot?.ended].join();
    if (!person || !bot || moment === this.chanceIsFor) return;
    this.chanceIsFor = moment;
    const settings = { ...person.position, score: String(person.score), taps: ownHands.peek()?.taps ?? '' };
    const request = { id: this.id, settings, over: !isPlaying(person), strength: ownStrength.peek() };
    this.winChance.value = await botEngine.call('winChance', request);
  }
}
