// Whose games these are.
import type { VNode } from 'preact';

import { YOU } from '../shared/library/library';
import { Button } from '../shared/ui/buttons';
import { PersonChooser } from '../shared/ui/person';
import type { Session } from './session';

const fieldName = (player: number, fields: number) =>
  fields === 2 ? (player === 1 ? 'Left' : 'Right') : `Field ${player}`;

export function Origin({ session, games }: { session: Session; games: number[] }): VNode {
  if (session.isExample) {
    const [other, words] = games.length > 1 ? ['game', 'one game'] : ['match', 'a match'];
    return (
      <p class="quiet example">
        Played by a simulated person, not a real one. <a href={`#review?example=${other}`}>See {words}</a>
      </p>
    );
  }
  const all = session.viewing.value.review.games.map(({ file, player }, index) => ({ file, player, index }));
  const ofFile = all.filter(({ file }) => file === all[games[0] ?? 0]?.file);
  const players = [...new Set(ofFile.map(({ player }) => player))].sort((one, other) => one - other);
  const fields = Math.max(players.length, ...players);
  // Within a file, a field keeps its person from game to game, until one game is given to another.
  const give = (game: number, person: string) => {
    const alike = ofFile.filter(
      ({ player, index }) => player === all[game]?.player && session.personOf(index) === session.personOf(game),
    );
    return session.name(new Map(alike.map(({ index }) => [index, person])));
  };
  const claim = (own?: number) => {
    const named = ofFile.map(
      ({ file, player, index }) => [index, player === own ? YOU : `${fieldName(player, fields)} in ${file}`] as const,
    );
    return session.name(new Map(named));
  };
  if (players.length > 1 && ofFile.every(({ index }) => !session.personOf(index))) {
    return (
      <div class="question" role="group" aria-label="Which field is yours?">
        <b>Which field is yours?</b>
        {players.map((player) => (
          <Button action={() => claim(player)}>{fieldName(player, fields)}</Button>
        ))}
        <Button action={claim}>{players.length > 2 ? 'None' : 'Neither'}</Button>
      </div>
    );
  }
  return (
    <div class="owners">
      {games.map((game) => {
        const label = games.length > 1 ? fieldName(all[game]?.player ?? 1, fields) : 'Played by';
        return (
          <div class="quiet">
            {label}{' '}
            <PersonChooser label={label} person={session.personOf(game)} choose={(person) => give(game, person)} />
          </div>
        );
      })}
    </div>
  );
}
