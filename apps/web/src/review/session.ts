import { signal } from '@preact/signals';

import { Viewing } from '../analysis/viewing';
import type { Heading, Place, Review } from '../shared/engine/coach_protocol';
import { Engine, withEngine } from '../shared/engine/engine';
import { judge, type ReviewedGame, type Source, sumUp } from '../shared/engine/judging';
import type { Settings } from '../shared/engine/protocol';
import type { GameReview } from '../shared/engine/results';
import { assign, entries, keep } from '../shared/library/library';
import { judgeNamed } from '../shared/roster';

/** Games that have been judged together. */
export interface Judged {
  heading: Heading;
  games: ReviewedGame[];
  /** Those that they were judged by. */
  settings: Settings;
}

async function reviewOf({ heading, games }: Judged, people: string[]): Promise<Review> {
  const named = games.map(({ json }, index) => ({ json, person: people[index] }));
  const summed = await withEngine((engine) => sumUp(engine, named));
  return { ...heading, ...summed, games: games.map(({ json }) => JSON.parse(json) as GameReview) };
}

/** A review on show, with what it takes to judge its games again. */
export class Session {
  readonly viewing;
  /** What the options show: the settings of the review, or those of the one to come. */
  readonly settings;
  /** How far a new judging is. */
  readonly progress = signal<number | undefined>(undefined);
  /** Each game's id in the library, where it may be kept as part of a longer one. */
  ids: string[];
  isExample = false;
  /** As they were when it last heard of the library. */
  sizesKept: string;

  private readonly people;
  private readonly engine = new Engine();

  private constructor(
    public judged: Judged,
    private readonly sources: Source[],
    viewing: Viewing,
  ) {
    this.viewing = signal(viewing);
    this.settings = signal(judged.settings);
    this.ids = judged.games.map(({ entry }) => entry.id);
    this.sizesKept = this.sizesInLibrary();
    this.people = signal(judged.games.map(({ entry }) => entry.person ?? ''));
    this.engine.onProgress = (fraction) => (this.progress.value = fraction);
  }

  static async of(judged: Judged, sources: Source[], place?: Place): Promise<Session> {
    const review = await reviewOf(
      judged,
      judged.games.map(({ entry }) => entry.person ?? ''),
    );
    return new Session(judged, sources, new Viewing(review, place));
  }

  sizesInLibrary(): string {
    return this.ids.map((id) => entries.peek().find((entry) => entry.id === id)?.size).join();
  }

  isKept(game: number): boolean {
    return entries.value.some(({ id }) => id === this.ids[game]);
  }

  /** Empty while nobody has said. */
  personOf(game: number): string {
    return entries.value.find(({ id }) => id === this.ids[game])?.person ?? this.people.value[game] ?? '';
  }

  /** Gives games to people, by the games' indices. */
  async name(people: Map<number, string>): Promise<void> {
    this.people.value = this.ids.map((_, game) => people.get(game) ?? this.personOf(game));
    await assign(new Map([...people].map(([game, person]) => [this.ids[game] ?? '', person])));
    await this.show(this.judged);
  }

  async keep(isWanted: (game: number) => boolean = () => true): Promise<void> {
    const wanted = this.judged.games.map((game, index) => ({ game, index })).filter(({ index }) => isWanted(index));
    const ids = await keep(
      wanted.map(({ game, index }) => ({ ...game, entry: { ...game.entry, person: this.personOf(index) } })),
    );
    wanted.forEach(({ index }, at) => (this.ids[index] = ids[at] ?? ''));
    this.sizesKept = this.sizesInLibrary();
    // So that what shows them looks again, by the new ids.
    entries.value = [...entries.value];
  }

  /** The library follows, but only for games that are in it: one that was removed stays out. */
  async judgeAgain(settings: Settings): Promise<void> {
    this.cancel();
    const bare = this.sources.find(({ records }) => records.some(({ length }) => length === 0));
    if (bare) throw new Error(`${bare.name}: it came as a finished review; drop the game's own file to judge it again`);
    this.settings.value = settings;
    this.progress.value = 0;
    try {
      const games: ReviewedGame[] = [];
      for (const source of this.sources)
        games.push(...(await judge(this.engine, judgeNamed(settings.player), source, settings)));
      const { judge: name = '', unit = 'points' } = games[0]?.entry ?? {};
      await this.show({ heading: { ...this.judged.heading, judge: name, unit }, games, settings });
      await this.keep((game) => this.isKept(game));
    } finally {
      if (this.settings.value === settings) this.cancel();
    }
  }

  cancel(): void {
    this.engine.stop();
    this.progress.value = undefined;
    this.settings.value = this.judged.settings;
  }

  private async show(judged: Judged): Promise<void> {
    const review = await reviewOf(
      judged,
      this.ids.map((_, game) => this.personOf(game)),
    );
    this.judged = judged;
    this.viewing.value = this.viewing.value.carriedTo(review);
  }
}
