import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

import { MAX_NAME_LENGTH, nameOf, people, personCalled } from '../library/people';
import { attempt } from '../notice';
import { TextBox } from './fields';

/** No name has a line break. */
const SOMEONE_NEW = '\n';

interface PersonChooserProps {
  label: string;
  /** Empty for nobody. */
  person: string;
  choose: (person: string) => unknown;
}

/** A menu of the library's people, which turns into a box for a new name. */
export function PersonChooser({ label, person, choose }: PersonChooserProps): VNode {
  const [typing, setTyping] = useState(false);
  const place = useRef<HTMLSpanElement>(null);
  const hasTyped = useRef(false);
  useLayoutEffect(() => {
    hasTyped.current ||= typing;
    const isFree = typing || document.activeElement === document.body;
    if (hasTyped.current && isFree) place.current?.querySelector<HTMLElement>('input, select')?.focus();
  }, [typing]);
  const take = (name: string) => {
    setTyping(name === SOMEONE_NEW);
    if (name !== SOMEONE_NEW) attempt(() => choose(name && personCalled(name)));
  };
  return (
    <span ref={place} class="person">
      {typing ? (
        <TextBox
          aria-label={label}
          placeholder="Their name"
          maxLength={MAX_NAME_LENGTH}
          value=""
          commit={(name) => name && take(name)}
          onBlur={() => setTyping(false)}
        />
      ) : (
        <select aria-label={label} value={person} onChange={({ currentTarget }) => take(currentTarget.value)}>
          {[...new Set([...people.value, person, ''])].map((each) => (
            <option value={each}>{nameOf(each) || 'Not named'}</option>
          ))}
          <option value={SOMEONE_NEW}>Someone new…</option>
        </select>
      )}
    </span>
  );
}
