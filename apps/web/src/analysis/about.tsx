// The panel beside the board, which speaks of the whole game.
import type { VNode } from 'preact';

import type { GameReview } from '../shared/engine/results';
import { titleOf } from '../shared/grades';
import { Tabs } from '../shared/ui/buttons';
import { Figure } from '../shared/ui/parts';
import { Breakdown, Habits, Strength } from '../shared/ui/summary';
import { Trend } from '../shared/ui/trend';
import { accuracyText, whole } from '../shared/words';
import { Numbers } from './numbers';
import { Story } from './story';
import { Title } from './title';
import type { Tools } from './tools';
import { PANELS, type Viewing } from './viewing';

interface AboutProps {
  viewing: Viewing;
  index: number;
  game: GameReview;
  tools?: Tools;
}

/** Over all the games in the review that are this player's. */
function PlayersHabits({ viewing, index, tools }: AboutProps): VNode | null {
  const { games, summary } = viewing.review;
  const player = summary.players.find(({ indices }) => indices.includes(index));
  if (!player) return null;
  const theirs = player.indices.flatMap((each) => games[each] ?? []);
  return (
    <>
      {theirs.length > 1 && (
        <>
          <dl class="headline">
            <Figure name="Games">{whole(theirs.length)}</Figure>
            <Strength of={player} />
            <Figure name="Accuracy">{accuracyText(player.accuracy)}</Figure>
          </dl>
          <Trend
            games={theirs}
            titles={theirs.map((game) => titleOf(game, games))}
            pick={(at) => viewing.openGame({ game: player.indices[at] ?? index })}
          />
        </>
      )}
      <Habits of={player} open={(place) => viewing.openGame(place)} drills={tools?.hasDrills(index)} />
      <Breakdown of={player} />
    </>
  );
}

export function About(props: AboutProps): VNode {
  const { viewing, index, game, tools } = props;
  const panel = viewing.panel.value;
  return (
    <section class="card about" aria-label="The game">
      <Title viewing={viewing} tools={tools} />
      <Tabs
        label="About the game"
        names={PANELS.filter((name) => tools ?? name !== 'Options')}
        chosen={panel}
        choose={(name) => (viewing.panel.value = name)}
      />
      {panel === 'Summary' && <Story game={game} viewing={viewing} isOwn={tools?.isOwn(index) ?? false} />}
      {panel === 'Habits' && <PlayersHabits {...props} />}
      {panel === 'Numbers' && <Numbers game={game} judge={viewing.review.judge} />}
      {panel === 'Options' && tools && <tools.Options />}
    </section>
  );
}
