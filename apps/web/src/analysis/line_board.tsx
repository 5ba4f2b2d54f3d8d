// A line of one's own, in place of the game's moves.
import { useSignal } from '@preact/signals';
import type { CanvasHTMLAttributes, VNode } from 'preact';
import { useMemo } from 'preact/hooks';

import { columnsOf, rowsFilledBy } from '../shared/cells';
import type { Cells } from '../shared/engine/protocol';
import type { MoveReview, Unit } from '../shared/engine/results';
import { colourOf, gradeOf, reasonText } from '../shared/grades';
import { attempt } from '../shared/notice';
import { Picker } from '../shared/picker';
import { BestMoves } from '../shared/ui/best_moves';
import { type Mark, pointIn } from '../shared/ui/board';
import { Button } from '../shared/ui/buttons';
import { useKeys } from '../shared/ui/keys';
import { Badge, Verdict } from '../shared/ui/move';
import { PickerPad } from '../shared/ui/picker_pad';
import { useAnswer } from '../shared/ui/use_answer';
import { whole } from '../shared/words';
import { BEST_MOVES, THUMBNAIL_ROWS } from './game_board';
import type { Line } from './line';
import { savePicture } from './save_picture';
import { Stage } from './stage';
import type { Tools } from './tools';
import type { Viewing } from './viewing';

/** The piece follows the pointer. A click places it, but a finger only moves it, since it hides the place. */
function pointerFor(picker: Picker, place: () => unknown): CanvasHTMLAttributes {
  const turn = (event: Event, way: -1 | 1) => {
    event.preventDefault();
    picker.turn(way);
  };
  return {
    onPointerMove: (event) => picker.pointAt(pointIn(event)),
    onPointerDown: (event) => {
      if (event.button !== 0) return;
      picker.pointAt(pointIn(event));
      if (event.pointerType === 'mouse') attempt(place);
    },
    onContextMenu: (event) => turn(event, 1),
    onWheel: (event) => turn(event, event.deltaY < 0 ? -1 : 1),
  };
}

function LineCard({ last, unit, note }: { last?: MoveReview; unit: Unit; note: string }): VNode {
  return (
    <section class="card move-card" aria-live="polite" style={{ '--grade': last ? colourOf(last) : 'var(--line)' }}>
      <header>
        {last && <Verdict move={{ ...last, kind: null }} unit={unit} />}
        <h2 class="quiet">{last ? `Your ${last.piece}` : 'Your move'}</h2>
      </header>
      <p class="why">
        {last
          ? reasonText(last)
          : 'Point at the board and click, or use the arrows. Z, X or a right click turns the piece.'}
      </p>
      <p class="quiet">{note}</p>
    </section>
  );
}

export function LineBoard({ viewing, line, tools }: { viewing: Viewing; line: Line; tools: Tools }): VNode {
  const { position } = line;
  const { unit } = viewing.review;
  const [tried, first] = [line.tried.value, viewing.place.move + 1];
  const last = tried.at(-1)?.move;
  const { value: verdicts, error, stale } = useAnswer(position, (signal) => tools.rate(position, signal, BEST_MOVES));
  const moves = stale ? [] : (verdicts?.moves ?? []);
  const places = stale ? [] : (verdicts?.places ?? []);
  const picker = useMemo(() => new Picker(position.piece ?? '', places), [verdicts, stale]);
  const pointed = useSignal<Mark | undefined>(undefined);
  const play = (cells: Cells | undefined) => {
    pointed.value = undefined;
    return cells && places.includes(cells) && line.play(cells);
  };
  const leave = () => (viewing.line.value = undefined);
  const undo = () => (tried.length > 0 ? line.cutTo(tried.length - 1) : leave());
  useKeys({ Escape: leave, Backspace: undo, b: () => play(moves[0]?.cells) });

  const marks: Mark[] = [];
  if (last && rowsFilledBy(last.cells, last.board).length === 0)
    marks.push({ cells: last.cells, colour: colourOf(last) });
  if (moves[0]) marks.push({ cells: moves[0].cells, colour: 'var(--best)', look: 'outline' });
  if (picker.cells) marks.push(pointed.value ?? { cells: picker.cells, colour: 'var(--text)' });
  const isLost = !stale && moves.length === 0;
  const pieces = line.isPastTheGame
    ? "The game's pieces have run out, so these are random."
    : 'You get the pieces that came in the game.';
  return (
    <>
      <Stage
        picture={{ blocks: position.board ?? '', marks }}
        label="Your line"
        counters={position}
        pointer={pointerFor(picker, () => play(picker.cells))}
      >
        <tools.PositionButtons position={position} />
        <Button
          disabled={!last}
          action={() => last && savePicture(last, unit, `Another move ${first + tried.length - 1}`)}
        >
          Save picture
        </Button>
      </Stage>
      <div class="controls">
        <PickerPad picker={picker} place={() => play(picker.cells)} />
        <div class="ways">
          <Button title="Backspace" action={undo}>
            Take back
          </Button>
          <Button title="Escape" action={leave}>
            Back to the game
          </Button>
        </div>
      </div>
      <LineCard
        last={last}
        unit={unit}
        note={isLost ? (error ?? 'The next piece has no room: this line tops out.') : pieces}
      />
      <section class={`card best ${stale ? 'stale' : ''}`}>
        <h3>The best moves for the {position.piece}</h3>
        <BestMoves
          blocks={verdicts?.board ?? ''}
          moves={verdicts?.moves.slice(0, BEST_MOVES) ?? []}
          unit={unit}
          rows={THUMBNAIL_ROWS}
          pick={({ cells }) => play(cells)}
          point={(mark) => (pointed.value = mark)}
        />
      </section>
      <section class="card tried">
        <h3>Your line, from move {whole(first)}</h3>
        <ol>
          {tried.map(({ move }, depth) => (
            <li>
              <Button title="Go back to after this move" action={() => line.cutTo(depth + 1)}>
                <Badge grade={gradeOf(move)} text={`${move.piece} in ${columnsOf(move.cells)}`} />
              </Button>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
