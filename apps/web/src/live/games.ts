// Live games on their way into the library.
import { type Signal, signal } from '@preact/signals';

import { withEngine } from '../shared/engine/engine';
import { judge } from '../shared/engine/judging';
import { keep, YOU } from '../shared/library/library';
import { Records } from '../shared/library/records';
import { showError } from '../shared/notice';
import { usualJudge } from '../shared/roster';
import type { Ended } from '../shared/video/protocol';
import { counted } from '../shared/words';

/** Who plays on each field of a match, by its number. */
export const seats = new Records('live', (value) => typeof value === 'string');

export const peopleFor = (fields: number): string[] =>
  fields > 1 ? Array.from({ length: fields }, (_, index) => seats.get(String(index + 1)) ?? '') : [YOU];

export interface LiveGame {
  title: string;
  player: number;
  file: File;
  record: Uint8Array;
  people: string[];
  state: Signal<'being reviewed' | 'in the library' | 'not stored: save it' | 'saved'>;
  id?: string;
}

/** The latest first. */
export const liveGames = signal<LiveGame[]>([]);

let keeping: Promise<unknown> = Promise.resolve();

/** The local time, as a file's name may have it: "2025-03-01 21.04.59". */
const timeName = (date: number): string => new Date(date).toLocaleString('sv').replaceAll(':', '.');

/** The games of one sitting. They share a name, as those of one video do. */
export class Sitting {
  count = 0;
  private readonly date = Date.now();
  private readonly name = `Live ${timeName(this.date)}`;
  /** A game whose rival's is still under way. The two are judged together once both are over. */
  private unpaired: LiveGame | undefined;

  /** One that finds no room in the library can still be reviewed and saved. */
  add({ ended = [], bytes }: Ended, fields: number): void {
    for (const { player, game: number, pieces, start, size } of ended) {
      const record = bytes?.slice(start, start + size) ?? new Uint8Array();
      const game: LiveGame = {
        title: `${fields > 1 ? `Player ${player}, game` : 'Game'} ${number}, ${counted(pieces, 'piece')}`,
        player,
        record,
        file: new File([record], `Live ${timeName(Date.now())}.games`),
        people: peopleFor(fields),
        state: signal('being reviewed'),
      };
      const rival = this.unpaired?.player === player ? undefined : this.unpaired;
      this.unpaired = rival ? undefined : game;
      this.count++;
      liveGames.value = [game, ...liveGames.value];
      keeping = keeping.then(() => this.store(rival ? [rival, game] : [game]));
    }
  }

  private async store(games: LiveGame[]): Promise<void> {
    const { name, date } = this;
    const source = {
      name,
      date,
      records: games.map(({ record }) => record),
      people: games.at(-1)?.people,
      warnings: [],
      unread: [],
    };
    const ids = await withEngine((engine) => judge(engine, usualJudge(), source, {}))
      .then(keep)
      .catch(showError);
    games.forEach((game, index) => {
      game.id = ids?.[index];
      game.state.value = ids ? 'in the library' : 'not stored: save it';
    });
  }
}
