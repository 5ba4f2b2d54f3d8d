import type { VNode } from 'preact';

import type { Settings } from '../shared/engine/protocol';
import { ownStrength } from '../shared/library/own';
import { aboutPlayer, loadPlayer, playerChoices } from '../shared/roster';
import type { Choices, SettingWords } from '../shared/settings';
import { Button, FileButton } from '../shared/ui/buttons';
import { Field, Fields } from '../shared/ui/fields';
import { counted, shortScore, whole } from '../shared/words';
import { act, opponentOf, pausePerson } from './actions';
import { bindingsOf, type Control, KEYBOARD, nameOf } from './bindings';
import type { Game } from './game';
import { raceResults } from './preferences';
import { applies, MODES, POSITION, speedsFor, without } from './settings';
import { aside, change, inTurn, opponents, show } from './stage';

const SELDOM_USED = [
  ...POSITION,
  'gym-seed',
  'max-lines',
  'killscreen',
  'region',
  'misdrops',
  'goal',
  'no-preview',
  'quick-tap',
  'plain-moves',
];

function titleOf(game: Game): string {
  const { score = 0, lines = 0, ended } = game.person.peek() ?? {};
  const kind = game.bot.peek() ? 'Race' : 'Game';
  return `${kind}: ${counted(score, 'point')}, ${counted(lines, 'line')}${ended ? '' : ', unfinished'}`;
}

function AboutOpponent({ game }: { game: Game }): VNode | null {
  const opponent = opponentOf(game);
  if (!opponent) return null;
  const { id, strength, taps, misdrops } = opponent;
  const [won, lost] = raceResults.get(id) ?? [0, 0];
  return (
    <p class="quiet wide">
      A simulated person who {taps === 'das' ? 'uses DAS' : `taps at ${taps} Hz`}, slips on about 1 piece in{' '}
      {whole(Math.round(0.1 / misdrops) * 10)}, and averages {shortScore(strength)} from level 18.
      {won + lost > 0 && ` You have won ${won} and lost ${lost}.`}
      {ownStrength.value === null && ' Review a game of yours to be matched by strength.'}
    </p>
  );
}

function opponentChoices(): Choices {
  const { all, nearest } = opponents.value;
  return all.map(({ id, name }) => [id, id === nearest && ownStrength.value !== null ? `${name} (your match)` : name]);
}

function KeyHelp({ settings }: { settings: Settings }): VNode {
  const first = (...controls: Control[]) =>
    controls.flatMap((control) => bindingsOf(KEYBOARD)[control].slice(0, 1).map(nameOf));
  const own = { move: first('left', 'right'), drop: first('down'), turn: first('b', 'a'), hint: ['H'] };
  const all = {
    ...(settings.mode !== 'watch' && own),
    ...(settings.practice && { undo: ['U'] }),
    pause: ['P'],
    step: ['.'],
    restart: ['R'],
    'new game': ['N'],
  };
  return (
    <p class="quiet keys">
      {Object.entries(all).map(([does, keys]) => (
        <span>
          {keys.map((key) => (
            <kbd>{key}</kbd>
          ))}
          {does}
        </span>
      ))}
    </p>
  );
}

/** Only the settings that play a part in the game are on show. */
export function GameForm({ game }: { game: Game }): VNode {
  const settings = game.settings.value;
  const isOwn = settings.mode === 'play';
  const set = (values: Settings) => inTurn(() => change(values));
  const field = (name: string, words: Partial<SettingWords> & { wide?: boolean } = {}) =>
    applies(name, settings) && <Field key={name} name={name} {...words} />;
  const bot = (
    <>
      {field('player', { label: isOwn ? 'Hints come from' : 'Bot', choices: playerChoices.value, wide: true })}
      {settings.player && !isOwn && <p class="quiet wide">{aboutPlayer(settings.player)}</p>}
      {field('taps', { label: isOwn ? 'Hands for hints' : "Bot's hands", empty: 'Fastest' })}
      {field('reaction', { label: 'Reaction' })}
    </>
  );
  return (
    <section id="game" class="card" aria-label="The game" onFocusIn={pausePerson}>
      <Fields
        request="play"
        values={{ speed: '1', ...settings }}
        change={(values) => set(values.speed === '1' ? without(values, ['speed']) : values)}
      >
        <Field name="mode" label="Who plays" choices={MODES} wide />
        {field('opponent', { choices: opponentChoices(), wide: true })}
        <AboutOpponent game={game} />
        {!isOwn && bot}
        {field('start', { wide: true })}
        {field('level', { empty: (settings.rules ?? 'nes') === 'nes' ? '18' : '0' })}
        {field('seed', { help: 'The same number gives the same pieces.' })}
        {field('practice')}
        {field('speed', { label: 'Speed', choices: speedsFor(settings), wide: isOwn })}
        {settings.mode === 'watch' && field('rules')}
        {field('height')}
        <details id="more-settings" class="wide" open={SELDOM_USED.some((name) => name in settings) || undefined}>
          <summary>Position and more</summary>
          <div class="fields">
            {field('region', { wide: true })}
            {field('gym-seed')}
            {field('max-lines')}
            {field('killscreen', { wide: true })}
            {field('no-preview')}
            {field('board', { wide: true })}
            {field('piece', { label: 'First piece', empty: 'Any' })}
            {field('next', { label: 'Second piece', empty: 'Any' })}
            {field('pieces', { label: 'Pieces after those', wide: true })}
            {field('lines', { label: 'Lines so far' })}
            {field('score', { label: 'Score so far' })}
            {POSITION.some((name) => name in settings) && (
              <Button class="wide" action={() => act(() => change(without(settings, POSITION)))}>
                Clear the position
              </Button>
            )}
            {isOwn && bot}
            {field('misdrops', { label: "Bot's misdrops" })}
            {field('goal', { label: "Bot's goal" })}
            {field('quick-tap')}
            {field('plain-moves')}
          </div>
        </details>
      </Fields>
      {!isOwn && applies('player', settings) && (
        <FileButton take={async ([file]) => set({ ...settings, player: await loadPlayer(file) })}>
          Load a bot of your own
        </FileButton>
      )}
      <KeyHelp settings={settings} />
      {aside.value.length > 0 && <h3>Your earlier games</h3>}
      <ol id="earlier-list">
        {aside.value.map((earlier) => (
          <li>
            <Button action={() => act(() => show(earlier))}>{titleOf(earlier)}</Button>
          </li>
        ))}
      </ol>
    </section>
  );
}
