// Tables in IndexedDB. What the browser refuses stays in memory, so that it can still be exported.
import { signal } from '@preact/signals';

import { guardWork, showError } from '../notice';

const VERSION = 1;

/** Without a row, it deletes. */
export type Change<Tables> = {
  [Name in keyof Tables & string]: { table: Name; id: string; row?: Tables[Name] };
}[keyof Tables & string];

/** The change was made, but only until the page is closed. */
export class NotSaved extends Error {
  constructor(cause: unknown) {
    const name = cause instanceof DOMException ? cause.name : '';
    const why =
      { QuotaExceededError: "The browser's storage is full", VersionError: 'The library is from a newer Longbar' }[
        name
      ] ?? 'This browser gives the page no storage';
    super(`${why}. What is new stays in the library only until the page is closed; Export saves all of it.`);
  }
}

function answerTo<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error('IndexedDB failed'));
    };
  });
}

export class Storage<Tables extends { [Name in keyof Tables]: { id: string } }> {
  /** Why the latest attempt to save failed, while something is unsaved. */
  readonly fault = signal<string | undefined>(undefined);

  private database: Promise<IDBDatabase> | undefined;
  /** Each group is saved whole or not at all. */
  private unsaved: Change<Tables>[][] = [];
  private saving: Promise<unknown> = Promise.resolve();
  private otherWindows: BroadcastChannel | undefined;

  constructor(
    private readonly name: string,
    private readonly tables: (keyof Tables & string)[],
    private readonly onChangeElsewhere: () => Promise<void>,
  ) {}

  async all<Name extends keyof Tables & string>(table: Name): Promise<Tables[Name][]> {
    const stored = (await this.read(table, (store) => store.getAll())) as Tables[Name][] | undefined;
    const rows = new Map<string, unknown>(stored?.map((row) => [row.id, row]));
    for (const change of this.unsaved.flat()) if (change.table === table) rows.set(change.id, change.row);
    return [...rows.values()].filter((row) => row !== undefined) as Tables[Name][];
  }

  async get<Name extends keyof Tables & string>(table: Name, id: string): Promise<Tables[Name] | undefined> {
    const change = this.unsaved.flat().find((each) => each.table === table && each.id === id);
    return (change ? change.row : await this.read(table, (store) => store.get(id))) as Tables[Name] | undefined;
  }

  /** Also tries again what was refused before, since this change may have made room. Fails with NotSaved. */
  async write(changes: Change<Tables>[]): Promise<void> {
    if (changes.length === 0) return;
    const replaced = new Set(changes.map(({ table, id }) => `${table} ${id}`));
    const others = this.unsaved.map((group) => group.filter(({ table, id }) => !replaced.has(`${table} ${id}`)));
    this.unsaved = [changes, ...others.filter((group) => group.length > 0)];
    const saved = this.saving.then(() => this.saveAll());
    this.saving = saved.catch(() => undefined);
    await saved;
  }

  private async saveAll(): Promise<void> {
    try {
      for (let group; (group = this.unsaved[0]);) {
        const saved = new Set(group);
        await this.commit(group);
        this.unsaved = this.unsaved.filter((each) => each.some((change) => !saved.has(change)));
      }
      this.fault.value = undefined;
      this.otherWindows?.postMessage('changed');
    } catch (error) {
      throw this.refused(error);
    }
  }

  private refused(cause: unknown): NotSaved {
    const error = new NotSaved(cause);
    this.fault.value = error.message;
    return error;
  }

  private async open(): Promise<IDBDatabase> {
    guardWork(() => this.unsaved.length > 0);
    const request = indexedDB.open(this.name, VERSION);
    request.onupgradeneeded = () => {
      for (const table of this.tables) request.result.createObjectStore(table, { keyPath: 'id' });
    };
    this.otherWindows = new BroadcastChannel(this.name);
    this.otherWindows.onmessage = () => this.onChangeElsewhere().catch(showError);
    return answerTo(request);
  }

  private async read<Value>(table: string, ask: (store: IDBObjectStore) => IDBRequest<Value>) {
    const database = await (this.database ??= this.open()).catch((error: unknown) => void this.refused(error));
    return database ? answerTo(ask(database.transaction(table).objectStore(table))) : undefined;
  }

  private async commit(changes: Change<Tables>[]): Promise<void> {
    const transaction = (await (this.database ??= this.open())).transaction(this.tables, 'readwrite');
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => {
        reject(transaction.error ?? new Error('IndexedDB failed'));
      };
    });
    try {
      for (const { table, id, row } of changes) {
        if (row) transaction.objectStore(table).put(row);
        else transaction.objectStore(table).delete(id);
      }
    } catch (error) {
      transaction.onabort = null;
      transaction.abort();
      throw error;
    }
    await done;
  }
}
