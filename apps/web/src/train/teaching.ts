import type { Site } from '../shared/site_files';
import { byId, menu } from '../unported/dom';
import { ServerTraining } from './on_server';
import type { Stage } from './training';

/** A CNN from random weights, on the games of a shipped player. */
export class Teaching extends ServerTraining {
  constructor(site: Site, stage: Stage) {
    super(byId('teach', HTMLFormElement), 'train', site, { 'Watch it play': stage.watch });
    for (const { name } of site.players) menu(this.form, 'teacher').add(new Option(name, name));
  }

  protected body(): Blob {
    return new Blob();
  }

  protected fileNameOf(): string {
    return 'trained.safetensors';
  }
}
