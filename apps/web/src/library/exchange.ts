// Export and import, and whether an export is due.
import { computed, signal } from '@preact/signals';

import { withEngine } from '../shared/engine/engine';
import { messageOf } from '../shared/engine/failure';
import { saveFile } from '../shared/files';
import { entries, isPersistent } from '../shared/library/library';
import { Records } from '../shared/library/records';
import { go } from '../shared/router';
import { counted, whole } from '../shared/words';
import { exportOf, type Imported, importInto } from './library_file';

const exported = new Records('exported', (value): value is string[] => Array.isArray(value));

export const status = signal('');
export const faults = signal<string[]>([]);

/** The games that are in no export, where the browser has not promised to keep them. */
export const gamesAtRisk = computed(() => {
  const safe = new Set(exported.get('games'));
  return isPersistent.value === false ? entries.value.filter(({ id }) => !safe.has(id)).length : 0;
});

export async function exportLibrary(): Promise<void> {
  status.value = 'Exporting';
  try {
    const ids = entries.value.map(({ id }) => id);
    saveFile(`longbar-library-${new Date().toLocaleDateString('sv')}.jsonl.gz`, await exportOf());
    await exported.set('games', ids).catch(() => undefined);
  } finally {
    status.value = '';
  }
}

/** Brings the library up, and adds the games of these files. */
export async function importFiles(files: File[]): Promise<void> {
  go('#library');
  status.value = 'Importing';
  const tally: Imported = { added: 0, known: 0, faults: [] };
  for (const file of files) {
    await withEngine((engine) => importInto(engine, file, tally)).catch((error: unknown) =>
      tally.faults.push(messageOf(error)),
    );
  }
  const known = tally.known > 0 ? `; ${whole(tally.known)} already here` : '';
  status.value = `Imported ${counted(tally.added, 'game')}${known}.`;
  faults.value = tally.faults;
}
