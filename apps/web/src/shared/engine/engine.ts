import { fetchGzipped, scriptAddress } from '../site_files';
import { Cancelled, inPageWords } from './failure';
import type { Calls, FromWorker, ToWorker } from './protocol';

export interface PlayerFile {
  name: string;
  bytes(): Promise<Uint8Array>;
}

interface Waiting {
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Not by streaming, which needs a content type that a plain host may not send. */
export function compileEngine(): Promise<WebAssembly.Module> {
  return (compiled ??= fetchGzipped('engine.wasm.gz').then((bytes) => WebAssembly.compile(bytes as BufferSource)));
}

/** The C++ engine in a worker of its own. Calls are answered in order. */
export class Engine {
  onProgress: (fraction: number) => void = () => undefined;

  private worker: Worker | undefined;
  private waiting: Waiting[] = [];
  private player: PlayerFile | undefined;
  private stops = 0;

  async call<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name][0],
    bytes: Uint8Array = new Uint8Array(),
  ): Promise<Calls[Name][1]> {
    const worker =
      this.worker ??
      this.start(...(await this.unlessStopped(Promise.all([compileEngine(), scriptAddress('worker.js')]))));
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      worker.postMessage({ request: { call: name, ...request }, bytes } satisfies ToWorker);
    });
  }

  /** Makes this the engine's player. A game that another was playing is over. */
  async use(player: PlayerFile): Promise<void> {
    if (this.player === player) return;
    this.player = undefined;
    await this.call('load', { name: player.name }, await this.unlessStopped(player.bytes()));
    this.player = player;
  }

  /** Ends whatever it is doing, at once. The next call finds a fresh engine. */
  stop(reason: Error = new Cancelled()): void {
    this.stops++;
    this.worker?.terminate();
    this.worker = this.player = undefined;
    for (const call of this.waiting.splice(0)) call.reject(reason);
  }

  private async unlessStopped<Value>(promise: Promise<Value>): Promise<Value> {
    const stops = this.stops;
    const value = await promise;
    if (stops !== this.stops) throw new Cancelled();
    return value;
  }

  private start(module: WebAssembly.Module, script: string): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(script);
    worker.postMessage({ module } satisfies ToWorker);
    worker.onerror = () => {
      this.stop(new Error('the engine could not be started; reload the page'));
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ('progress' in data) {
        this.onProgress(data.progress);
      } else if ('error' in data) {
        this.player = undefined;
        this.waiting.shift()?.reject(new Error(inPageWords(data)));
      } else {
        this.waiting.shift()?.resolve(data.reply);
      }
    };
    return (this.worker = worker);
  }
}

/** For work that keeps something in the engine, or that may be long. */
export async function withEngine<Value>(work: (engine: Engine) => Promise<Value>): Promise<Value> {
  const engine = new Engine();
  try {
    return await work(engine);
  } finally {
    engine.stop();
  }
}
