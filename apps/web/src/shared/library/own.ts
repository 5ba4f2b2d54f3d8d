// What the user's own games say of them.
import { computed } from '@preact/signals';

import type { Settings } from '../engine/protocol';
import { ownEntries } from './library';

const RECENT_GAMES = 10;

const recent = computed(() =>
  ownEntries.value.filter(({ figures }) => figures.limits.rules === 'nes').slice(-RECENT_GAMES),
);

/** The mean of the latest games' strengths, by their pieces. */
export const ownStrength = computed((): number | null => {
  const games = recent.value.map(({ figures }) => figures).filter(({ strength }) => typeof strength === 'number');
  const pieces = games.reduce((sum, game) => sum + game.pieces, 0);
  return pieces > 0 ? games.reduce((sum, game) => sum + ((game.strength ?? 0) * game.pieces) / pieces, 0) : null;
});

/** `taps` and `region`, from the latest game that showed them. */
export const ownHands = computed((): Settings | undefined => {
  const { flags } = recent.value.filter(({ figures }) => !figures.limits.guess).at(-1)?.figures.limits ?? {};
  return flags && { taps: flags.taps ?? '', region: flags.region ?? 'ntsc' };
});

/** One for each drill of the latest games. */
export const ownHabits = computed(() => recent.value.flatMap(({ drills }) => drills.map(({ habit }) => habit)));
