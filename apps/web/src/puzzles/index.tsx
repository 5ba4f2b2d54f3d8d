import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import { playFrom } from '../play';
import type { MoveReview } from '../shared/engine/coach_protocol';
import type { Puzzle } from '../shared/engine/practice_protocol';
import type { Settings } from '../shared/engine/protocol';
import { costText, isFlagged } from '../shared/grades';
import { showError } from '../shared/notice';
import { usualJudge } from '../shared/roster';
import { addressOf, copyLink, route } from '../shared/router';
import type { Mark } from '../shared/ui/board';
import { Button } from '../shared/ui/buttons';
import { useKeys } from '../shared/ui/keys';
import { followUpMarks } from '../shared/ui/move';
import { PickerPad } from '../shared/ui/picker_pad';
import { focusScreen, HowToPick, QuestionBoard, WrongMove } from '../shared/ui/question';
import { useAnswer } from '../shared/ui/use_answer';
import { capitalised, signed } from '../shared/words';
import { Progress } from './progress';
import { answer, type Attempt, attempt, explainer, followAddress, looking, nextPuzzle, themes } from './state';

const positionOf = ({ flags, board, piece, next }: Puzzle): Settings => ({
  ...flags,
  board,
  piece,
  next,
  rules: 'nes',
});

const themeOf = (puzzle: Puzzle) => themes.value.find(({ id }) => id === puzzle.theme);

function Asking({ puzzle, picker, day }: Attempt): VNode {
  const isHinted = useSignal(false);
  const hint = () => {
    isHinted.value = true;
    focusScreen();
  };
  useLayoutEffect(focusScreen, []);
  return (
    <>
      <header>
        <h1>Where does the {puzzle.piece} go?</h1>
        <p class="quiet" role="status">
          {isHinted.value ? themeOf(puzzle)?.hint : `${day ? `The puzzle of ${day}. ` : ''}One move is clearly best.`}
        </p>
      </header>
      <div class="card panel">
        <PickerPad picker={picker} place={() => answer(picker.cells)} />
        <HowToPick />
        <div class="buttons">
          <Button disabled={isHinted.value} action={hint}>
            Hint
          </Button>
          <Button title="This counts as a miss" action={() => answer(undefined)}>
            Show me
          </Button>
          <Button action={() => copyLink(puzzle.link)}>Copy link</Button>
        </div>
      </div>
    </>
  );
}

function Answered({ shown, wrong }: { shown: Attempt; wrong?: MoveReview }): VNode {
  const { puzzle, answer: { cells, solved, change } = { solved: false } } = shown;
  const position = positionOf(puzzle);
  const wrongCells = solved ? puzzle.tempting : (cells ?? puzzle.tempting);
  useKeys({ Enter: nextPuzzle });
  useLayoutEffect(focusScreen, []);
  return (
    <>
      <header role="status">
        <h1 class={solved ? 'passed' : 'missed'}>
          {solved ? 'Solved!' : cells ? 'Not this time' : 'Here is the answer'}{' '}
          {change !== undefined && <span id="rating-change">{signed(change)}</span>}
        </h1>
        <p class="quiet" id="puzzle-facts">
          {themeOf(puzzle)?.text}, rated about {Math.round(puzzle.rating / 10) * 10}. The best move is green.
        </p>
      </header>
      <div class="card panel">
        <div class="buttons">
          <Button class="primary" title="Enter" action={nextPuzzle}>
            Next puzzle
          </Button>
          <Button action={() => playFrom(position)}>Play it</Button>
          <a class="button" href={addressOf('editor', { ...position, played: wrongCells })}>
            Explore
          </a>
          <Button action={() => copyLink(puzzle.link)}>Copy link</Button>
        </div>
        <WrongMove
          title={wrongCells === cells ? 'Your move' : 'The tempting move'}
          blocks={puzzle.board}
          cells={wrongCells}
          highlight={wrong?.highlight}
        >
          {wrong && (
            <p class="why">{isFlagged(wrong) ? wrong.reason : 'It is playable, but the green move is better.'}</p>
          )}
          {wrong && isFlagged(wrong) && <p class="quiet">{capitalised(costText(wrong, 'points'))}.</p>}
        </WrongMove>
        {wrong?.follow_up && <p class="quiet">The dashes show where the {puzzle.next} goes next.</p>}
        <p class="quiet">A puzzle's rating is an estimate, from how often simulated people miss it.</p>
      </div>
    </>
  );
}

function Shown({ shown }: { shown: Attempt }): VNode {
  const { puzzle, picker, answer: given } = shown;
  const position = positionOf(puzzle);
  const played = given && (given.solved ? puzzle.tempting : (given.cells ?? puzzle.tempting));
  const { value: wrong } = useAnswer(played, async () => {
    await explainer.use(usualJudge());
    return played ? (await explainer.call('answerDrill', { settings: { ...position, played } })).move : undefined;
  });
  const marks: Mark[] = [
    { cells: puzzle.answer, colour: 'var(--best)' },
    ...followUpMarks(wrong?.follow_up ?? null, puzzle.board, puzzle.answer),
  ];
  return (
    <>
      <QuestionBoard
        position={position}
        marks={marks}
        asking={given ? undefined : { picker, place: () => answer(picker.cells) }}
      />
      {given ? <Answered shown={shown} wrong={wrong} /> : <Asking {...shown} />}
    </>
  );
}

export function Puzzles(): VNode {
  const shown = attempt.value;
  useLayoutEffect(() => void followAddress().catch(showError), [route.value.address]);
  return (
    <div id="puzzles" class="quiz" aria-busy={looking.value || !shown}>
      {shown ? (
        <Shown key={shown.picker} shown={shown} />
      ) : (
        <>
          <QuestionBoard position={{}} />
          <header>
            <h1>Puzzles</h1>
            <p class="quiet" role="status">
              {looking.value && 'Finding one for you…'}
            </p>
          </header>
        </>
      )}
      <Progress />
    </div>
  );
}
