// usage: node run.js MODEL.onnx PLANES PIXELS
// Runs a model in ONNX Runtime on pictures given as a text of 0 and 1, and prints its outputs as JSON.
import { readFileSync } from 'node:fs';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';

const [model, planes, pixels] = process.argv.slice(2);
env.wasm.numThreads = 1;
const session = await InferenceSession.create(readFileSync(model));
const shape = [pixels.length / planes / 400, Number(planes), 20, 20];
const { logits, probabilities } = await session.run({ picture: new Tensor(Float32Array.from(pixels, Number), shape) });
console.log(JSON.stringify({ shape: logits.dims, logits: [...logits.data], probabilities: [...probabilities.data] }));
