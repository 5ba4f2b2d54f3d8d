import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { attempt, showError } from '../shared/notice';
import { route } from '../shared/router';
import { Button } from '../shared/ui/buttons';
import { Thinking } from '../shared/ui/thinking';
import { percent, whole } from '../shared/words';
import {
  act,
  botName,
  hint,
  hintText,
  newGame,
  pressStart,
  restart,
  review,
  type StartMeans,
  startMeans,
  step,
  undo,
} from './actions';
import { bindingsOf, KEYBOARD, nameOf } from './bindings';
import { BindingsDialog } from './bindings_dialog';
import { GameForm } from './form';
import type { Game } from './game';
import { binding, takeInput } from './input';
import { Seat } from './seat';
import { aside, begun, followAddress, game as gameOnShow, inTurn, paused, show } from './stage';
import { Tools } from './tools';
import { TouchPad } from './touch_pad';

const THOUGHT_MILLISECONDS = 120;

function standingOf(game: Game): string {
  const [person, bot] = [game.person.value, game.bot.value];
  const lead = (person?.score ?? 0) - (bot?.score ?? 0);
  const [by, name] = [whole(Math.abs(lead)), botName(game)];
  if (lead === 0) return game.isDecided.value ? 'A draw.' : 'Tied.';
  if (game.isDecided.value) return lead > 0 ? `You win${person?.ended ? ` by ${by}` : ''}!` : `${name} wins.`;
  if (bot?.ended) return `Pass ${whole(bot.score)} to win: ${by} to go.`;
  return lead > 0 ? `You lead by ${by}.` : `${name} leads by ${by}.`;
}

function RaceBar({ game }: { game: Game }): VNode {
  const chance = game.winChance.value;
  return (
    <div id="race-bar" class={game.isDecided.value ? 'decided' : ''}>
      <p id="standing" role="status">
        {standingOf(game)}
      </p>
      {chance !== null && (
        <>
          <p id="win-chance" class="quiet" title="An estimate, from both boards and both players' strength">
            Your chance: <b>{percent(chance)}</b>
          </p>
          <div class="tug" aria-hidden="true">
            <i style={{ width: percent(chance) }} />
          </div>
        </>
      )}
    </div>
  );
}

function Controls({ game }: { game: Game }): VNode {
  const { mode, practice } = game.settings.value;
  const means = startMeans(game);
  const labels = {
    again: 'Again',
    pause: 'Pause',
    skip: 'Skip ahead',
    run: game.personPlays.value && !begun.value ? 'Start' : 'Resume',
  };
  // Leaving a field can bring another game between the press and the click, which still means what the button said.
  const pressedAs = useRef<StartMeans>();
  const press = () => {
    const meant = pressedAs.current;
    pressedAs.current = undefined;
    return pressStart(meant);
  };
  return (
    <div class="buttons">
      <Button
        id="pause"
        class="primary"
        onPointerDown={() => (pressedAs.current = means)}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && (pressedAs.current = undefined)}
        action={press}
      >
        {labels[means]}
      </Button>
      {practice && (
        <Button title="U" disabled={!game.personHasMoved.value} action={() => act(undo)}>
          Undo
        </Button>
      )}
      <Button class="step" title="Full stop" action={() => act(step)}>
        Step
      </Button>
      {mode !== 'watch' && (
        <Button title="H" action={() => act(hint)}>
          Hint
        </Button>
      )}
      {mode !== 'watch' && (
        <Button
          class={game.isOver.value ? 'inviting' : ''}
          title="Grade the moves so far"
          disabled={!game.personHasMoved.value}
          action={() => review(game)}
        >
          Review
        </Button>
      )}
      <Button title="R" action={() => act(restart)}>
        Restart
      </Button>
      <Button title="N" action={() => act(newGame)}>
        New game
      </Button>
    </div>
  );
}

function Status({ game }: { game: Game }): VNode {
  const isHinted = game.hint.value !== undefined && game.hint.value.dealt === game.person.value?.dealt;
  const [latest] = aside.value;
  const offersBack = latest && !(begun.value && game.person.value);
  return (
    <div id="play-status" class="quiet">
      <div role="status">{isHinted ? hintText : game.verdict.value}</div>
      {offersBack && !isHinted && (
        <Button id="go-back" action={() => act(() => show(latest))}>
          Back to your {latest.bot.peek() ? 'race' : 'game'}
        </Button>
      )}
    </div>
  );
}

function Stage({ game }: { game: Game }): VNode {
  const { mode, practice } = game.settings.value;
  const waits = game.personPlays.value && !begun.value;
  const [startKey] = bindingsOf(KEYBOARD).start.map(nameOf);
  const invitation = startKey ? `Tap or press ${startKey}` : 'Tap to start';
  return (
    <div id="stage" tabIndex={-1}>
      {mode === 'race' && <RaceBar game={game} />}
      <div id="seats">
        <Seat
          id="person"
          title={practice ? 'Practice' : 'You'}
          frames={game.person}
          hint={game.hint.value}
          banner={!paused.value ? '' : waits ? invitation : 'Paused'}
          onClick={() => paused.value && game.personPlays.value && attempt(() => pressStart('run'))}
        />
        <Seat id="bot" title={botName(game)} frames={game.bot} banner={paused.value && !waits ? 'Paused' : ''} />
      </div>
      {mode !== 'watch' && <TouchPad />}
      <Controls game={game} />
      <Status game={game} />
    </div>
  );
}

/** A quick bot has more thoughts than anyone can read. */
function Thoughts({ game }: { game: Game }): VNode {
  const thought = useSignal(game.thought.peek());
  useLayoutEffect(() => {
    const look = () => (thought.value = game.thought.peek());
    const timer = setInterval(look, THOUGHT_MILLISECONDS);
    look();
    return () => clearInterval(timer);
  }, [game]);
  return (
    <section id="thinking" class="card thinking">
      <h2>See it think</h2>
      <div>{thought.value && <Thinking thought={thought.value} />}</div>
    </section>
  );
}

/** Play, Race and Watch. */
export function PlayScreen(): VNode | null {
  const game = gameOnShow.value;
  useLayoutEffect(takeInput, []);
  useLayoutEffect(() => void inTurn(followAddress).catch(showError), [route.value.address]);
  if (!game) return null;
  const { mode, practice } = game.settings.value;
  return (
    <div id="play" data-mode={mode} data-practice={practice}>
      <h1 class="unseen">{mode === 'watch' ? 'Watch a bot' : mode === 'race' ? 'Race' : 'Play'}</h1>
      <Stage game={game} />
      {mode === 'watch' ? <Thoughts game={game} /> : <Tools game={game} />}
      <GameForm game={game} />
      {binding.value && <BindingsDialog />}
    </div>
  );
}
