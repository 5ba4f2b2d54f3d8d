// The page's engine without a browser, from the site that the program writes.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { WasmEngine } from '../src/shared/engine/wasm';
import type { Site } from '../src/shared/site_files';
import { longbar } from './program';

const folder = mkdtempSync(join(tmpdir(), 'longbar-test-'));
for (const signal of ['exit', 'SIGTERM']) {
  process.once(signal, () => {
    rmSync(folder, { recursive: true, force: true });
    process.exit();
  });
}

/** A path in a folder that lasts as long as the run. */
export const scratch = (name: string): string => join(folder, name);

longbar('serve', '--out', scratch('site'));

export const siteFile = (path: string): Buffer<ArrayBuffer> => readFileSync(scratch(`site/${path}`));

const compiled = await WebAssembly.compile(siteFile('engine.wasm'));

export const { players } = JSON.parse(String(siteFile('site.json'))) as Site;

export const playerFile = (name: string): Buffer =>
  siteFile(players.find((player) => player.name === name)?.file.replace(/\.gz$/, '') ?? name);

/** A fresh one, with this player loaded. */
export function engineWith(name = 'champion'): WasmEngine {
  const engine = new WasmEngine(compiled, () => undefined);
  engine.ask('load', { name }, playerFile(name));
  return engine;
}
