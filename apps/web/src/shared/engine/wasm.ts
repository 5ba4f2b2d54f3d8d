import { inPageWords } from './failure';
import type { Answer, Calls } from './protocol';

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve(size: number): number;
  answer(requestSize: number): number;
  reply_size(): number;
  attachment(): number;
  attachment_size(): number;
}

const NOT_SUPPORTED = 52;

/** The C++ engine. A call is a JSON request, perhaps with a file's bytes, and gets a JSON reply. */
export class WasmEngine {
  private readonly exports: Exports;

  constructor(module: WebAssembly.Module, onProgress: (fraction: number) => void) {
    // The C library asks for files and an environment that the engine never uses.
    const system: WebAssembly.ModuleImports = {};
    for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => NOT_SUPPORTED;
    system.environ_sizes_get = (count: number, size: number) => {
      const memory = new DataView(this.exports.memory.buffer);
      for (const address of [count, size]) memory.setUint32(address, 0);
      return 0;
    };
    const page = { progress: onProgress, milliseconds: () => performance.now() };
    const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system, page });
    this.exports = instance.exports as unknown as Exports;
    this.exports._initialize();
  }

  call(request: object, bytes: Uint8Array): Answer {
    const text = new TextEncoder().encode(JSON.stringify(request, wellFormed));
    const input = this.view(this.exports.reserve(text.length + bytes.length), text.length + bytes.length);
    input.set(text);
    input.set(bytes, text.length);
    const reply = this.view(this.exports.answer(text.length), this.exports.reply_size());
    const answer = JSON.parse(new TextDecoder().decode(reply)) as Answer;
    const attached = this.view(this.exports.attachment(), this.exports.attachment_size());
    if ('reply' in answer && attached.length > 0) Object.assign(answer.reply as object, { bytes: attached.slice() });
    return answer;
  }

  /** The same, for callers in the engine's own thread. An error is thrown. */
  ask<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name][0],
    bytes: Uint8Array = new Uint8Array(),
  ): Calls[Name][1] {
    const answer = this.call({ call: name, ...request }, bytes);
    if ('error' in answer) throw new Error(inPageWords(answer));
    return answer.reply as Calls[Name][1];
  }

  /** Addresses past 2 GB arrive as negative numbers. */
  private view(address: number, size: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, address >>> 0, size);
  }
}

/** Half a surrogate pair, as a file name may hold, is not valid JSON to the engine. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
}
