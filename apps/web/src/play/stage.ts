import type { Cells, Frame, Settings } from '../shared/engine/protocol';
import { playerNamed } from '../shared/roster';
import { counted, whole } from '../shared/words';
import { button, byId, el, setText } from '../unported/dom';
import { Seat } from './seat';

/** Is told the cells of a person's first piece, and gives what to show beside the field. */
export type OnFirstMove = (cells: Cells) => Promise<Node>;

/** A bot's game, a person's, or a race of both. The engines know it by its id. */
export interface Game {
  id: number;
  settings: Settings;
  person?: Frame;
  bot?: Frame;
  onFirstMove?: OnFirstMove;
}

const isPlaying = (frame: Frame | undefined): boolean => frame !== undefined && !frame.ended;

function titleOf({ person, bot }: Game): string {
  const kind = bot ? 'Race' : 'Game';
  const figures = `${counted(person?.score ?? 0, 'point')}, ${counted(person?.lines ?? 0, 'line')}`;
  return `${kind}: ${figures}${person?.ended ? '' : ', unfinished'}`;
}

/** The game on show. One in which a person has moved is never dropped for another: it is set aside, to come back to. */
export class Stage {
  readonly person = new Seat('person');
  readonly bot = new Seat('bot');
  game: Game | undefined;
  /** The latest first. */
  aside: Game[] = [];

  private lastId = 0;

  constructor(private readonly goBack: (game: Game) => void) {
    byId('seats', HTMLElement).append(this.person.element, this.bot.element);
  }

  get personPlays(): boolean {
    return isPlaying(this.game?.person);
  }

  get anyonePlays(): boolean {
    return this.personPlays || isPlaying(this.game?.bot);
  }

  /** 0 while there is no game. */
  get framesPerSecond(): number {
    return (this.game?.person ?? this.game?.bot)?.framesPerSecond ?? 0;
  }

  get personHasMoved(): boolean {
    return this.game?.person?.firstMove !== undefined;
  }

  /** A race is over once the person has stopped and the bot has too, or is ahead. */
  get isOver(): boolean {
    const { person, bot } = this.game ?? {};
    if (!person || !bot) return (person ?? bot)?.ended !== undefined;
    return person.ended !== undefined && (bot.ended !== undefined || bot.score > person.score);
  }

  get raceStanding(): string {
    const { person, bot } = this.game ?? {};
    if (!person || !bot) return '';
    const lead = person.score - bot.score;
    if (lead === 0) return this.isOver ? 'A draw.' : 'Tied.';
    if (this.isOver) return lead > 0 ? `You win by ${whole(lead)}.` : 'The bot wins.';
    return `${lead > 0 ? 'You lead' : 'The bot leads'} by ${whole(Math.abs(lead))}.`;
  }

  /** Makes a game, and leaves the one on show alone: the engine may refuse the settings. */
  async create(settings: Settings): Promise<Game> {
    const id = ++this.lastId;
    const race = settings.mode === 'race';
    const start = async (seat: Seat, mode: string) => {
      if (!race && settings.mode !== mode) return undefined;
      await seat.engine.use(playerNamed(settings.player ?? ''));
      return seat.engine.call('start', { id, settings, person: seat === this.person, race });
    };
    const [person, bot] = await Promise.all([start(this.person, 'play'), start(this.bot, 'watch')]);
    return { id, settings, person, bot };
  }

  show(game: Game): void {
    const before = this.game;
    const kept = before && this.personHasMoved ? [before] : [];
    if (before && kept.length === 0) this.forget(before);
    this.aside = [...kept, ...this.aside.filter((other) => other !== game)];
    this.game = game;
    this.person.open('You', game.person);
    this.bot.open(game.settings.player ?? '', game.bot);
    byId('play', HTMLElement).dataset.mode = game.settings.mode;
    byId('play-verdict', HTMLElement).replaceChildren();
    this.listAside();
  }

  /** Runs the game on by some frames, or else flat out for a time. */
  async advance(pace: { frames: number; buttons: number } | { milliseconds: number }): Promise<void> {
    const { game } = this;
    const run = async (side: 'person' | 'bot') => {
      if (!game || !isPlaying(game[side])) return;
      const { id } = game;
      const { engine } = this[side];
      const frame = await ('frames' in pace
        ? engine.call('run', { id, ...pace })
        : engine.call('rush', { id, ...pace }));
      game[side] = frame;
      this[side].show(frame);
    };
    await Promise.all([run('person'), run('bot')]);
  }

  /** Marks the bot's choice until the next piece comes, and returns it in words. */
  async hint(): Promise<string> {
    const { game, person } = this;
    if (!game?.person) return '';
    await person.engine.use(playerNamed(game.settings.player ?? ''));
    const { cells } = await person.engine.call('hint', { id: game.id });
    return person.showHint(cells, game.person);
  }

  async record(): Promise<File> {
    const { bytes } = await this.person.engine.call('record', { id: this.game?.id ?? 0 });
    return new File([bytes as BlobPart], 'Your game.games');
  }

  private forget({ id, person, bot }: Game): void {
    const seats = [person && this.person, bot && this.bot];
    for (const seat of seats) seat?.engine.call('forget', { id }).catch(() => undefined);
  }

  private listAside(): void {
    const entry = (game: Game) => {
      const open = button(titleOf(game), () => {
        this.goBack(game);
      });
      return el('li', {}, open);
    };
    const [latest] = this.aside;
    byId('earlier-games', HTMLElement).hidden = !latest;
    byId('earlier-list', HTMLElement).replaceChildren(...this.aside.map(entry));
    if (latest) setText(byId('go-back', HTMLElement), `Back to your ${latest.bot ? 'race' : 'game'}`);
  }
}
