import type { ComponentChildren, VNode } from 'preact';

import { race, watch } from '../play';
import type { REQUESTS } from '../shared/engine/requests';
import { saveFile } from '../shared/files';
import { addPlayer } from '../shared/roster';
import { Button } from '../shared/ui/buttons';
import { Fields } from '../shared/ui/fields';
import type { Pupil, Training } from './training';

function Uses({ pupil, races }: { pupil: Pupil; races?: boolean }): VNode {
  const { fileName, bytes, game } = pupil;
  const save = () => {
    saveFile(fileName, bytes);
    pupil.saved = true;
  };
  return (
    <>
      {races && (
        <Button action={() => race(addPlayer(fileName, bytes), { ...game, rules: 'nes' })}>Race your bot</Button>
      )}
      <Button action={() => watch(addPlayer(fileName, bytes), game)}>Watch it play</Button>
      <Button action={save}>Save</Button>
    </>
  );
}

interface CardProps {
  id: string;
  title: string;
  about: string;
  training: Training;
  request: keyof typeof REQUESTS;
  /** Why it cannot be done here. */
  unavailable?: string;
  races?: boolean;
  fields: ComponentChildren;
  /** The curves of the latest run. */
  children: ComponentChildren;
}

export function TrainingCard({
  id,
  title,
  about,
  training,
  request,
  unavailable = '',
  races,
  fields,
  children,
}: CardProps): VNode {
  const { running, settings, status, pupil, earlier } = training;
  const start = () => {
    if (document.querySelector(`#${id} [aria-invalid=true]`))
      throw new Error('Mend the field that is marked in red first.');
    return training.start();
  };
  return (
    <section id={id} class="card">
      <h2>{title}</h2>
      <p class="quiet">{about}</p>
      {unavailable && <p class="reason">{unavailable}</p>}
      <Fields
        request={request}
        values={settings.value}
        change={(values) => (settings.value = values)}
        disabled={running.value || unavailable !== ''}
      >
        {fields}
      </Fields>
      <div class="buttons latest">
        <Button
          class={running.value ? '' : 'primary'}
          disabled={unavailable !== ''}
          action={() => (running.value ? training.stop() : start())}
        >
          {running.value ? 'Stop' : 'Start'}
        </Button>
        {pupil.value && !running.value && <Uses pupil={pupil.value} races={races} />}
      </div>
      <p class="quiet" role="status">
        {status}
      </p>
      {children}
      {earlier.value.length > 0 && <h3>Bots from earlier runs</h3>}
      {earlier.value.map((each) => (
        <div class="buttons earlier">
          <p class="quiet">{each.about}</p>
          <Uses pupil={each} races={races} />
        </div>
      ))}
    </section>
  );
}
