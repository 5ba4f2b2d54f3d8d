// The card beside a person's field: what their hands are doing.
import type { VNode } from 'preact';

import type { Frame, HandReadings } from '../shared/engine/practice_protocol';
import { attempt } from '../shared/notice';
import { Button } from '../shared/ui/buttons';
import { Figure } from '../shared/ui/parts';
import { counted, whole } from '../shared/words';
import { act, pausePerson } from './actions';
import { CONTROLS, isBound } from './bindings';
import type { Game } from './game';
import { binding, connectedPads } from './input';
import { type Preference, prefers, toggle } from './preferences';
import { wakeSound } from './sounds';

const hzText = (hz: number | null) => (hz === null ? '–' : `${hz.toFixed(1)} Hz`);

function Inputs({ buttons }: { buttons: number }): VNode {
  const lit = (control: keyof typeof CONTROLS) => (buttons & CONTROLS[control].bit ? 'lit' : '');
  return (
    <svg class="inputs" viewBox="0 0 108 50" role="img" aria-label="The buttons that are down">
      <path d="M18 4h14v28H18z" class="unused" />
      <rect class={lit('left')} x="4" y="18" width="14" height="14" rx="2" />
      <rect class={lit('right')} x="32" y="18" width="14" height="14" rx="2" />
      <rect class={lit('down')} x="18" y="32" width="14" height="14" rx="2" />
      <circle class={lit('b')} cx="68" cy="30" r="10" />
      <circle class={lit('a')} cx="94" cy="30" r="10" />
      <text x="68" y="13">
        B
      </text>
      <text x="94" y="13">
        A
      </text>
    </svg>
  );
}

const TapMeter = ({ buttons, hz, taps, meanHz, bestHz, allTaps }: HandReadings): VNode => (
  <div class="tap-meter">
    <dl>
      <Figure name="Tap speed" help="Taps a second, on the last piece that you tapped">
        {hzText(hz)}
      </Figure>
    </dl>
    <Inputs buttons={buttons} />
    <dl class="row">
      <Figure name="Taps" help={`On that piece. In the whole game: ${whole(allTaps)}`}>
        {taps}
      </Figure>
      <Figure name="Average">{hzText(meanHz)}</Figure>
      <Figure name="Best">{hzText(bestHz)}</Figure>
    </dl>
  </div>
);

function Charge({ now, enough, full, pieces, kept, streak, loss }: HandReadings['charge']): VNode {
  return (
    <div class="charge">
      <h3 id="charge-name">DAS charge</h3>
      <div
        class={now >= enough ? 'cells enough' : 'cells'}
        role="meter"
        aria-labelledby="charge-name"
        aria-valuenow={now}
        aria-valuemin={0}
        aria-valuemax={full}
      >
        {Array.from({ length: full }, (_, cell) => (
          <i class={cell < now ? 'lit' : ''} />
        ))}
      </div>
      {prefers('charge-trainer') && (
        <div id="charge-trainer">
          <p>
            {pieces === 0
              ? 'Hold Left or Right to charge.'
              : `Kept on ${whole(kept)} of ${counted(pieces, 'piece')}, ${whole(streak)} in a row.`}
          </p>
          {loss && (
            <p class={streak === 0 ? 'reason' : 'reason past'}>
              {loss.text} <span class="quiet">{loss.advice}</span>
            </p>
          )}
        </div>
      )}
    </div>
  );
}

function PieceCounts({ counts }: Pick<Frame, 'counts'>): VNode {
  const most = Math.max(...Object.values(counts), 5);
  return (
    <div>
      <h3>Pieces</h3>
      <dl class="piece-counts">
        {Object.entries(counts).map(([piece, count]) => (
          <div style={{ '--share': count / most }}>
            <dt>{piece}</dt>
            <dd>{count}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Readings({ game }: { game: Game }): VNode | null {
  const { hands, counts = {} } = game.person.value ?? {};
  return hands ? (
    <>
      <TapMeter {...hands} />
      <Charge {...hands.charge} />
      <PieceCounts counts={counts} />
    </>
  ) : null;
}

function Switch({ name, label }: { name: Preference; label: string }): VNode {
  const flip = () => {
    if (name === 'sound') wakeSound();
    return Promise.all([toggle(name), act(() => undefined)]);
  };
  return (
    <label class="switch">
      <span>{label}</span>
      <input type="checkbox" checked={prefers(name)} onChange={() => attempt(flip)} />
    </label>
  );
}

export function Tools({ game }: { game: Game }): VNode {
  const isUnknown = connectedPads.value.some(({ id, isStandard }) => !isStandard && !isBound(id));
  const openBindings = () => {
    pausePerson();
    binding.value = true;
  };
  return (
    <section id="tools" class="card" aria-label="Your hands">
      <Readings game={game} />
      <div class="switches">
        <Switch name="charge-trainer" label="Tell me when I lose the charge" />
        <Switch name="sound" label="Sound" />
      </div>
      {isUnknown && <p class="reason">The browser does not know your pad. If a button does nothing, set it here.</p>}
      <Button id="open-bindings" action={openBindings}>
        Keys and pads
      </Button>
    </section>
  );
}
