import { render } from 'preact';

import { App } from './app';
import { compileEngine } from './shared/engine/engine';
import { loadLibrary } from './shared/library/library';
import { loadRecords } from './shared/library/records';
import { showError } from './shared/notice';
import { startRouter } from './shared/router';
import { loadSite } from './shared/site_files';

async function start(): Promise<void> {
  compileEngine().catch(showError);
  await Promise.all([loadSite(), loadLibrary(), loadRecords()]).catch(showError);
  startRouter();
  render(<App />, document.body);
}

void start();
