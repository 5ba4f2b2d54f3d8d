// The site's own files. In the single file each is a `<script data-file="name">` that holds it gzipped, in base64.
import { fromBase64, readFile } from './files';

function packed(path: string): Response | undefined {
  const text = document.querySelector(`script[data-file="${CSS.escape(path)}"]`)?.textContent;
  if (!text) return undefined;
  const bytes = fromBase64(text);
  const source = new ReadableStream<BufferSource>({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(source.pipeThrough(new DecompressionStream('gzip')));
}

/** A file such as `report.js`, by a relative address so that the site works from any sub-path. */
export async function fetchOwn(path: string, options?: RequestInit): Promise<Response> {
  const response =
    packed(path) ??
    (await fetch(path, options).catch(() => {
      options?.signal?.throwIfAborted();
      throw new Error(`${path}: the server does not answer`);
    }));
  if (response.ok) return response;
  const plain = response.headers.get('Content-Type')?.startsWith('text/plain');
  throw new Error((plain && (await response.text())) || `${path}: the server answered ${response.status}`);
}

/** Inflated, unless the host has done that. */
export const fetchGzipped = async (path: string): Promise<Uint8Array> =>
  readFile(new File([await (await fetchOwn(path)).blob()], path), Infinity);

const scripts = new Map<string, Promise<string>>();

/** The address from which a worker can load this script. */
export function scriptAddress(path: string): Promise<string> {
  const unpack = async () => {
    const text = await packed(path)?.text();
    return text ? URL.createObjectURL(new Blob([text], { type: 'text/javascript' })) : path;
  };
  const address = scripts.get(path) ?? unpack();
  scripts.set(path, address);
  return address;
}

/** The contents of site.json, which the program writes. */
export interface Site {
  /** The first is the default. */
  players: { name: string; file: string }[];
  /** What no server does here, and why; empty for what one does. */
  unavailable: { video: string; training: string };
  maxUploadBytes: number;
  /** Where the local server is as a rule. Empty without one. */
  usualAddress: string;
}

/** Filled before any screen is shown. */
export const site: Site = {
  players: [],
  unavailable: { video: '', training: '' },
  maxUploadBytes: 0,
  usualAddress: '',
};

export async function loadSite(): Promise<void> {
  Object.assign(site, await (await fetchOwn('site.json')).json());
}
