import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';

import { showError } from '../shared/notice';
import { fetchOwn } from '../shared/site_files';
import { Icon, type IconName } from '../shared/ui/icons';
import { Glimpse } from './glimpse';

function Licences(): VNode {
  const text = useSignal('');
  const load = async () => (text.value = await (await fetchOwn('licences.txt')).text());
  return (
    <details id="licences" onToggle={() => void load().catch(showError)}>
      <summary>Licences</summary>
      <pre>{text}</pre>
    </details>
  );
}

const WAYS: [address: string, icon: IconName, name: string, about: string][] = [
  ['#review?new', 'upload', 'Review my game', 'Drop a video anywhere on this page.'],
  ['?mode=play', 'pad', 'Play', 'Right here, alone or in a race.'],
  ['#review?example=game', 'graph', 'See an example', 'A game by a simulated person, reviewed.'],
];

const MORE: [address: string, name: string, about: string][] = [
  ['#live', 'Live', 'Get a grade for each move while you play or stream.'],
  ['#puzzles', 'Practise', 'Puzzles at your level, and drills from your own mistakes.'],
  ['#library', 'Library', 'Follow your strength over time, or study a rival.'],
  ['#editor', 'Editor', 'Draw or paste any board, and see the best move.'],
  ['?mode=watch', 'Bots', 'Watch a bot think, load one, or train your own.'],
];

export const Home = (): VNode => (
  <div class="page home">
    <section class="hero">
      <div>
        <h1>
          Your coach for <span>NES Tetris</span>
        </h1>
        <p class="pitch">
          Show Longbar a video of your game. It grades every move for your own hands, and tells you why you lost and
          what to practise.
        </p>
        <div class="ways-in">
          {WAYS.map(([address, icon, name, about]) => (
            <a href={address}>
              <Icon name={icon} />
              <b>{name}</b>
              <span>{about}</span>
            </a>
          ))}
        </div>
        <p class="quiet">Free, with no account. Your videos never leave this computer.</p>
      </div>
      <Glimpse />
    </section>
    <section class="more" aria-label="More">
      {MORE.map(([address, name, about]) => (
        <a class="card" href={address}>
          <b>{name}</b>
          <span class="quiet">{about}</span>
        </a>
      ))}
    </section>
    <Licences />
  </div>
);
