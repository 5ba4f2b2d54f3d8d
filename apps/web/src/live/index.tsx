import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import { reviewFiles } from '../review';
import { openKept } from '../review/stored';
import { saveFile } from '../shared/files';
import { addressOf, go, route } from '../shared/router';
import type { Choices } from '../shared/settings';
import { Button } from '../shared/ui/buttons';
import { Field, Fields } from '../shared/ui/fields';
import { Warnings } from '../shared/ui/parts';
import { PersonChooser } from '../shared/ui/person';
import { whyNoCapture } from './capture';
import { type LiveGame, liveGames, peopleFor, seats } from './games';
import { Scoreboard } from './scoreboard';
import { StreamerView } from './streamer';
import { devices, fields, listDevices, players, start, status, stop, stream, warnings } from './watching';

const BACKGROUNDS: Choices = [
  ['green', 'Green'],
  ['magenta', 'Magenta'],
  ['black', 'Black'],
];

const streaming = signal<Record<string, string>>({ background: 'green' });

const Picture = (): VNode => (
  <div id="live-picture">
    <video autoplay muted playsInline srcObject={stream.value} aria-label="The live picture" />
    {fields.value.map((place) => {
      const [left, top, width, height] = place.map((share) => `${(100 * share).toFixed(1)}%`);
      return <i style={{ left, top, width, height }} />;
    })}
  </div>
);

function SourceCard(): VNode {
  const reason = whyNoCapture();
  const device = stream.value?.getVideoTracks()[0]?.getSettings().deviceId ?? '';
  useLayoutEffect(() => {
    if (reason) return undefined;
    const list = () => void listDevices();
    navigator.mediaDevices.addEventListener('devicechange', list);
    return () => navigator.mediaDevices.removeEventListener('devicechange', list);
  }, []);
  return (
    <section class="card">
      <h1>Be graded as you play</h1>
      <p class="quiet">
        Each move gets its grade once the piece has locked, and each game goes into your library. With two fields in the
        picture you get the match. The picture never leaves this computer.
      </p>
      {reason && (
        <p id="no-live" class="reason">
          {reason}
        </p>
      )}
      <div class="buttons">
        <Button class="primary" disabled={reason !== ''} action={() => start({ camera: '' })}>
          Capture card or camera
        </Button>
        <Button disabled={reason !== ''} action={() => start('window')}>
          Share a window
        </Button>
        {stream.value && <Button action={stop}>Stop</Button>}
      </div>
      {devices.value.length > 1 && (
        <Fields values={{ camera: device }} change={({ camera = '' }) => start({ camera })}>
          <Field
            name="camera"
            label="Device"
            empty="Choose one"
            choices={devices.value.map(({ deviceId, label }) => [deviceId, label])}
            wide
          />
        </Fields>
      )}
      {stream.value && <Picture />}
      <p id="live-status" class="quiet" role="status">
        {status}
      </p>
      <Warnings texts={warnings.value} />
    </section>
  );
}

function GameItem({ game }: { game: LiveGame }): VNode {
  const { title, file, record, people, state } = game;
  const save = () => {
    saveFile(file.name, record);
    if (state.value === 'not stored: save it') state.value = 'saved';
  };
  return (
    <li>
      <p>
        {title} <span class="quiet">{state}</span>
      </p>
      <Button action={() => (game.id ? openKept(game.id) : reviewFiles([file], { people }))}>Review</Button>
      <Button action={save}>Save</Button>
    </li>
  );
}

const Seats = ({ count }: { count: number }): VNode => (
  <section class="card">
    <h3>Who plays? Which field is yours?</h3>
    <div class="owners">
      {peopleFor(count).map((person, index) => (
        <div class="quiet">
          Field {index + 1}{' '}
          <PersonChooser
            label={`Field ${index + 1}`}
            person={person}
            choose={(chosen) => seats.set(String(index + 1), chosen)}
          />
        </div>
      ))}
    </div>
  </section>
);

export function Live(): VNode {
  const { background } = route.value.fields;
  const count = players.value.length;
  if (background !== undefined) return <StreamerView background={background} />;
  return (
    <div id="live" class={count === 2 ? 'page two' : 'page'}>
      <div class="live-grades">
        <Scoreboard />
      </div>
      <div class="live-source">
        <SourceCard />
        {count > 1 && <Seats count={count} />}
      </div>
      <div class="live-rest">
        <section class="card streaming">
          <Fields values={streaming.value} change={(values) => (streaming.value = values)}>
            <Field name="background" label="Background for a stream" choices={BACKGROUNDS} wide />
          </Fields>
          <Button action={() => go(addressOf('live', streaming.value))}>Streamer view</Button>
        </section>
        {liveGames.value.length > 0 && (
          <section id="live-games" class="card">
            <h3>Games so far</h3>
            <ol>
              {liveGames.value.map((game) => (
                <GameItem key={game} game={game} />
              ))}
            </ol>
          </section>
        )}
      </div>
    </div>
  );
}
