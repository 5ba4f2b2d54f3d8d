// The Review screen before there is a review: the place to drop files, and the work on them.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { openFiles } from '../open_files';
import { Button, FileButton } from '../shared/ui/buttons';
import { Icon } from '../shared/ui/icons';
import { Folded } from '../shared/ui/parts';
import { asked, type Intake, intakes, keepsGames } from './intake';
import { ReviewFields } from './options';

function Work({ intake }: { intake: Intake }): VNode {
  const { status, fraction, fields } = intake.progress.value;
  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => picture.current?.replaceChildren(...(fields ? [fields] : [])), [fields]);
  return (
    <section class="card intake" aria-label={intake.name}>
      <h2>{intake.name}</h2>
      <div ref={picture} class="found" />
      <div class="buttons work">
        <progress key={fraction === undefined} aria-label="Progress" value={fraction} />
        {intake.canStop && (
          <Button title="Review what has been read so far" disabled={intake.stopped.value} action={() => intake.stop()}>
            Stop here
          </Button>
        )}
        <Button action={() => intake.cancel()}>Cancel</Button>
      </div>
      <p class="quiet" role="status">
        {status}
      </p>
    </section>
  );
}

export const Start = (): VNode => (
  <div class="page review-start">
    {[...intakes.value].reverse().map((intake) => (
      <Work key={intake} intake={intake} />
    ))}
    <section class={intakes.value.length > 0 ? 'card drop-zone busy' : 'card drop-zone'}>
      <Icon name="upload" />
      <h1>{intakes.value.length > 0 ? 'You may look around meanwhile' : 'Drop a video of your game'}</h1>
      <p class="quiet">
        A capture, a stream or a phone's film of the TV, with one player or two. Files from NestrisChamps and
        screenshots work too. Nothing leaves this computer.
      </p>
      <FileButton class="primary" multiple take={openFiles}>
        Choose a file
      </FileButton>
      <p class="quiet">
        No recording? <a href="?mode=play">Play a game here</a>, or <a href="#review?example=game">see an example</a>.
      </p>
    </section>
    <Folded title="Options">
      <div class="card">
        <ReviewFields values={asked.value} change={(values) => (asked.value = values)} />
        <label class="switch">
          <span>Keep in the library</span>
          <input
            type="checkbox"
            checked={keepsGames.value}
            onChange={({ currentTarget }) => (keepsGames.value = currentTarget.checked)}
          />
        </label>
      </div>
    </Folded>
  </div>
);
