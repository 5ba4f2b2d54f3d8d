import type { FromWorker, ToWorker } from './protocol';
import { WasmEngine } from './wasm';

let module: WebAssembly.Module;
let engine: WasmEngine | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if ('module' in data) {
    module = data.module;
    return;
  }
  try {
    engine ??= new WasmEngine(module, (progress) => {
      send({ progress });
    });
    send(engine.call(data.request, data.bytes));
  } catch (trap) {
    engine = undefined;
    send({ error: `the engine gave up, perhaps for lack of memory (${String(trap)})`, code: 'other', values: {} });
  }
});
