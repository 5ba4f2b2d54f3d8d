// What the page calls each of the engine's settings, and the choices that it offers. Forms and errors both use them.

export type Choices = [value: string, label: string][];

export interface SettingWords {
  label: string;
  /** What it means to leave it empty. */
  empty?: string;
  help?: string;
  choices?: Choices;
}

const PIECES: Choices = ['T', 'J', 'Z', 'O', 'S', 'L', 'I'].map((piece) => [piece, piece]);
const TAP_RATES = Array.from({ length: 30 }, (_, index) => String(30 - index));

export const SETTINGS: Record<string, SettingWords | undefined> = {
  player: { label: 'Bot' },
  rules: {
    label: 'Rules',
    choices: [
      ['nes', 'NES'],
      ['free', 'No gravity'],
      ['research', 'No gravity, no next piece'],
    ],
  },
  level: { label: 'Level', empty: 'usual' },
  region: {
    label: 'Console',
    empty: 'Usual',
    choices: [
      ['ntsc', 'NTSC (America, Japan)'],
      ['pal', 'PAL (Europe)'],
    ],
  },
  taps: {
    label: 'Hands',
    help: 'How fast a piece can be moved. 12 Hz is 12 taps a second.',
    choices: [
      ...TAP_RATES.map((rate): [string, string] => [rate, `${rate} Hz`]),
      ['das', 'DAS (hold)'],
      ['das-only', 'DAS, with the taps that tournaments allow'],
    ],
  },
  reaction: {
    label: 'Reaction, in frames',
    empty: '0',
    help: 'How long it takes to notice the next piece. 60 is a second.',
  },
  misdrops: { label: 'Share of misdrops', empty: 'none', help: '0.02 means that 2 pieces in 100 slip.' },
  goal: { label: 'Score to reach', empty: 'none', help: 'Play for the best chance of this score.' },
  'quick-tap': { label: 'Quick taps', help: 'With DAS, one extra tap after holding.' },
  'plain-moves': { label: 'Simple moves only', help: 'At most one tuck or spin for a piece.' },
  'no-preview': { label: 'Hide the next piece' },
  'max-lines': { label: 'Line cap', empty: 'usual', help: 'The game ends at this many lines. 0 means never.' },
  height: { label: 'Rows', empty: '20' },
  killscreen: { label: 'Double speed from level', empty: 'never' },
  seed: { label: 'Seed', empty: 'any', help: 'The same number gives the same result.' },
  'gym-seed': { label: 'TetrisGYM seed', empty: 'none' },
  opponent: { label: 'Opponent', empty: 'A bot' },
  start: {
    label: 'Start with',
    empty: 'An empty board',
    choices: [
      ['dig', 'A dig'],
      ['drought', 'A drought'],
      ['transition', 'The transition'],
      ['level-29', 'Level 29'],
      ['tall-left', 'A tall left side'],
    ],
  },
  pieces: { label: 'Pieces', empty: 'any, or such as TJZI' },
  practice: { label: 'Practice: undo and slow motion', help: 'Such a game does not count towards your strength.' },
  board: { label: 'Board', empty: 'empty' },
  piece: { label: 'Piece', choices: PIECES },
  next: { label: 'Next piece', empty: 'Unknown', choices: PIECES },
  played: { label: 'The move played' },
  lines: { label: 'Lines', empty: '0' },
  score: { label: 'Score', empty: '0' },
  charge: { label: 'DAS charge', empty: 'full' },
  tucks: { label: 'Frames for a tuck', empty: 'any', help: 'Advise only tucks and spins that leave this much time.' },
  delay: { label: 'Frames to the first tap', empty: '0' },
  field: { label: 'Whose game' },
  steps: { label: 'Training steps', empty: 'usual' },
  games: { label: 'Test games' },
  population: { label: 'Bots in a generation', empty: 'usual' },
  generations: { label: 'Generations' },
  method: { label: 'Method' },
  features: { label: 'What the bots look at' },
};
