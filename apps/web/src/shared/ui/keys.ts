import { useLayoutEffect, useRef } from 'preact/hooks';

import { type Action, attempt } from '../notice';

/** By `keyOf`, with `Ctrl+` or `Shift+` before it where that is held. */
export type Keys = Record<string, Action | undefined>;

/** A key by the letter on it, as the help shows it; under another alphabet, by the Latin letter in its place. */
export function keyOf({ key, code }: KeyboardEvent): string {
  if (key.length > 1) return key;
  return (/^[^\p{sc=Latin}\P{L}]$/u.test(key) ? code.replace('Key', '').replace('Period', '.') : key).toLowerCase();
}

/** Whether the control that has the focus needs this key. A menu lets go of Left and Right. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('select')) return key !== 'ArrowLeft' && key !== 'ArrowRight';
  if (target.matches('textarea, input:not([type=file], [type=checkbox])')) return true;
  return (key === 'Enter' || key === ' ') && target.matches('button, a, summary, input');
}

/** These keys work for as long as the component is on show. */
export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const name = (event.ctrlKey || event.metaKey ? 'Ctrl+' : '') + keyOf(event);
      const action = (event.shiftKey ? latest.current[`Shift+${name}`] : undefined) ?? latest.current[name];
      if (!action || event.altKey || event.defaultPrevented || isForControl(event)) return;
      event.preventDefault();
      // Some browsers step a menu all the same.
      if (event.target instanceof HTMLSelectElement) event.target.blur();
      if (!event.repeat || (name !== 'Enter' && name !== ' ')) attempt(action);
    };
    addEventListener('keydown', press);
    return () => {
      removeEventListener('keydown', press);
    };
  }, []);
}
