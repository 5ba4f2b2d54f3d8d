// What the board shows of a move, at rest and in a replay.
import { COLUMNS, formatCells, lowered, middleOf, parseCells, rowsFilledBy } from '../shared/cells';
import type { Cells } from '../shared/engine/protocol';
import type { MoveReview, PathPoint } from '../shared/engine/results';
import { colourOf, gradeOf } from '../shared/grades';
import { followUpMarks } from '../shared/ui/move';
import type { Mark, Picture } from '../shared/ui/paint';
import { countUpTo } from './playhead';

const WHITE = 'var(--text)';
/** Of the time between two locks, the share for which a piece without a path is seen to fall. */
const FALLING_SHARE = 0.75;
const LONGEST_FALL_SECONDS = 2;

export const hasBetter = (move: MoveReview): boolean => gradeOf(move) !== 'best' && move.best !== move.cells;

/** The move, the better one, the cells that the reason speaks of, and the way of a misdrop. */
export function lessonPicture(move: MoveReview): Picture {
  const { board, cells, best, meant, highlight, path } = move;
  const marks: Mark[] = [{ cells, colour: colourOf(move) }];
  if (meant && meant !== best) marks.push({ cells: meant, colour: 'var(--good)', look: 'outline' });
  if (hasBetter(move)) marks.push({ cells: best, colour: 'var(--best)', look: 'outline' });
  if (highlight) marks.push({ cells: highlight, colour: WHITE, look: 'flag' });
  const places = path.map((point) => point.cells);
  const ghosts = places.slice(0, 1).map((place): Mark => ({ cells: place, colour: colourOf(move), look: 'ghost' }));
  const trail = places.length > 0 ? { places: [...places, cells], colour: colourOf(move) } : undefined;
  return { blocks: board, marks: [...ghosts, ...marks], trail };
}

/** Another move in its place. The best one comes with the next piece's place. */
export function otherPicture({ board, best, follow_up }: MoveReview, mark: Mark): Picture {
  return { blocks: board, marks: [mark, ...followUpMarks(mark.cells === best ? follow_up : null, board, best)] };
}

/** Straight down, from as high as the stack lets it come. */
function plainPath({ board, cells }: MoveReview, seconds: number): PathPoint[] {
  const fits = (place: Cells) =>
    parseCells(place).every(([row, column]) => row >= 0 && board[row * COLUMNS + column] === '0');
  let top = cells;
  while (fits(lowered(top, -1))) top = lowered(top, -1);
  return [
    { cells: top, seconds: 0 },
    { cells, seconds },
  ];
}

/** A path has a point for each shift and turn. Between two, the piece falls evenly. */
export function placeOn(path: PathPoint[], seconds: number): Cells {
  const passed = Math.max(
    countUpTo(
      path.map((point) => point.seconds),
      seconds,
    ),
    1,
  );
  const [from, to] = [path[passed - 1], path[passed]];
  if (!from || !to) return from?.cells ?? '';
  const rows = Math.max(Math.floor(middleOf(to.cells)[0] - middleOf(from.cells)[0]), 0);
  return lowered(
    from.cells,
    Math.floor((rows * Math.max(seconds - from.seconds, 0)) / (to.seconds - from.seconds || 1)),
  );
}

function lockedPicture(move: MoveReview): Picture {
  const rowOf = (row: number) => formatCells(Array.from({ length: COLUMNS }, (_, column) => [row, column]));
  const clearing = rowsFilledBy(move.cells, move.board).map((row) => ({ cells: rowOf(row), colour: WHITE }));
  return { blocks: move.board, marks: [...clearing, { cells: move.cells, colour: colourOf(move) }] };
}

/** The field at a time, and the index of the move that it belongs to. */
export function replayPicture(
  moves: MoveReview[],
  locks: number[],
  paths: PathPoint[][],
  time: number,
): { picture: Picture; index: number } {
  const index = countUpTo(locks, time);
  const [before, move, lock = Infinity] = [moves[index - 1], moves[index], locks[index]];
  if (move) {
    const span = lock - (locks[index - 1] ?? 0);
    const known = [paths[index] ?? [], move.path].find((each) => each.length > 0);
    const path = known ?? plainPath(move, Math.min(FALLING_SHARE * span, LONGEST_FALL_SECONDS));
    const since = time - lock + Math.min(path.at(-1)?.seconds ?? 0, span);
    const marks = since < 0 ? [] : [{ cells: placeOn(path, since), colour: WHITE }];
    if (since >= 0 || !before) return { picture: { blocks: move.board, marks }, index };
  }
  return { picture: before ? lockedPicture(before) : { blocks: '' }, index: index - 1 };
}
