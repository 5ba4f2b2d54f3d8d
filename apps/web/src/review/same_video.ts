// Whether a video is the one that a game was read from, whatever it is called.
import { COLUMNS, parseCells, rowsFilledBy } from '../shared/cells';
import type { MoveReview } from '../shared/engine/results';

const MOVES_LOOKED_FOR = 3;
const MISREAD_SHARE = 0.08;

type Move = Pick<MoveReview, 'board' | 'cells'>;

const blocksIn = (board: string) => board.replaceAll('0', '').length;

/** The fullest boards, which no other game has. A clear would be under way in the picture. */
export const movesToLookFor = <Each extends Move>(moves: Each[]): Each[] =>
  moves
    .filter(({ board, cells }) => rowsFilledBy(cells, board).length === 0)
    .sort((one, other) => blocksIn(other.board) - blocksIn(one.board))
    .slice(0, MOVES_LOOKED_FOR);

/** With the move's piece or without it. */
export function showsMove(seen: string, { board, cells }: Move): boolean {
  const piece = parseCells(cells).map(([row, column]) => row * COLUMNS + column);
  const wrong = Array.from(board).filter((cell, index) => cell !== seen[index] && !piece.includes(index));
  return wrong.length <= MISREAD_SHARE * blocksIn(board);
}
