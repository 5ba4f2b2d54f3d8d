// Small things that outlast a visit and travel in the library's export, such as a rating or the keys that are bound.
import { computed, type ReadonlySignal, signal } from '@preact/signals';

import { Storage } from './storage';

export interface RecordRow {
  /** The kind, a slash, and the key. */
  id: string;
  /** In milliseconds since 1970. */
  changed: number;
  value: unknown;
}

const rows = signal<RecordRow[]>([]);

export const recordStorage = new Storage<{ records: RecordRow }>('longbar-records', ['records'], loadRecords);

/** Runs before any screen is shown, and when another window has changed them. */
export async function loadRecords(): Promise<void> {
  rows.value = await recordStorage.all('records');
}

async function write(changed: RecordRow[]): Promise<void> {
  const ids = new Set(changed.map(({ id }) => id));
  rows.value = [...rows.peek().filter(({ id }) => !ids.has(id)), ...changed];
  await recordStorage.write(changed.map((row) => ({ table: 'records', id: row.id, row })));
}

export const allRecords = (): RecordRow[] => rows.peek();

/** From an import. Of two records with one id, the later is kept. */
export function mergeRecords(given: RecordRow[]): Promise<void> {
  const own = new Map(rows.peek().map(({ id, changed }) => [id, changed]));
  return write(given.filter(({ id, changed }) => changed > (own.get(id) ?? -1)));
}

/** The records of one kind, by their keys. A value is anything that JSON can hold. */
export class Records<Value> {
  readonly all: ReadonlySignal<Map<string, Value>>;

  /** A file may hold anything, so a value counts only if it passes `isValue`. */
  constructor(
    private readonly kind: string,
    isValue: (value: unknown) => value is Value,
  ) {
    const entryOf = ({ id, value }: RecordRow): [string, Value][] =>
      id.startsWith(`${kind}/`) && isValue(value) ? [[id.slice(kind.length + 1), value]] : [];
    this.all = computed(() => new Map(rows.value.flatMap(entryOf)));
  }

  /** A component that reads it follows it. */
  get(key: string): Value | undefined {
    return this.all.value.get(key);
  }

  /** It holds at once; null removes it. Fails with a message for the user if the browser does not store it. */
  set(key: string, value: Value | null): Promise<void> {
    return write([{ id: `${this.kind}/${key}`, changed: Date.now(), value }]);
  }
}
