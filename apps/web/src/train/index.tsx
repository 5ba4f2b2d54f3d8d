// Three ways to make a bot: evolution in the page, and two networks on the local server.
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import { playerLabel } from '../shared/roster';
import { site } from '../shared/site_files';
import { FileButton, IconButton } from '../shared/ui/buttons';
import { Field } from '../shared/ui/fields';
import { TrainingCard } from './card';
import { EvolutionCurves, ServerRun } from './curves';
import { evolution } from './evolution';
import { addToImitation, imitatedFiles, imitation } from './imitation';
import { teaching } from './on_server';

const ABOUT_IMITATION =
  'Give it your games; one whole game is enough. It takes on your style and your hands, and learns from the ' +
  'champion how to get out of trouble. That takes a few minutes at most, and you may leave the page meanwhile.';

const ImitationFields = (): VNode => (
  <>
    <FileButton class="wide" multiple take={addToImitation}>
      Choose or drop videos or saved games
    </FileButton>
    {imitatedFiles.value.length > 0 && (
      <ul id="imitate-files" class="wide" aria-label="Chosen files">
        {imitatedFiles.value.map((file) => (
          <li>
            <span>{file.name}</span>
            <IconButton
              class="plain"
              icon="close"
              label={`Remove ${file.name}`}
              action={() => (imitatedFiles.value = imitatedFiles.value.filter((other) => other !== file))}
            />
          </li>
        ))}
      </ul>
    )}
    <Field
      name="field"
      empty="The only player"
      choices={[
        ['1', 'The left player'],
        ['2', 'The right player'],
        ['0', 'Every player'],
      ]}
    />
    <Field name="taps" empty="As the games show" />
    <Field
      name="from-scratch"
      label="Learn from"
      empty="You and a teacher"
      choices={[['true', 'You alone (needs 80 games)']]}
    />
    <Field name="steps" />
    <Field name="games" />
    <Field name="seed" />
  </>
);

const EvolutionFields = (): VNode => (
  <>
    <Field
      name="method"
      choices={[
        ['ga', 'Breed the best (genetic)'],
        ['cma', 'Follow the best (CMA-ES)'],
      ]}
    />
    <Field
      name="features"
      choices={[
        ['article', 'The basics'],
        ['dt', 'The classic research set'],
        ['rich', 'Everything'],
      ]}
    />
    <Field name="population" />
    <Field name="generations" />
    <Field name="seed" />
  </>
);

const TeachingFields = (): VNode => (
  <>
    <Field name="teacher" label="Teacher" choices={site.players.map(({ name }) => [name, playerLabel(name)])} wide />
    <Field name="steps" />
    <Field name="seed" />
  </>
);

export function Train(): VNode {
  const unavailable = site.unavailable.training;
  useLayoutEffect(() => {
    const findRuns = () => [imitation, teaching].forEach((training) => void training.findRun());
    findRuns();
    addEventListener('focus', findRuns);
    return () => removeEventListener('focus', findRuns);
  }, []);
  return (
    <div id="train" class="page">
      <h1>Make a bot of your own</h1>
      <TrainingCard
        id="imitate"
        title="A bot like you"
        about={ABOUT_IMITATION}
        training={imitation}
        request="imitate"
        unavailable={unavailable}
        races
        fields={<ImitationFields />}
      >
        <ServerRun training={imitation} />
      </TrainingCard>
      <TrainingCard
        id="evolve"
        title="Evolve a bot"
        about="Bots with random formulas compete, and the best ones breed. It all runs in this page."
        training={evolution}
        request="evolve"
        fields={<EvolutionFields />}
      >
        <EvolutionCurves />
      </TrainingCard>
      <TrainingCard
        id="teach"
        title="Teach a neural network"
        about="A network that knows nothing looks at pictures of the board, and learns to copy a teacher's moves."
        training={teaching}
        request="train"
        unavailable={unavailable}
        fields={<TeachingFields />}
      >
        <ServerRun training={teaching} />
      </TrainingCard>
    </div>
  );
}
