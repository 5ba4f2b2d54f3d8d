// What a file is, by its content. Its name decides only where the content says nothing.
import { bytesOf, isGzip } from './files';

export type FileKind = 'picture' | 'library' | 'bot' | 'records' | 'video';

const HEAD_BYTES = 4096;

const BY_START: [RegExp, FileKind][] = [
  [/^(\x89PNG|\xff\xd8\xff|GIF8|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftypavif)/s, 'picture'],
  [/^LONGBAR GAMES/, 'records'],
  [/^.{3}\0{5}\{/s, 'bot'],
  [/^(.{4}(ftyp|moov|mdat)|.E\xdf\xa3|RIFF.{4}AVI )/s, 'video'],
];

const BY_TEXT: [RegExp, FileKind][] = [
  [/^\{.*"(longbar-library|judge|games)"/s, 'library'],
  [/^<!doctype html>.*<title>Longbar review/is, 'library'],
  [/^\{.*"(weights|kind)"/s, 'bot'],
  [/^[{[]/, 'library'],
  [/^(#.*\n)*[^\n\0]*\b(board|cells)\b/i, 'records'],
];

const BY_NAME: [RegExp, FileKind][] = [
  [/\.(png|jpe?g|webp|bmp|gif|avif)$/i, 'picture'],
  [/\.(games|ngf|csv|tsv|txt)\b[^.]*(\.gz)?$/i, 'records'],
  [/\.jsonl?\b[^.]*(\.gz)?$/i, 'library'],
  [/\.safetensors\b[^.]*(\.gz)?$/i, 'bot'],
];

const found = (table: [RegExp, FileKind][], text: string) => table.find(([pattern]) => pattern.test(text))?.[1];

export const kindNamed = (name: string): FileKind => found(BY_NAME, name) ?? 'video';

/** Windows' shells write UTF-16 when output is redirected. */
export const encodingOf = (bytes: Uint8Array): string =>
  ({ '255,254': 'utf-16le', '254,255': 'utf-16be' })[bytes.slice(0, 2).join()] ?? 'utf-8';

/** Inflated, if it is gzip. */
async function headOf(file: Blob): Promise<Uint8Array> {
  const head = await bytesOf(file.slice(0, HEAD_BYTES));
  if (!isGzip(head)) return head;
  const reader = file.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  while (new Blob(chunks).size < HEAD_BYTES) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) break;
    chunks.push(value);
  }
  reader.cancel().catch(() => undefined);
  return bytesOf(new Blob(chunks).slice(0, HEAD_BYTES));
}

/** NestrisChamps's frames begin with no mark, so the engine is asked about them. */
export async function kindOf(file: File, holdsFrames: (head: Uint8Array) => Promise<boolean>): Promise<FileKind> {
  const head = await headOf(file);
  const text = new TextDecoder(encodingOf(head)).decode(head).trimStart();
  const known =
    found(BY_START, String.fromCharCode(...head)) ?? (text.includes('\0') ? undefined : found(BY_TEXT, text));
  return known ?? ((await holdsFrames(head)) ? 'records' : kindNamed(file.name));
}
