import { fillChoices } from './choices';
import { addCoachTabs, setUpCoach } from './coach';
import { compileEngine } from './engine';
import { byId } from './dom';
import { addLiveTab, LiveTab } from './live';
import { showError } from './notice';
import { PlayTab } from './play';
import { Roster, type Site } from './roster';
import { fetchOwn } from './site_files';
import { onTab, startTabs } from './tabs';
import { addTrainingForms, setUpTraining } from './train';

async function start(): Promise<void> {
  compileEngine().catch(showError);
  const site = (await (await fetchOwn('site.json')).json()) as Site;
  const roster = new Roster(site);
  addLiveTab();
  addCoachTabs();
  addTrainingForms();
  fillChoices();
  const coach = setUpCoach(site, roster, (position, onFirstMove) => play.playFrom(position, onFirstMove));
  const play: PlayTab = new PlayTab(roster, coach.review);
  new LiveTab(roster.get(site.players[0]?.name ?? ''), coach);
  onTab('play', (visible) => {
    play.setVisible(visible);
  });
  setUpTraining(site, roster, play);
  startTabs();
}

const licences = byId('licences', HTMLDetailsElement);
const showLicences = async () => {
  licences.lastElementChild?.replaceChildren(await (await fetchOwn('licences.txt')).text());
};
licences.addEventListener('toggle', () => void showLicences().catch(showError));

// A file that misses its drop zone would replace the page.
for (const type of ['dragover', 'drop']) {
  addEventListener(type, (event) => {
    event.preventDefault();
  });
}

start().catch(showError);
