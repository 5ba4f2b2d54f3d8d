// Makes the page's examples: the engine plays them as simulated people, and reviews them. CMake runs it, and gives it
// the champion's file and the folder of the site.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import type { ExampleFile } from './src/review/stored';
import type { Settings } from './src/shared/engine/protocol';
import { WasmEngine } from './src/shared/engine/wasm';

const PERSON = { level: '18', reaction: '18', misdrops: '0.02', judgement: '0.03' };

/** Each takes the first seed with which all its games end within so many lines: a whole story that is quickly told. */
const EXAMPLES: Record<string, { people: Settings[]; lines: [number, number] }> = {
  game: { people: [{ ...PERSON, taps: '11' }], lines: [132, 170] },
  match: {
    people: [
      { ...PERSON, taps: '11' },
      { ...PERSON, taps: 'das' },
    ],
    lines: [45, 110],
  },
};
const LAST_SEED = 200;

const [champion = '', site = ''] = process.argv.slice(2);
const engine = new WasmEngine(await WebAssembly.compile(readFileSync(join(site, 'engine.wasm'))), () => undefined);
engine.ask('load', { name: 'champion' }, readFileSync(champion));

function recordsOf({ people, lines: [least, most] }: (typeof EXAMPLES)[string]): Uint8Array[] {
  for (let seed = 1; ; seed++) {
    const games = people.map((person, index) =>
      engine.ask('simulate', {
        settings: { ...person, seed: String(seed), 'max-lines': String(most) },
        field: index + 1,
      }),
    );
    if (seed === LAST_SEED || games.every(({ lines }) => lines >= least && lines < most))
      return games.map(({ bytes }) => bytes);
  }
}

for (const [name, example] of Object.entries(EXAMPLES)) {
  const records = recordsOf(example);
  const request = { name: `An example ${name}`, settings: {}, sizes: records.map(({ length }) => length) };
  const { bytes, ...judged } = engine.ask('review', request, Buffer.concat(records));
  const file: ExampleFile = { ...judged, records: Buffer.from(bytes).toString('base64') };
  writeFileSync(join(site, `example_${name}.json`), JSON.stringify(file));
}
