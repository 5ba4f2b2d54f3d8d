import type { Tools } from '../analysis/tools';
import { playFrom } from '../play';
import { withEngine } from '../shared/engine/engine';
import { rate, tryMove } from '../shared/engine/rater';
import { YOU } from '../shared/library/library';
import { nameOf } from '../shared/library/people';
import { addressOf } from '../shared/router';
import { Button } from '../shared/ui/buttons';
import { Options } from './options';
import { Origin } from './origin';
import type { Session } from './session';
import { Video } from './videos';

const PositionButtons: Tools['PositionButtons'] = ({ position, move }) => (
  <>
    {position.rules === 'nes' && <Button action={() => playFrom(position)}>Play from here</Button>}
    <a class="button" href={addressOf('editor', move ? { ...position, played: move.cells } : position)}>
      Edit
    </a>
  </>
);

export function toolsFor(session: Session): Tools {
  const isOwn = (game: number) => session.personOf(game) === YOU;
  const paths = new Map<number, ReturnType<Tools['pathsOf']>>();
  return {
    rate,
    tryMove,
    pathsOf(game) {
      const record = session.judged.games[game]?.record;
      const found =
        paths.get(game) ??
        (record?.length ? withEngine((engine) => engine.call('paths', {}, record)) : Promise.resolve([]));
      paths.set(game, found);
      return found;
    },
    nameOf: (game) => nameOf(session.personOf(game)),
    isOwn,
    hasDrills: (game) => isOwn(game) && session.isKept(game),
    Origin: ({ games }) => <Origin session={session} games={games} />,
    Video: (props) => <Video session={session} {...props} />,
    PositionButtons,
    Options: () => <Options session={session} />,
  };
}
