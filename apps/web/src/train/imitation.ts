import { bundleOf, type JobReport } from '../shared/engine/job';
import type { Settings } from '../shared/engine/protocol';
import { MEGABYTE } from '../shared/files';
import { attempt } from '../shared/notice';
import type { Site } from '../shared/site_files';
import { button, byId, el } from '../unported/dom';
import { onFiles } from '../unported/forms';
import { ServerTraining } from './on_server';
import type { Stage } from './training';

const MAX_FILES = 200;

const isSame = (a: File, b: File) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** A bot that plays like the person in some videos or records. */
export class Imitation extends ServerTraining {
  private files: File[] = [];
  private readonly list = byId('imitate-files', HTMLUListElement);

  /** Files may be dropped anywhere on `zone`. */
  constructor(site: Site, stage: Stage, zone: HTMLElement) {
    super(byId('imitate', HTMLFormElement), 'imitate', site, {
      'Race your bot': stage.race,
      'Watch it play': stage.watch,
    });
    onFiles(byId('imitate-file', HTMLInputElement), zone, (files) => {
      attempt(() => {
        this.add(files);
      });
    });
  }

  protected override start(settings: Settings): Promise<void> {
    if (this.files.length === 0) throw new Error('Choose or drop a video or a record of your games first.');
    return super.start(settings);
  }

  protected body(): Blob {
    return bundleOf(this.files);
  }

  protected fileNameOf({ files }: JobReport): string {
    return `like ${(files[0] ?? 'you').replace(/\.\w+(\.gz)?$/, '')}.safetensors`;
  }

  private add(more: File[]): void {
    if (this.site.unavailable.training) throw new Error(this.site.unavailable.training);
    if (this.running) throw new Error('A bot is in training. Wait for it or stop it, and then add the files again.');
    const all = [...this.files, ...more.filter((file) => !this.files.some((known) => isSame(known, file)))];
    if (all.length > MAX_FILES) throw new Error(`That makes ${all.length} files. Choose at most ${MAX_FILES}.`);
    if (bundleOf(all).size > this.site.maxUploadBytes) {
      const most = this.site.maxUploadBytes / MEGABYTE;
      throw new Error(`The files are larger than ${most} MB together. Choose fewer, or shorter videos.`);
    }
    this.setFiles(all);
  }

  private setFiles(files: File[]): void {
    this.files = files;
    const item = (file: File) => {
      const remove = () => {
        this.setFiles(this.files.filter((other) => other !== file));
      };
      return el('li', {}, el('span', {}, file.name), button('✕', remove, { 'aria-label': `Remove ${file.name}` }));
    };
    this.list.replaceChildren(...files.map(item));
  }
}
