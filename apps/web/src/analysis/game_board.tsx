// The game's own moves: the board, the verdict, the engine's best moves, the list and the controls.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import { columnsOf } from '../shared/cells';
import { positionOf } from '../shared/engine/position';
import type { Cells } from '../shared/engine/protocol';
import type { GameReview, MoveReview, PathPoint, Unit } from '../shared/engine/results';
import { colourOf, reasonText } from '../shared/grades';
import { BestMoves, type Candidate } from '../shared/ui/best_moves';
import type { Mark } from '../shared/ui/board';
import { Button } from '../shared/ui/buttons';
import { useKeys } from '../shared/ui/keys';
import { Verdict } from '../shared/ui/move';
import { useAnswer } from '../shared/ui/use_answer';
import { clockText, whole } from '../shared/words';
import { Controls } from './controls';
import { Line } from './line';
import { MoveList } from './move_list';
import { hasBetter, lessonPicture, otherPicture, replayPicture } from './pictures';
import type { Playhead } from './playhead';
import { savePicture } from './save_picture';
import { Stage } from './stage';
import type { Tools } from './tools';
import type { Viewing } from './viewing';

export const BEST_MOVES = 5;
export const THUMBNAIL_ROWS = 7;

/** What the marks on the board mean. */
function Legend({ move }: { move: MoveReview }): VNode {
  const keys: [shown: unknown, look: string, colour: string, meaning: string][] = [
    [true, 'solid', colourOf(move), 'played'],
    [hasBetter(move), 'outline', 'var(--best)', move.meant === move.best ? 'best, and aimed for' : 'best'],
    [move.meant && move.meant !== move.best, 'outline', 'var(--good)', 'aimed for'],
    [move.path.length > 0, 'trail', colourOf(move), 'its way down'],
    [move.highlight, 'flag', 'var(--text)', 'look here'],
  ];
  return (
    <p class="legend quiet">
      {keys
        .filter(([shown]) => shown)
        .map(([, look, color, meaning]) => (
          <span>
            <i class={look} style={{ color }} /> {meaning}
          </span>
        ))}
    </p>
  );
}

function MoveCard({
  game,
  at,
  unit,
  quiet,
}: {
  game: GameReview;
  at: number;
  unit: Unit;
  quiet: boolean;
}): VNode | null {
  const move = game.moves[at];
  if (!move) return null;
  return (
    <section class="card move-card" aria-live={quiet ? 'off' : 'polite'} style={{ '--grade': colourOf(move) }}>
      <header>
        <Verdict move={move} unit={unit} />
        <h2 class="quiet">
          Move {whole(at + 1)} of {whole(game.moves.length)}
          {move.seconds !== null && <time> · {clockText(move.seconds)}</time>}
        </h2>
      </header>
      <p class="why">
        {reasonText(move)} {move.after_gap && <span class="quiet">The pieces before this one were not seen.</span>}
      </p>
      <Legend move={move} />
    </section>
  );
}

/** What the review itself knows, for where there is no engine to ask. */
const candidatesIn = ({ best, alternatives }: MoveReview): Candidate[] => [
  { cells: best, loss: 0, grade: 'best' },
  ...alternatives.map((other) => ({ ...other, grade: 'good' as const })),
];

/** Only this is drawn anew in each frame of a replay. */
function ReplayStage({ game, playhead, paths }: { game: GameReview; playhead: Playhead; paths: PathPoint[][] }): VNode {
  const { picture, index } = replayPicture(game.moves, playhead.locks[0] ?? [], paths, playhead.seconds);
  const pointer = { onClick: () => playhead.pause() };
  return <Stage picture={picture} label="The replay" counters={game.moves[index] ?? {}} pointer={pointer} />;
}

export function GameBoard({ viewing, index, tools }: { viewing: Viewing; index: number; tools?: Tools }): VNode | null {
  const { playhead } = viewing.open.value;
  const { judge, unit, games } = viewing.review;
  const [game, at, playing] = [games[index], playhead.at.value, playhead.playing.value];
  const move = game?.moves[at];
  const position = game && move && { ...positionOf(move, game.limits), player: judge };
  const rated = useAnswer(playing || move, (signal) =>
    position && !playing ? tools?.rate(position, signal, BEST_MOVES) : undefined,
  );
  const paths = useAnswer(game, () => tools?.pathsOf(index));
  const pointed = useSignal<Mark | undefined>(undefined);
  useLayoutEffect(() => void (pointed.value = undefined), [move]);
  const explore = (cells?: Cells) => {
    if (!tools || !position) return undefined;
    const line = new Line(position, game.moves.slice(at), tools.tryMove);
    viewing.line.value = line;
    return cells && line.play(cells);
  };
  const showBest = () =>
    (pointed.value = pointed.value || !move ? undefined : { cells: move.best, colour: 'var(--best)' });
  useKeys({ Enter: () => explore(), b: showBest });
  if (!game || !move || !position) return null;

  const offered = rated.value ?? { board: move.board, moves: candidatesIn(move) };
  const pick = (mark: Mark) => (tools ? rated.stale || explore(mark.cells) : (pointed.value = mark));
  return (
    <>
      {playing ? (
        <ReplayStage game={game} playhead={playhead} paths={paths.stale ? [] : (paths.value ?? [])} />
      ) : (
        <Stage
          picture={pointed.value ? otherPicture(move, pointed.value) : lessonPicture(move)}
          label={`${move.piece} in ${columnsOf(move.cells)}`}
          counters={move}
          pointer={tools && { title: 'Click to try a move of your own', onClick: () => void explore() }}
        >
          {tools && <tools.PositionButtons position={position} move={move} />}
          <Button action={() => savePicture(move, unit, `Move ${at + 1} of ${game.file.replace(/\.[^.]*$/, '')}`)}>
            Save picture
          </Button>
        </Stage>
      )}
      <Controls playhead={playhead} games={[game]}>
        <Button title="B" aria-pressed={pointed.value?.cells === move.best} action={showBest}>
          Show best
        </Button>
        {tools && (
          <Button class="primary" title="Enter" action={explore}>
            Try a move
          </Button>
        )}
      </Controls>
      <MoveCard game={game} at={at} unit={unit} quiet={playing} />
      <section class={`card best ${tools && rated.stale ? 'stale' : ''}`} inert={playing}>
        <h3>The best moves{unit === 'points' && ', and the points they give up'}</h3>
        <BestMoves
          blocks={offered.board}
          moves={offered.moves.slice(0, BEST_MOVES)}
          unit={unit}
          rows={THUMBNAIL_ROWS}
          pick={pick}
          point={(mark) => (pointed.value = rated.stale && tools ? undefined : mark)}
        />
      </section>
      <MoveList moves={game.moves} at={at} pick={(to) => playhead.goTo(to)} />
    </>
  );
}
