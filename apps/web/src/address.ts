import { fieldsOf } from './dom';

/** Writes the form's fields into the address, so that a link or a reload gives the same game. */
export function saveInAddress(form: HTMLFormElement): void {
  const filled = Object.entries(fieldsOf(form)).filter(([, value]) => value !== '');
  history.replaceState(null, '', `?${new URLSearchParams(filled).toString()}${location.hash}`);
}

/** Fills the form from the address. Returns the settings that the form does not take, which keep their defaults. */
export function restoreFromAddress(form: HTMLFormElement): string[] {
  const refused: string[] = [];
  new URLSearchParams(location.search).forEach((value, name) => {
    const field = form.elements.namedItem(name);
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement) || field.type === 'file') return;
    const before = field.value;
    field.value = value;
    if (field.value === value && field.checkValidity()) return;
    field.value = before;
    refused.push(`${name}=${value.slice(0, 40)}`);
  });
  return refused;
}
