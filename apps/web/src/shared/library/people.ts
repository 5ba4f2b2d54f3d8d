// The people whose games the library holds. A game names its person; the user's own name YOU, whatever they are called.
import { computed } from '@preact/signals';

import { byName } from '../words';
import { assign, entries, YOU } from './library';
import { Records } from './records';

const names = new Records('name', (value) => typeof value === 'string');

export const MAX_NAME_LENGTH = 60;

/** The user first. */
export const people = computed(() => {
  const others = new Set(entries.value.map(({ person = '' }) => person).filter((person) => person && person !== YOU));
  return [YOU, ...[...others].sort(byName)];
});

export const nameOf = (person: string): string => (person === YOU ? (names.get('own') ?? YOU) : person);

/** One who is known already, in any case of letters, or else a new one. */
export const personCalled = (name: string): string =>
  people.value.find((person) => [person, nameOf(person)].some((each) => each.toLowerCase() === name.toLowerCase())) ??
  name;

/** To give one person's name to another joins their games. Returns who they are now. */
export async function rename(person: string, name: string): Promise<string> {
  if (person === YOU) return names.set('own', name).then(() => YOU);
  const known = personCalled(name);
  const now = known === person ? name : known;
  await assign(new Map(entries.value.filter((entry) => entry.person === person).map(({ id }) => [id, now])));
  return now;
}
