// A tab is a `<section id data-tab="Its name">` of `<main>`. Its address is `#id`, or `#id?name=value&...`.
import { byId, el } from './dom';

type Listener = (visible: boolean, fields: URLSearchParams) => void;

const listeners: [id: string, listener: Listener][] = [];

/** Adds a tab before Train. The markup is the page's own, never a user's text. */
export function addTab(markup: string): void {
  byId('train', HTMLElement).before(...new DOMParser().parseFromString(markup, 'text/html').body.children);
}

/** Calls `listener` at the start, and whenever the part of the address from `#` on changes. */
export function onTab(id: string, listener: Listener): void {
  listeners.push([id, listener]);
}

export function openTab(id: string, fields: Record<string, string> = {}): void {
  const query = new URLSearchParams(fields).toString();
  location.hash = query ? `${id}?${query}` : id;
}

/** Lists the tabs, and from now on shows the one that the address names. */
export function startTabs(): void {
  const tabs = [...document.querySelectorAll<HTMLElement>('main > [data-tab]')].map((section) => ({
    section,
    link: el('a', { href: `#${section.id}` }, section.dataset.tab),
  }));
  document.querySelector('nav')?.append(...tabs.map(({ link }) => link));
  let before = '';
  const show = () => {
    const [named, ...query] = location.hash.slice(1).split('?');
    const shown = tabs.find(({ section }) => section.id === named)?.section.id ?? 'play';
    for (const { section, link } of tabs) {
      link.ariaCurrent = section.id === shown ? 'page' : null;
      section.hidden = section.id !== shown;
    }
    if (shown !== before) scrollTo(0, 0);
    before = shown;
    for (const [id, listener] of listeners) listener(id === shown, new URLSearchParams(query.join('?')));
  };
  addEventListener('hashchange', show);
  show();
}
