import type { VNode } from 'preact';

import { reportOf } from '../shared/engine/judging';
import type { Settings } from '../shared/engine/protocol';
import { saveFile } from '../shared/files';
import { playerChoices } from '../shared/roster';
import { fetchOwn } from '../shared/site_files';
import { Button } from '../shared/ui/buttons';
import { Field, Fields } from '../shared/ui/fields';
import type { Session } from './session';

const FROM_THE_GAME = 'From the game';

export const ReviewFields = ({
  values,
  change,
}: {
  values: Settings;
  change: (values: Settings) => unknown;
}): VNode => (
  <Fields request="review" values={values} change={change}>
    <Field name="player" label="Judge" choices={playerChoices.value} wide />
    <Field name="taps" empty={FROM_THE_GAME} />
    <Field name="reaction" empty={FROM_THE_GAME} />
    <Field name="region" empty={FROM_THE_GAME} />
    <Field name="goal" />
  </Fields>
);

async function save({ judged: { heading, games } }: Session, as: 'html' | 'json'): Promise<void> {
  const text = async (path: string) => (await fetchOwn(path)).text();
  const page = as === 'html' ? { script: await text('report.js'), style: await text('report.css') } : undefined;
  const report = await reportOf(
    heading,
    games.map(({ json }) => json),
    page,
  );
  saveFile(`${heading.file.replace(/\.[^.]*$/, '')}-review.${as}`, report);
}

/** For the review on show, and no other. */
export function Options({ session }: { session: Session }): VNode {
  const busy = session.progress.value !== undefined;
  const isKept = session.ids.every((_, game) => session.isKept(game));
  return (
    <>
      <p class="quiet">A change judges the moves again.</p>
      <ReviewFields values={session.settings.value} change={(settings) => session.judgeAgain(settings)} />
      {busy && (
        <div class="buttons work">
          <progress aria-label="Judging each move" value={session.progress.value} />
          <Button action={() => session.cancel()}>Cancel</Button>
        </div>
      )}
      <div class="buttons">
        <Button disabled={busy} action={() => save(session, 'html')} title="A page that anyone can open">
          Save as HTML
        </Button>
        <Button disabled={busy} action={() => save(session, 'json')} title="For other programs">
          Save as JSON
        </Button>
        {!isKept && !session.isExample && (
          <Button disabled={busy} action={() => session.keep()}>
            Add to the library
          </Button>
        )}
      </div>
    </>
  );
}
