import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';

import { showError } from '../shared/notice';
import { fetchOwn } from '../shared/site_files';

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

export const Home = (): VNode => (
  <div class="page">
    <h1>A coach for NES Tetris</h1>
    <p>
      <a href="#review">Review my game</a>, or <a href="?mode=play">play</a>.
    </p>
    <Licences />
  </div>
);
