import { signal } from '@preact/signals';

import { messageOf } from '../shared/engine/failure';
import { go } from '../shared/router';
import { type FieldInPicture, readPicture } from '../shared/video';
import { counted } from '../shared/words';
import { addressOfPosition, change, position } from './position';

const MAX_PICTURES = 20;

export interface Screenshot {
  name: string;
  field: FieldInPicture;
}

/** The fields of the latest screenshots, and what there is to say of the one on the board. */
export const screenshots = signal<{ all: Screenshot[]; note: string }>({ all: [], note: '' });

export function showScreenshot({ name, field }: Screenshot): void {
  const { board, piece, next, level, lines, cleared } = field;
  const before = position.value;
  change({
    board,
    piece: piece ?? before.piece ?? '',
    next: next ?? '',
    level: String(level ?? before.level ?? ''),
    lines: String(lines ?? ''),
    played: '',
  });
  const unseen = Object.entries({ piece, next, level, lines }).filter(([, value]) => value === undefined);
  const notes = [
    `From ${name}.`,
    cleared > 0 && `It was taken during a clear, so this is the board once ${counted(cleared, 'line')} had gone.`,
    unseen.length > 0 && `Not seen: ${unseen.map(([what]) => what).join(', ')}.`,
  ];
  screenshots.value = { ...screenshots.value, note: notes.filter(Boolean).join(' ') };
}

/** Brings the editor up with the first field in these screenshots, and offers the others. */
export async function openPictures(files: File[]): Promise<void> {
  if (files.length > MAX_PICTURES) throw new Error(`The editor takes at most ${counted(MAX_PICTURES, 'screenshot')}.`);
  const all: Screenshot[] = [];
  const faults: string[] = [];
  for (const file of files) {
    const fields = (await readPicture(file).catch((error: unknown) => void faults.push(messageOf(error)))) ?? [];
    all.push(
      ...fields.map((field, index) => ({
        field,
        name: fields.length > 1 ? `${file.name}, field ${index + 1}` : file.name,
      })),
    );
  }
  if (all[0]) {
    screenshots.value = { all, note: '' };
    showScreenshot(all[0]);
    go(addressOfPosition());
  }
  if (faults.length > 0) throw new Error(faults.join('; '));
}
