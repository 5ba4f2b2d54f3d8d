import { signal } from '@preact/signals';

import { Cancelled, messageOf } from './engine/failure';

export type Action = () => unknown;

export interface Notice {
  text: string;
  isError?: boolean;
  offer?: { label: string; action: Action };
}

/** Shown under the header, where it covers nothing. */
export const notice = signal<Notice | undefined>(undefined);

export function showError(error: unknown): void {
  if (!(error instanceof Cancelled)) notice.value = { text: messageOf(error), isError: true };
}

/** Runs what the user asked for. If it fails, the page says why and goes on working. */
export function attempt(action: Action): void {
  if (!notice.peek()?.offer) notice.value = undefined;
  (async () => await action())().catch(showError);
}

/** While `isAtStake` holds, the browser asks before it closes or reloads the page. */
export function guardWork(isAtStake: () => boolean): void {
  addEventListener('beforeunload', (event) => {
    if (isAtStake()) event.preventDefault();
  });
}
