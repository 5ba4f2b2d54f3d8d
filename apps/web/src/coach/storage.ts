// The library's tables in IndexedDB. What the browser refuses stays in memory, so that it can still be exported.
import type { Entry } from './judging';
import type { DrillProgress } from './protocol';

const DATABASE = 'longbar-library';
const VERSION = 1;

export interface Tables {
  /** `size` is the game's share of an export, before compression. */
  entries: Entry & { size: number };
  /** `json` is gzipped. */
  games: { id: string; json: ArrayBuffer; record: Uint8Array };
  progress: DrillProgress & { id: string };
}
type Table = keyof Tables;
const TABLES: Table[] = ['entries', 'games', 'progress'];

/** Without a row, it deletes. */
export type Change = { [Name in Table]: { table: Name; id: string; row?: Tables[Name] } }[Table];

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

async function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    for (const table of TABLES) request.result.createObjectStore(table, { keyPath: 'id' });
  };
  return answerTo(request);
}

export class Storage {
  /** Why the latest attempt to save failed, while something is unsaved. */
  fault: NotSaved | undefined;

  private database: Promise<IDBDatabase> | undefined;
  /** Each group is saved whole or not at all. */
  private unsaved: Change[][] = [];
  private saving: Promise<unknown> = Promise.resolve();

  async all<Name extends Table>(table: Name): Promise<Tables[Name][]> {
    const stored = (await this.read(table, (store) => store.getAll())) as Tables[Name][] | undefined;
    const rows = new Map<string, Tables[Table] | undefined>(stored?.map((row) => [row.id, row]));
    for (const change of this.unsaved.flat()) if (change.table === table) rows.set(change.id, change.row);
    return [...rows.values()].filter((row) => row !== undefined) as Tables[Name][];
  }

  async get<Name extends Table>(table: Name, id: string): Promise<Tables[Name] | undefined> {
    const change = this.unsaved.flat().find((each) => each.table === table && each.id === id);
    return (change ? change.row : await this.read(table, (store) => store.get(id))) as Tables[Name] | undefined;
  }

  /** Also tries again what was refused before, since this change may have made room. Fails with NotSaved. */
  async write(changes: Change[]): Promise<void> {
    const isReplaced = (old: Change) => changes.some(({ table, id }) => table === old.table && id === old.id);
    this.unsaved = [changes, ...this.unsaved.map((group) => group.filter((change) => !isReplaced(change)))];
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
      this.fault = undefined;
    } catch (error) {
      throw (this.fault = new NotSaved(error));
    }
  }

  private async read<Value>(table: Table, ask: (store: IDBObjectStore) => IDBRequest<Value>) {
    const database = await (this.database ??= openDatabase()).catch((error: unknown) => {
      this.fault = new NotSaved(error);
    });
    return database ? answerTo(ask(database.transaction(table).objectStore(table))) : undefined;
  }

  private async commit(changes: Change[]): Promise<void> {
    const transaction = (await (this.database ??= openDatabase())).transaction(TABLES, 'readwrite');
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
