// Files that are dropped or chosen anywhere go where their content belongs.
import { openPictures } from './editor/screenshots';
import { importFiles } from './library/exchange';
import { loadBot } from './play';
import { reviewInputs } from './review/intake';
import { Engine } from './shared/engine/engine';
import { type FileKind, kindOf } from './shared/file_kinds';
import { route } from './shared/router';
import { counted } from './shared/words';
import { addToImitation, canImitate } from './train/imitation';

const MAX_FILES = 1000;

export interface SortedFile {
  file: File;
  kind: FileKind;
}

async function sorted(files: File[]): Promise<SortedFile[]> {
  if (files.length > MAX_FILES) throw new Error(`Longbar takes at most ${counted(MAX_FILES, 'file')} at once.`);
  const engine = new Engine();
  const holdsFrames = (head: Uint8Array) => engine.call('holds_frames', {}, head);
  return Promise.all(files.map(async (file) => ({ file, kind: await kindOf(file, holdsFrames) }))).finally(() =>
    engine.stop(),
  );
}

/** Of a mixture, all is taken in but screenshots among games, and the games' screen comes up last. */
export async function openFiles(files: File[]): Promise<void> {
  const all = await sorted(files);
  const of = (kind: FileKind) => all.filter((each) => each.kind === kind).map(({ file }) => file);
  const games = all.filter(({ kind }) => kind === 'video' || kind === 'records');
  if (games.length === all.length && route.value.screen === 'train' && canImitate()) {
    addToImitation(files);
    return;
  }
  const work: (() => Promise<void>)[] = [
    ...of('bot').map((file) => async () => loadBot(file)),
    async () => (of('library').length > 0 ? importFiles(of('library')) : undefined),
    async () => (of('picture').length > 0 && games.length === 0 ? openPictures(of('picture')) : undefined),
    async () =>
      games.length > 0 ? reviewInputs(all.filter(({ kind }) => kind !== 'bot' && kind !== 'library')) : undefined,
  ];
  const faults: unknown[] = [];
  for (const step of work) await step().catch((error: unknown) => faults.push(error));
  if (faults.length > 0) throw faults[0];
}
