import { el } from './dom';

export const MEGABYTE = 2 ** 20;

/** A file of the site, such as `report.js`, by a relative address so that the site works from any sub-path. */
export async function fetchOwn(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(path, options).catch(() => {
    options?.signal?.throwIfAborted();
    throw new Error(`${path}: the server does not answer`);
  });
  if (response.ok) return response;
  const plain = response.headers.get('Content-Type')?.startsWith('text/plain');
  throw new Error((plain && (await response.text())) || `${path}: the server answered ${response.status}`);
}

export async function bytesOf(source: Response | Blob): Promise<Uint8Array> {
  return new Uint8Array(await source.arrayBuffer());
}

export function checkSize(name: string, size: number, maxBytes: number): void {
  if (size > maxBytes) throw new Error(`${name}: the file is larger than ${maxBytes / MEGABYTE} MB`);
}

async function isGzip(file: Blob): Promise<boolean> {
  const [first, second] = await bytesOf(file.slice(0, 2));
  return first === 0x1f && second === 0x8b;
}

/** A user's file, inflated if it is gzip. The limit counts inflated bytes. */
export async function readFile(file: File, maxBytes: number): Promise<Uint8Array> {
  checkSize(file.name, file.size, maxBytes);
  if (!(await isGzip(file))) return bytesOf(file);
  const reader = file.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; ;) {
    const chunk = await reader.read().catch(() => {
      throw new Error(`${file.name}: the compressed data is damaged or cut off`);
    });
    if (chunk.done) return bytesOf(new Blob(chunks));
    checkSize(file.name, (size += chunk.value.length), maxBytes);
    chunks.push(chunk.value);
  }
}

export function saveFile(name: string, content: string | Uint8Array): void {
  const address = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  el('a', { href: address, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(address);
  }, 60_000);
}

/** Calls `take` with a file that is chosen in `input` or dropped on `zone`. */
export function onFile(input: HTMLInputElement, zone: HTMLElement, take: (file: File) => void): void {
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    if (file) take(file);
    input.value = ''; // so that the same file can be chosen again
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle('dropping', type === 'dragover');
      const file = type === 'drop' && event.dataTransfer?.files[0];
      if (file) take(file);
    });
  }
}
