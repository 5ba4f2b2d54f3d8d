// Whether two reviews are of one game.
import type { MoveReview } from '../engine/results';

/** A reader that is stopped has not yet seen what would correct its last moves. */
const UNSURE_MOVES = 3;
const LEAST_SURE_MOVES = 2;

type Move = Pick<MoveReview, 'board' | 'cells' | 'frame'>;

/** A game is known by its moves and their times. All of a record's must match, since a seed may be played twice. */
export function isBeginningOf(part: Move[], game: Move[], fromVideo: boolean): boolean {
  const sure = fromVideo ? Math.max(part.length - UNSURE_MOVES, LEAST_SURE_MOVES) : part.length;
  const isSame = ({ board, cells, frame }: Move, index: number) =>
    game[index]?.board === board && game[index].cells === cells && game[index].frame === frame;
  return part.length <= game.length && part.slice(0, sure).every(isSame);
}
