// The module is embedded and compiled synchronously. A URL would not survive a bundler that moves this file, and a
// top-level await is an error in a classic worker bundle and loses the first message in a module worker.

import moduleBase64 from "../generated/module.js";
import { initSync } from "../generated/surefoot.js";

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

initSync({ module: decodeBase64(moduleBase64) });

export * from "../generated/surefoot.js";
