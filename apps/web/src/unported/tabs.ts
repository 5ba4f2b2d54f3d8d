// Mounts a screen that is not yet on Preact: a `<section id>` that is shown while the address names it.
import { route } from '../shared/router';
import { fillChoices } from './choices';
import { byId } from './dom';

/** The markup is the page's own, never a user's text. */
export function addTab(markup: string): void {
  const [section] = new DOMParser().parseFromString(markup, 'text/html').body.children;
  if (!(section instanceof HTMLElement)) return;
  byId('unported', HTMLElement).append(section);
  fillChoices(section);
  onTab(section.id, (visible) => (section.hidden = !visible));
}

/** Calls `listener` soon, and whenever the address changes. */
export function onTab(id: string, listener: (visible: boolean, fields: URLSearchParams) => void): void {
  route.subscribe(() => {
    queueMicrotask(() => {
      listener(route.value.screen === id, new URLSearchParams(route.value.fields));
    });
  });
}
