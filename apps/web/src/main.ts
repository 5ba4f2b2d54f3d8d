import { fillChoices } from './choices';
import { EditorTab } from './editor';
import { compileEngine } from './engine';
import { fetchOwn } from './files';
import { showError } from './notice';
import { PlayTab } from './play';
import { ReviewTab } from './review_tab';
import { Roster, type Site } from './roster';
import { setUpTraining } from './train';

async function start(): Promise<void> {
  compileEngine().catch(showError);
  const site = (await (await fetchOwn('site.json')).json()) as Site;
  const roster = new Roster(site);
  fillChoices();
  const editor = new EditorTab(roster);
  const play = new PlayTab(roster, new ReviewTab(site, roster, editor.open).open);
  setUpTraining(site, roster, play);

  const links = [...document.querySelectorAll<HTMLAnchorElement>('nav a')];
  const showTab = () => {
    const shown = links.some(({ hash }) => hash === location.hash) ? location.hash : '#play';
    for (const link of links) {
      link.ariaCurrent = link.hash === shown ? 'page' : null;
      document.querySelector(link.hash)?.toggleAttribute('hidden', link.hash !== shown);
    }
    scrollTo(0, 0);
    play.setVisible(shown === '#play');
    if (shown === '#editor') editor.rate();
  };
  addEventListener('hashchange', showTab);
  showTab();
}

// A file that misses its drop zone would replace the page.
for (const type of ['dragover', 'drop']) {
  addEventListener(type, (event) => {
    event.preventDefault();
  });
}

start().catch(showError);
