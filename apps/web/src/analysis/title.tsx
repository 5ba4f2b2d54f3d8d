import type { VNode } from 'preact';

import type { Heading } from '../shared/engine/coach_protocol';
import { withoutFlags } from '../shared/engine/failure';
import { titleOf } from '../shared/grades';
import { Button } from '../shared/ui/buttons';
import { Folded, Warnings } from '../shared/ui/parts';
import { accuracyText, clockText, counted } from '../shared/words';
import type { Tools } from './tools';
import type { Viewing } from './viewing';

/** The name that the user gave, or else the engine's. */
export function nameIn({ review }: Viewing, game: number, tools?: Tools): string {
  const field = `Player ${review.games[game]?.player ?? 1}`;
  return (tools ? tools.nameOf(game) : '') || field;
}

/** What is missing from a review, and why. The warnings name only the first of the parts that were not read. */
function Gaps({ of: { warnings, failed, unread } }: { of: Heading }): VNode {
  const seconds = unread.reduce((sum, { from, to }) => sum + to - from, 0);
  return (
    <>
      <Warnings texts={[...failed.map(({ error }) => error), ...warnings].map(withoutFlags)} />
      {unread.length > 0 && (
        <Folded title={`Not read: ${clockText(seconds)} in ${counted(unread.length, 'part')}`}>
          {unread.map(({ file, player, from, to, reason }) => (
            <p class="reason">{`${file}, player ${player}, ${clockText(from)} to ${clockText(to)}: ${reason}`}</p>
          ))}
        </Folded>
      )}
    </>
  );
}

function Chooser({ viewing, tools }: { viewing: Viewing; tools?: Tools }): VNode {
  const { games, matches } = viewing.review;
  const {
    match: openMatch,
    games: [openGame = 0],
  } = viewing.open.value;
  const choose = (index: number) => {
    const match = matches[index];
    if (match) viewing.openMatch(match);
    else viewing.openGame({ game: index - matches.length });
  };
  const namesOf = (pair: number[]) => pair.map((game) => nameIn(viewing, game, tools)).join(' against ');
  const labels = [
    ...matches.map((match, index) => `Match${matches.length > 1 ? ` ${index + 1}` : ''}: ${namesOf(match.games)}`),
    ...games.map(
      (game) => `${titleOf(game, games)} (${counted(game.pieces, 'piece')}, ${accuracyText(game.accuracy)})`,
    ),
  ];
  return (
    <select
      aria-label="Game"
      value={openMatch ? matches.indexOf(openMatch) : matches.length + openGame}
      onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}
    >
      {labels.map((label, index) => (
        <option value={index}>{label}</option>
      ))}
    </select>
  );
}

function BackToMatch({ viewing }: { viewing: Viewing }): VNode | null {
  const {
    games: [game = 0],
    match: open,
  } = viewing.open.value;
  const match = viewing.matchOf(game);
  return match && !open ? <Button action={() => viewing.openMatch(match, viewing.place)}>Both boards</Button> : null;
}

/** The file, which of its games is on show, whose that is, and what could not be read. */
export const Title = ({ viewing, tools }: { viewing: Viewing; tools?: Tools }): VNode => (
  <header class="title">
    <div>
      <h1>{viewing.review.file}</h1>
      {tools && <a href="#review?new">New review</a>}
    </div>
    {viewing.review.games.length > 1 && (
      <div class="which">
        <Chooser viewing={viewing} tools={tools} />
        <BackToMatch viewing={viewing} />
      </div>
    )}
    {tools && <tools.Origin games={viewing.open.value.games} />}
    <Gaps of={viewing.review} />
  </header>
);
