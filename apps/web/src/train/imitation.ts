// A bot that plays like the person in some videos or records.
import { signal } from '@preact/signals';

import { bundleOf } from '../shared/engine/job';
import { MEGABYTE } from '../shared/files';
import { site } from '../shared/site_files';
import { ServerTraining } from './on_server';

const MAX_FILES = 200;

export const imitatedFiles = signal<File[]>([]);

export const imitation = new ServerTraining({
  kind: 'imitate',
  settings: { games: '100', seed: '1' },
  body: () => {
    if (imitatedFiles.value.length === 0) throw new Error('Choose or drop a video or a record of your games first.');
    return bundleOf(imitatedFiles.value);
  },
  fileNameOf: ({ files }) => `like ${(files[0] ?? 'you').replace(/\.\w+(\.gz)?$/, '')}.safetensors`,
});

export const canImitate = (): boolean => !site.unavailable.training;

const isSame = (a: File, b: File) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

export function addToImitation(more: File[]): void {
  if (imitation.running.value)
    throw new Error('A bot is in training. Wait for it or stop it, and then add the files again.');
  const all = [
    ...imitatedFiles.value,
    ...more.filter((file) => !imitatedFiles.value.some((known) => isSame(known, file))),
  ];
  if (all.length > MAX_FILES) throw new Error(`That makes ${all.length} files. Choose at most ${MAX_FILES}.`);
  if (bundleOf(all).size > site.maxUploadBytes) {
    throw new Error(
      `The files are larger than ${site.maxUploadBytes / MEGABYTE} MB together. Choose fewer, or shorter videos.`,
    );
  }
  imitatedFiles.value = all;
}
