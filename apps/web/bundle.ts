// Makes the page's scripts, styles and licences, and the shell of its single file. CMake runs it in the folder that
// has the npm packages, and gives it this folder and the one to fill.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { build } from 'esbuild';

const LIBRARIES = ['chart.js', 'mediabunny', 'preact', '@preact/signals', '@preact/signals-core'];
const ENTRIES = {
  'src/main.tsx': 'main',
  'src/shared/engine/worker.ts': 'worker',
  'src/shared/video/worker.ts': 'video_worker',
  'src/analysis/report.tsx': 'report',
  'style/main.css': 'main',
  'style/report.css': 'report',
};

const [source = '', site = ''] = process.argv.slice(2);
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

function licenceOf(library: string): string {
  const folder = join('node_modules', library);
  const { version, homepage } = JSON.parse(read(folder, 'package.json')) as { version: string; homepage: string };
  const file = readdirSync(folder).find((name) => name.startsWith('LICENSE')) ?? 'LICENSE';
  return `${library} ${version}, unchanged. Source: the npm package, or ${homepage}\n\n${read(folder, file)}`;
}

function licences(): string {
  const own = `Longbar\n\n${read(source, '../../LICENSE')}`;
  return [own, ...LIBRARIES.map(licenceOf), read(source, 'static/engine_licences.txt')].join(`\n${'='.repeat(80)}\n\n`);
}

/** index.html with all that it names inside it, and a policy that lets it reach nothing outside. */
function singleFile(): string {
  const [script, style] = [read(site, 'main.js'), read(site, 'main.css')];
  const hash = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = `script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; worker-src blob:`;
  const icon = `"data:image/svg+xml;base64,${btoa(read(source, 'static/icon.svg'))}"`;
  const changes: [RegExp, string][] = [
    [/default-src [^"]*/, `default-src 'none'; img-src data:; ${policy}`],
    [/"icon\.svg"/g, icon],
    [/<link rel="stylesheet".*/, `<style>${style}</style>`],
    [/<script defer.*/, `<script type="module">${script}</script>`],
  ];
  return changes.reduce(
    (page, [old, text]) => {
      if (!old.test(page)) throw new Error(`index.html has no ${old.source}`);
      return page.replace(old, () => text);
    },
    read(source, 'static/index.html'),
  );
}

await build({
  entryPoints: Object.entries(ENTRIES).map(([path, out]) => ({ in: join(source, path), out })),
  // An alias is looked for in the working folder, and not beside the source.
  alias: Object.fromEntries(LIBRARIES.map((library) => [library, library])),
  bundle: true,
  minify: true,
  target: 'es2022',
  outdir: site,
  logLevel: 'warning',
});
writeFileSync(join(site, 'licences.txt'), licences());
writeFileSync(join(site, 'single.html'), singleFile());
