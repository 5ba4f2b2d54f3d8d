import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import { playFrom } from '../play';
import { gradeOf, KINDS, reasonText, titleOf } from '../shared/grades';
import { ownEntries } from '../shared/library/library';
import { showError } from '../shared/notice';
import type { Picker } from '../shared/picker';
import { addressOf, go, route } from '../shared/router';
import type { Choices } from '../shared/settings';
import type { Mark } from '../shared/ui/board';
import { Button } from '../shared/ui/buttons';
import { Field, Fields } from '../shared/ui/fields';
import { useKeys } from '../shared/ui/keys';
import { Badge, followUpMarks, Lesson, Verdict } from '../shared/ui/move';
import { Empty, Figure } from '../shared/ui/parts';
import { PickerPad } from '../shared/ui/picker_pad';
import { focusScreen, HowToPick, QuestionBoard, WrongMove } from '../shared/ui/question';
import { capitalised, counted, whole } from '../shared/words';
import {
  type Answer,
  answer,
  type Card,
  current,
  enter,
  inARow,
  next,
  now,
  only,
  type Plan,
  plan,
  positionOf,
  practiseAnyway,
  skip,
} from './deck';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function inTime(due: number): string {
  const seconds = due - now();
  const [unit, length] = UNITS.find(([, each]) => seconds > 0.95 * each) ?? UNITS[2];
  return `in ${counted(Math.max(Math.round(seconds / length), 1), unit)}`;
}

const hasSpeed = (card?: Card | null): card is Card => card?.drill.flags.rules === 'nes';

const drillsAddress = () => addressOf('drills', only.value ? { only: only.value } : {});

/** The first piece is graded as it locks, and the game goes on with the pieces that really came. */
function playAtSpeed(card: Card): Promise<void> {
  const { pieces, flags, id } = card.drill;
  const playNext = async () => {
    await next();
    if (hasSpeed(current.value)) await playAtSpeed(current.value);
    else go(drillsAddress());
  };
  return playFrom({ ...positionOf(card), pieces: pieces.slice(flags.next ? 1 : 0) }, async (cells) => {
    const given = id === current.value?.drill.id ? await answer(cells) : undefined;
    return given ? (
      <p class="verdict">
        <Badge grade={gradeOf(given.move)} />
        <a href={drillsAddress()} title={reasonText(given.move)}>
          Why?
        </a>
        <Button action={playNext}>Next drill</Button>
      </p>
    ) : (
      <span />
    );
  });
}

const AtSpeed = ({ card }: { card: Card }): VNode | null =>
  hasSpeed(card) ? (
    <Button title="Play on from here, at the game's speed and with its pieces" action={() => playAtSpeed(card)}>
      Play it at speed
    </Button>
  ) : null;

function Asking({ card, picker }: { card: Card; picker: Picker }): VNode {
  const place = () => answer(picker.cells);
  useLayoutEffect(focusScreen, [picker]);
  return (
    <>
      <QuestionBoard position={card.drill.flags} asking={{ picker, place }} />
      <header>
        <h1>Where does the {card.drill.flags.piece} go?</h1>
        <p id="drill-origin" class="quiet">
          Move {whole(card.drill.move + 1)} of {titleOf(card.entry.figures, [])}
        </p>
      </header>
      <div class="card panel">
        <PickerPad picker={picker} place={place} />
        <HowToPick />
        <div class="buttons">
          <AtSpeed card={card} />
          <Button title="This counts as a miss" action={() => answer(undefined)}>
            Show me
          </Button>
          <Button action={skip}>Skip</Button>
        </div>
      </div>
    </>
  );
}

function Answered({ card, given: { cells, passed, move, progress } }: { card: Card; given: Answer }): VNode {
  const { drill, entry } = card;
  const title = !cells
    ? 'The better move'
    : !passed
      ? 'Not this time'
      : move.grade === 'best'
        ? 'Yes: the best move'
        : 'Yes: that is a good move';
  const marks: Mark[] = passed
    ? [
        { cells: move.cells, colour: `var(--${move.grade})` },
        { cells: move.best, colour: 'var(--best)', look: 'outline' },
      ]
    : [{ cells: move.best, colour: 'var(--best)' }, ...followUpMarks(move.follow_up, move.board, move.best)];
  useKeys({ Enter: next });
  useLayoutEffect(focusScreen, []);
  return (
    <>
      <QuestionBoard position={drill.flags} marks={marks} />
      <header id="drill-verdict" role="status">
        <h1 class={passed ? 'passed' : 'missed'}>{title}</h1>
        <p class="quiet comeback">
          The best move is green.{' '}
          {progress &&
            (progress.due > now() ? `This drill comes back ${inTime(progress.due)}.` : 'This drill is learnt.')}
        </p>
      </header>
      <div class="card panel">
        <div class="buttons">
          <Button class="primary" title="Enter" action={next}>
            Next drill
          </Button>
          <AtSpeed card={card} />
          <a class="button" href={addressOf('editor', { ...positionOf(card), played: drill.played })}>
            Explore
          </a>
        </div>
        {!passed && (
          <WrongMove
            title={cells ? 'Your move' : 'In the game'}
            blocks={move.board}
            cells={move.cells}
            highlight={move.highlight}
          >
            <Verdict move={move} unit={entry.unit} />
          </WrongMove>
        )}
        {!passed && <Lesson move={move} />}
        {move.cells !== drill.played && (
          <WrongMove title="In the game" blocks={move.board} cells={drill.played}>
            <p>{drill.reason}</p>
          </WrongMove>
        )}
      </div>
    </>
  );
}

function Resting({ cards, due, later }: Plan): VNode {
  const soonest = Math.min(...later.map((each) => each.due));
  useLayoutEffect(() => {
    const timer = setTimeout(() => void next().catch(showError), 1000 * Math.min(Math.max(soonest - now(), 0) + 1, 60));
    return () => clearTimeout(timer);
  }, [later]);
  const [title, text] =
    ownEntries.value.length === 0
      ? ['No drills yet', 'Review a game of yours, and its mistakes turn into drills. Puzzles need no game.']
      : cards.length === 0
        ? ['Nothing to drill', 'Your games have no mistake of this kind.']
        : due > 0
          ? ['That was the last one', `You skipped ${counted(due, 'drill')}.`]
          : [
              'All done for now',
              later.length > 0 ? `The next drill comes back ${inTime(soonest)}.` : 'All are learnt.',
            ];
  return (
    <Empty title={title}>
      <p class="quiet" role="status">
        {text}
      </p>
      <div class="buttons">
        <a class="button primary" href="#puzzles">
          Solve puzzles
        </a>
        {later.length + due > 0 && <Button action={practiseAnyway}>Practise anyway</Button>}
        <a class="button" href="#review">
          Review a game
        </a>
      </div>
    </Empty>
  );
}

function Counts({ due, later, learnt }: Plan): VNode {
  const kinds: Choices = Object.entries(KINDS).map(([kind, words]) => [kind, capitalised(words)]);
  const habit: Choices =
    only.value && !(only.value in KINDS)
      ? [[only.value, `Habit: ${only.value.slice(0, 30).replaceAll('_', ' ')}`]]
      : [];
  return (
    <section class="card progress" aria-label="Your drills">
      <dl class="tally">
        <Figure name="To do">{whole(due)}</Figure>
        <Figure name="Coming back">{whole(later.length)}</Figure>
        <Figure name="Learnt">{whole(learnt)}</Figure>
        <Figure name="In a row">{inARow}</Figure>
      </dl>
      <Fields
        values={{ only: only.value }}
        change={(values) => go(addressOf('drills', values.only ? values : {}), 'replace')}
      >
        <Field name="only" label="Practise" empty="Every kind of mistake" choices={[...kinds, ...habit]} wide />
      </Fields>
      <p class="quiet">
        These are your own mistakes. Each comes back after 1, 3, 7 and 21 days, until you have learnt it.
      </p>
    </section>
  );
}

export function Drills(): VNode | null {
  const wanted = route.value.fields.only ?? '';
  const card = current.value;
  useLayoutEffect(() => void enter(wanted).catch(showError), [wanted, ownEntries.value]);
  if (!plan.value || card === undefined) return null;
  return (
    <div id="drills" class={card ? 'quiz' : 'page'}>
      {!card && <h1 class="unseen">Drills</h1>}
      {!card ? (
        <Resting {...plan.value} />
      ) : card.answer ? (
        <Answered card={card} given={card.answer} />
      ) : (
        <Asking card={card} picker={card.picker} />
      )}
      {ownEntries.value.length > 0 && <Counts {...plan.value} />}
    </div>
  );
}
