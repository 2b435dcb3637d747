// Usage: node run.mjs MODULE.wasm
import { readFileSync } from "node:fs";

function print(text, length) {
  console.log(Buffer.from(instance.exports.memory.buffer, text, length).toString());
}

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { print } });
process.exitCode = instance.exports.self_test() === 0 ? 0 : 1;
