import { batch, signal } from '@preact/signals';

import type { Place, Review } from '../shared/engine/coach_protocol';
import type { Match } from '../shared/engine/results';
import type { Line } from './line';
import { Playhead } from './playhead';

export const PANELS = ['Summary', 'Habits', 'Numbers', 'Options'] as const;

interface Open {
  /** One game, or the two of a match. */
  games: number[];
  match?: Match;
  playhead: Playhead;
}

/** Which part of a review is on show. It outlasts a visit to another screen. */
export class Viewing {
  readonly open = signal<Open>({ games: [], playhead: new Playhead([]) });
  readonly panel = signal<(typeof PANELS)[number]>('Summary');
  readonly line = signal<Line | undefined>(undefined);

  /** Without a place, it opens the first match, or else the first game. */
  constructor(
    readonly review: Review,
    place?: Place,
  ) {
    const [match] = review.matches;
    if (match && !place) this.openMatch(match);
    else this.openGame(place ?? { game: 0 });
  }

  /** In a match, that of the latest move. */
  get place(): Required<Place> {
    const { games, playhead } = this.open.value;
    const step = playhead.steps[playhead.at.value];
    return { game: games[step?.side ?? 0] ?? 0, move: step?.index ?? 0 };
  }

  matchOf(game: number): Match | undefined {
    return this.review.matches.find(({ games }) => games.includes(game));
  }

  /** Without a move, at its costliest. */
  openGame({ game, move = this.review.games[game]?.worst[0] ?? 0 }: Place): void {
    this.show([game], undefined, { game, move });
  }

  /** Without a place, at the move that turned it most. */
  openMatch(match: Match, place: Required<Place> | undefined = match.turning_points[0]): void {
    this.show(match.games, match, place);
  }

  /** The same place, in another review of the same games. */
  carriedTo(review: Review): Viewing {
    const next = new Viewing(review, this.place.game < review.games.length ? this.place : undefined);
    const match = this.open.value.match && next.matchOf(this.place.game);
    if (match) next.openMatch(match, this.place);
    next.panel.value = this.panel.value;
    return next;
  }

  private show(games: number[], match: Match | undefined, place: Required<Place> | undefined): void {
    const before = this.open.value;
    const sides = games.map((game) => this.review.games[game]?.moves ?? []);
    const playhead = games.join() === before.games.join() ? before.playhead : new Playhead(sides);
    batch(() => {
      before.playhead.pause();
      if (place) playhead.goToMove(games.indexOf(place.game), place.move);
      this.line.value = undefined;
      this.open.value = { games, match, playhead };
    });
  }
}
