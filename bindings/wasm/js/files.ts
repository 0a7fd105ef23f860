import { asBytes, type Bytes } from "./json.js";
import * as wasm from "./module.js";

/** Copies files, keyed by path, into the module's memory. The call that receives the result frees it. */
export function copyFiles(files: Record<string, Bytes>): wasm.Files {
  const copies = new wasm.Files();
  for (const [path, contents] of Object.entries(files)) copies.add(path, asBytes(contents));
  return copies;
}
