// The card beside a puzzle: the ratings, the puzzle of the day, and whose hands the puzzles are for.
import type { VNode } from 'preact';

import type { PuzzleStanding } from '../shared/engine/practice_protocol';
import { type Choices, SETTINGS } from '../shared/settings';
import { Field, Fields } from '../shared/ui/fields';
import { Figure } from '../shared/ui/parts';
import { counted, whole } from '../shared/words';
import { chooseHands, dailyRecord, hands, inARow, nextPuzzle, onlyTheme, solver, themes } from './state';

const UNSURE_DEVIATION = 110;
const SLOWEST_TAPS = 6;
const [LOW_RATING, HIGH_RATING] = [900, 2200];

const REGIONS: Choices = [
  ['ntsc', 'NTSC'],
  ['pal', 'PAL'],
];

const ratingText = (standing?: PuzzleStanding): string =>
  standing ? `${Math.round(standing.rating)}${standing.deviation > UNSURE_DEVIATION ? '?' : ''}` : '–';

function ThemeRow({ text, standing }: { text: string; standing?: PuzzleStanding }): VNode {
  const tried = standing?.tries ? standing : undefined;
  const share = tried ? Math.min(Math.max((tried.rating - LOW_RATING) / (HIGH_RATING - LOW_RATING), 0.03), 1) : 0;
  return (
    <div style={{ '--share': share }} data-figure={text} title={tried && `${tried.solved} of ${tried.tries} solved`}>
      <dt>{text}</dt>
      <dd>{ratingText(tried)}</dd>
    </div>
  );
}

function Daily(): VNode {
  const { today, streak } = dailyRecord();
  const state = today === undefined ? 'Not tried today' : today ? 'Solved today' : 'Missed today';
  return (
    <a id="daily" class={today === undefined ? 'button fresh' : 'button'} href="#puzzles?day=today">
      <b>Puzzle of the day</b>
      <span class="quiet">
        {state}
        {streak > 1 && ` · ${counted(streak, 'day')} in a row`}
      </span>
    </a>
  );
}

export function Progress(): VNode {
  const overall = solver.value?.overall;
  const taps = (SETTINGS.taps?.choices ?? []).filter(([rate]) => !(Number(rate) < SLOWEST_TAPS));
  const chooseTheme = ({ theme = '' }) => {
    onlyTheme.value = theme;
    return nextPuzzle();
  };
  return (
    <section class="card progress" aria-label="Your puzzles">
      <dl class="tally">
        <Figure name="Your rating" help="A question mark means that it is still unsure">
          {ratingText(overall)}
        </Figure>
        <Figure name="Solved">{`${whole(overall?.solved ?? 0)}/${whole(overall?.tries ?? 0)}`}</Figure>
        <Figure name="In a row">{inARow}</Figure>
      </dl>
      <dl class="theme-ratings">
        {themes.value.map(({ id, text }) => (
          <ThemeRow text={text} standing={solver.value?.[id]} />
        ))}
      </dl>
      <Daily />
      <Fields values={{ theme: onlyTheme.value }} change={chooseTheme}>
        <Field
          name="theme"
          label="Theme"
          empty="All, and more of my weak ones"
          choices={themes.value.map(({ id, text }) => [id, text])}
          wide
        />
      </Fields>
      <Fields values={hands.value} change={chooseHands}>
        <Field name="taps" label="Your hands" choices={[...taps].reverse()} />
        <Field name="region" empty={undefined} choices={REGIONS} />
      </Fields>
    </section>
  );
}
