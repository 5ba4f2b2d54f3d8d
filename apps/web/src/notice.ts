import { button, byId, el } from './dom';
import { Cancelled } from './engine';

type Action = () => Promise<void> | void;

function clearNotice(): void {
  byId('notice', HTMLElement).replaceChildren();
}

export function showError(error: unknown): void {
  if (error instanceof Cancelled) return;
  const message = el('p', {}, error instanceof Error ? error.message : String(error));
  byId('notice', HTMLElement).replaceChildren(message, button('Dismiss', clearNotice));
}

/** Runs what the user asked for. If it fails, the page says why and goes on working. */
export function attempt(action: Action): void {
  clearNotice();
  (async () => action())().catch(showError);
}

export function onClick(id: string, action: (event: MouseEvent) => Promise<void> | void): HTMLButtonElement {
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
