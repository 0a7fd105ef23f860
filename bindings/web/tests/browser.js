import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import * as vite from "vite";

export { vite };

const EXECUTABLE_NAMES = ["chromium", "chromium-browser", "google-chrome"];

function findChromium() {
  const directories = process.env.PATH.split(delimiter);
  const candidates = directories.flatMap((directory) => EXECUTABLE_NAMES.map((name) => join(directory, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH; set CHROMIUM to its full path");
  return found;
}

export function launchChromium(flags = []) {
  // This keeps Chromium's background services off the network.
  const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  return chromium.launch({ executablePath: findChromium(), args: [loopbackOnly, ...flags] });
}

/** Serves the built app on loopback. */
export function serveApp() {
  const root = join(import.meta.dirname, "..");
  return vite.preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
}
