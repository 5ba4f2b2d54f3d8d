import { race, watch } from '../play';
import { addPlayer } from '../shared/roster';
import { site } from '../shared/site_files';
import { byId } from '../unported/dom';
import { addTab, onTab } from '../unported/tabs';
import { Evolution } from './evolution';
import { Imitation } from './imitation';
import { Teaching } from './teaching';
import markup from './train.html';
import type { Stage } from './training';

/** The Train tab: evolution in the page, and networks on the local server. */
export function setUpTraining(): void {
  addTab(markup);
  const section = byId('train', HTMLElement);
  const stage: Stage = {
    watch: ({ fileName, bytes, game }) => watch(addPlayer(fileName, bytes), game),
    race: ({ fileName, bytes, game }) => race(addPlayer(fileName, bytes), { ...game, rules: 'nes' }),
  };
  new Evolution(stage);
  const onServer = [new Imitation(site, stage, section), new Teaching(site, stage)];
  const findRuns = () => {
    if (!section.hidden) for (const training of onServer) training.findRun();
  };
  onTab('train', findRuns);
  addEventListener('focus', findRuns);
}
