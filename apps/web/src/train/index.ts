import { byId } from '../dom';
import type { PlayTab } from '../play';
import type { Roster, Site } from '../roster';
import { onTab } from '../tabs';
import { Evolution } from './evolution';
import { Imitation } from './imitation';
import { Teaching } from './teaching';
import markup from './train.html';
import type { Stage } from './training';

/** Comes before the menus are filled. */
export function addTrainingForms(): void {
  byId('train', HTMLElement).append(...new DOMParser().parseFromString(markup, 'text/html').body.children);
}

/** The Train tab: evolution in the page, and networks on the local server. */
export function setUpTraining(site: Site, roster: Roster, play: PlayTab): void {
  const section = byId('train', HTMLElement);
  const stage: Stage = {
    watch: ({ fileName, bytes, game }) => play.watch(roster.add(fileName, bytes), game),
    race: ({ fileName, bytes, game }) => play.race(roster.add(fileName, bytes), { ...game, rules: 'nes' }),
  };
  new Evolution(stage);
  const onServer = [new Imitation(site, stage, section), new Teaching(site, stage)];
  const findRuns = () => {
    if (!section.hidden) for (const training of onServer) training.findRun();
  };
  onTab('train', findRuns);
  addEventListener('focus', findRuns);
}
