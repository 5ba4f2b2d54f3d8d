import { signal } from '@preact/signals';

import { SPAWNS } from '../shared/cells';
import type { Cells, Settings } from '../shared/engine/protocol';
import type { MoveReview } from '../shared/engine/results';
import type { Tools } from './tools';

type Dealt = Pick<MoveReview, 'piece' | 'next' | 'after_gap'>;

/** The pieces that really came, from a move on to the first gap or the end. */
function piecesFrom(moves: Dealt[]): string[] {
  const gap = moves.findIndex(({ after_gap }, index) => index > 0 && after_gap);
  const seen = gap < 0 ? moves : moves.slice(0, gap);
  const last = seen.at(-1)?.next;
  return [...seen.map(({ piece }) => piece), ...(last ? [last] : [])];
}

/** Moves that are tried out in place of the game's, with the game's own pieces. */
export class Line {
  readonly tried = signal<{ from: Settings; move: MoveReview; to: Settings }[]>([]);
  private readonly pieces: string[];
  private readonly realPieces: number;

  /** `moves` are the game's, from the one whose position is `start`. */
  constructor(
    private readonly start: Settings,
    moves: Dealt[],
    private readonly tryMove: Tools['tryMove'],
  ) {
    this.pieces = piecesFrom(moves);
    this.realPieces = this.pieces.length;
  }

  get position(): Settings {
    return this.tried.value.at(-1)?.to ?? this.start;
  }

  /** Whether the game's pieces have run out, so that those on show are drawn by chance. */
  get isPastTheGame(): boolean {
    return this.tried.value.length > 0 && this.tried.value.length + 2 > this.realPieces;
  }

  async play(cells: Cells): Promise<void> {
    const [from, before] = [this.position, this.tried.value];
    const { move, after } = await this.tryMove({ ...from, played: cells });
    if (before !== this.tried.value) return;
    const [piece, next] = [this.pieceAt(before.length + 1), this.pieceAt(before.length + 2)];
    this.tried.value = [...before, { from, move, to: { ...from, ...after, piece, next } }];
  }

  /** Keeps only so many moves. */
  cutTo(length: number): void {
    this.tried.value = this.tried.value.slice(0, Math.max(length, 0));
  }

  private pieceAt(depth: number): string {
    const letters = Object.keys(SPAWNS);
    return (this.pieces[depth] ??= letters[Math.floor(Math.random() * letters.length)] ?? '');
  }
}
