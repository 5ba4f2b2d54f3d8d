import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

import type { GameReview, Grade } from '../shared/engine/results';
import { gradeOf } from '../shared/grades';
import { Button, IconButton } from '../shared/ui/buttons';
import { useKeys } from '../shared/ui/keys';
import type { Playhead } from './playhead';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** Says whether there is such a move. */
export const goToNextGraded = (playhead: Playhead, games: GameReview[], grades: Grade[]): boolean =>
  playhead.goToNext(({ side, index }) => {
    const move = games[side]?.moves[index];
    return grades.some((grade) => move && grade === gradeOf(move));
  });

interface ControlsProps {
  playhead: Playhead;
  games: GameReview[];
  children?: ComponentChildren;
}

/** The buttons and the keys that step through the moves and replay them. */
export function Controls({ playhead, games, children }: ControlsProps): VNode {
  const playing = playhead.playing.value;
  const by = (steps: number) => () => playhead.goTo(playhead.at.value + steps);
  const toggle = () => (playhead.playing.value ? playhead.pause() : playhead.play());
  const nextMistake = () =>
    goToNextGraded(playhead, games, ['mistake', 'blunder']) || goToNextGraded(playhead, games, ['inaccuracy']);
  useKeys({
    ArrowLeft: by(-1),
    ArrowRight: by(1),
    Home: by(-Infinity),
    End: by(Infinity),
    ' ': toggle,
    m: nextMistake,
  });
  useLayoutEffect(() => () => playhead.pause(), [playhead]);
  return (
    <div class="controls">
      <div class="transport" role="group" aria-label="Replay">
        <IconButton icon="first" label="First move" action={by(-Infinity)} />
        <IconButton icon="back" label="Move before" action={by(-1)} />
        <IconButton icon={playing ? 'pause' : 'play'} label={playing ? 'Pause' : 'Replay'} action={toggle} />
        <IconButton icon="forward" label="Next move" action={by(1)} />
        <IconButton icon="last" label="Last move" action={by(Infinity)} />
        <select
          aria-label="Speed of the replay"
          value={playhead.speed.value}
          onChange={({ currentTarget }) => (playhead.speed.value = Number(currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option value={speed}>{speed}×</option>
          ))}
        </select>
      </div>
      <div class="ways">
        <Button title="M" action={nextMistake}>
          Next mistake
        </Button>
        {children}
      </div>
    </div>
  );
}
