export const MEGABYTE = 2 ** 20;

export async function bytesOf(source: Response | Blob): Promise<Uint8Array> {
  return new Uint8Array(await source.arrayBuffer());
}

export function checkSize(name: string, size: number, maxBytes: number): void {
  if (size > maxBytes) throw new Error(`${name}: the file is larger than ${maxBytes / MEGABYTE} MB`);
}

export const isGzip = ([first, second]: Uint8Array): boolean => first === 0x1f && second === 0x8b;

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

/** A user's file, inflated if it is gzip. The limit counts inflated bytes. */
export async function readFile(file: File, maxBytes: number): Promise<Uint8Array> {
  checkSize(file.name, file.size, maxBytes);
  if (!isGzip(await bytesOf(file.slice(0, 2)))) return bytesOf(file);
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
  Object.assign(document.createElement('a'), { href: address, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(address);
  }, 60_000);
}

/** The files of a folder and of those inside it, by name. Hidden ones are the system's, not the user's. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (let more; (more = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length > 0;) {
    entries.push(...more.filter(({ name }) => !name.startsWith('.')));
  }
  entries.sort((one, other) => one.name.localeCompare(other.name, 'en', { numeric: true }));
  return (await Promise.all(entries.map(filesIn))).flat();
}

export async function filesDropped({ items }: DataTransfer): Promise<File[]> {
  const filesOf = async (item: DataTransferItem) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [file] : [];
    const files = await filesIn(entry).catch(() => {
      throw new Error(`${entry.name}: the browser may not open this folder; drop the files that are in it`);
    });
    if (files.length === 0) throw new Error(`${entry.name}: the folder is empty`);
    return files;
  };
  return (await Promise.all([...items].map(filesOf))).flat();
}
