// The address says what is on show: `?settings of a game` for Play, and `#screen?name=value` for the rest.
import { signal } from '@preact/signals';

import type { Settings } from './engine/protocol';
import { notice } from './notice';

export interface Route {
  /** As `go` takes it. */
  address: string;
  screen: string;
  /** Those after the screen's name. */
  fields: Settings;
  /** Those before the `#`, which name a game to play or watch. */
  game: Settings;
}

const ADDED_BY_OTHER_SITES = /^(utm_.*|fbclid|gclid)$/;

const queryOf = (fields: Settings): string => new URLSearchParams(fields).toString();

export function routeOf(search: string, hash: string): Route {
  const given = [...new URLSearchParams(search)].filter(([name]) => !ADDED_BY_OTHER_SITES.test(name));
  const [named = '', ...query] = hash.slice(1).split('?');
  return {
    address: search + hash,
    screen: named || (given.length > 0 ? 'play' : 'home'),
    fields: Object.fromEntries(new URLSearchParams(query.join('?'))),
    game: Object.fromEntries(given),
  };
}

export const route = signal(routeOf('', ''));

export const addressOf = (screen: string, fields: Settings = {}): string =>
  `#${screen}?${queryOf(fields)}`.replace(/\?$/, '');

export const addressOfGame = (settings: Settings): string => `?${queryOf(settings)}`;

/** For sharing. */
export const linkTo = (address: string): string => location.href.replace(/[?#].*/, '') + address;

export async function copyLink(address: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(linkTo(address));
    notice.value = { text: 'The link to this position is copied.' };
  } catch {
    notice.value = { text: 'The browser keeps its clipboard shut. Copy the link from the address bar.' };
  }
}

function followLocation(): void {
  route.value = routeOf(location.search, location.hash);
}

/**
 * Shows this address, and gives it an entry in the history unless it is to `replace` the present one. Only a screen
 * that is on show can do that, so work that ends late brings nobody back.
 */
export function go(address: string, how: 'push' | 'replace' = 'push'): void {
  const { search, hash } = new URL(linkTo(address));
  const isLate = how === 'replace' && routeOf(search, hash).screen !== route.peek().screen;
  if (isLate || address === route.peek().address) return;
  history[how === 'push' ? 'pushState' : 'replaceState'](null, '', linkTo(address));
  followLocation();
}

/** From now on `route` follows Back, Forward and every link within the page. */
export function startRouter(): void {
  addEventListener('popstate', followLocation);
  addEventListener('click', (event) => {
    const address = event.target instanceof Element ? event.target.closest('a')?.getAttribute('href') : undefined;
    if (!address || !/^[?#]/.test(address) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(address);
  });
  followLocation();
}
