import { filesDropped } from '../shared/files';
import { type Action, attempt, showError } from '../shared/notice';
import { playerChoices } from '../shared/roster';
import { byId } from './dom';

export function onClick(id: string, action: (event: MouseEvent) => unknown): HTMLButtonElement {
  const element = byId(id, HTMLButtonElement);
  element.addEventListener('click', (event) => {
    attempt(() => action(event));
  });
  return element;
}

export function onForm(form: HTMLFormElement, type: 'submit' | 'change', action: Action): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
  });
  form.addEventListener(type, (event) => {
    const choosesFile = event.target instanceof HTMLInputElement && event.target.type === 'file';
    if (!choosesFile) attempt(action);
  });
}

export function fillPlayers(menu: HTMLSelectElement): void {
  playerChoices.subscribe((choices) => {
    for (const [name, label] of choices.slice(menu.length)) menu.add(new Option(label, name));
  });
}

/** Calls `take` with the files that are chosen in `input`, or dropped on `zone` alone or in folders. */
export function onFiles(input: HTMLInputElement, zone: HTMLElement, take: (files: File[]) => void): void {
  const offer = (files: File[]) => {
    if (files.length > 0) take(files);
  };
  input.addEventListener('change', () => {
    offer([...(input.files ?? [])]);
    input.value = ''; // so that the same file can be chosen again
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop' && event.dataTransfer) filesDropped(event.dataTransfer).then(offer, showError);
    });
  }
}

/** The same, where only one file makes sense. */
export function onFile(input: HTMLInputElement, zone: HTMLElement, take: (file: File) => void): void {
  onFiles(input, zone, ([file, ...others]) => {
    if (others.length > 0) showError(`${others.length + 1} files were given; this takes one at a time.`);
    else if (file) take(file);
  });
}
