// Compiles the crate to WebAssembly, and writes it to generated/ as base64, with its glue.

import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
/** Chromium compiles no larger module synchronously on the main thread. */
const MAX_MODULE_BYTES = 8 << 20;

function run(command, ...parameters) {
  const { error, status } = spawnSync(command, parameters, { stdio: "inherit" });
  if (error) console.error(`${command} could not be run: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

process.chdir(import.meta.dirname);
run("cargo", "build", "--release", "--target", TARGET, "--target-dir", "target");
const module = `target/${TARGET}/release/surefoot_wasm.wasm`;
run("cargo", "run", "--package", "bindgen", "--target-dir", "target", "--", module, "generated");
const bytes = readFileSync("generated/surefoot_bg.wasm");
if (bytes.length > MAX_MODULE_BYTES) throw new Error(`the module has ${bytes.length} bytes, over ${MAX_MODULE_BYTES}`);
writeFileSync("generated/module.js", `export default "${bytes.toString("base64")}";\n`);
writeFileSync("generated/module.d.ts", "declare const base64: string;\nexport default base64;\n");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
