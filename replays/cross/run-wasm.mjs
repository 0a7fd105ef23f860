// Runs a program built for either WebAssembly target: node run-wasm.mjs FILE
import { readFileSync } from 'node:fs';
import { WASI } from 'node:wasi';

const wasi = new WASI({ version: 'preview1', returnOnExit: true });
// Debian's wasi-libc is older than Rust's library expects. What it lacks is imported from "env", and fails if called.
const env = new Proxy({}, { get: (_, name) => () => { throw new Error(`wasi-libc has no ${name}`); } });
const host = {
  print_line: (start, length) => console.log(Buffer.from(instance.exports.memory.buffer, start, length).toString()),
};
const imports = { ...wasi.getImportObject(), env, host };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), imports);
process.exitCode = instance.exports._start ? wasi.start(instance) : instance.exports.main(0, 0);
