import { render } from 'preact';

import { App } from './app';
import { setUpCoach } from './coach';
import { setUpDrills } from './drills/drills_tab';
import { setUpLive } from './live';
import { setUpPlay } from './play';
import { compileEngine } from './shared/engine/engine';
import { loadLibrary } from './shared/library/library';
import { loadRecords } from './shared/library/records';
import { showError } from './shared/notice';
import { startRouter } from './shared/router';
import { loadSite } from './shared/site_files';
import { setUpTraining } from './train';

async function start(): Promise<void> {
  compileEngine().catch(showError);
  await Promise.all([loadSite(), loadLibrary(), loadRecords()]).catch(showError);
  startRouter();
  render(<App />, document.body);
  setUpCoach();
  setUpLive();
  setUpTraining();

  setUpPlay();
  setUpDrills();
}

void start();
