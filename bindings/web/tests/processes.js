import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, SCRATCH, native } from "../../wasm/tests/native.js";

const PROCESS_TIMEOUT_MILLISECONDS = 180_000;

/** Starts the native binary, and kills it when the test ends. */
export function startNative(context, parameters) {
  const child = spawn(BINARY, parameters, { cwd: SCRATCH, timeout: PROCESS_TIMEOUT_MILLISECONDS });
  context.after(() => child.kill("SIGKILL"));
  let text = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (text += chunk));
  const exit = new Promise((resolve) => child.on("close", resolve));
  const describeExit = (code) => new Error(`surefoot ${parameters.join(" ")} exited with ${code}\n${text}`);
  return {
    child,
    waitForSuccess: () => exit.then((code) => (code === 0 ? text : Promise.reject(describeExit(code)))),
    /** Resolves with the first group of `pattern`, once the process has printed it. */
    waitForOutput: (pattern) =>
      new Promise((resolve, reject) => {
        const check = () => pattern.test(text) && resolve(pattern.exec(text)[1]);
        for (const stream of [child.stdout, child.stderr]) stream.on("data", check);
        exit.then((code) => reject(describeExit(code)));
        check();
      }),
  };
}

let serverCount = 0;

/** Starts `surefoot serve` on loopback, with a key of its own. */
export async function startServer(context, scenarioPath, options) {
  const name = `server-${serverCount++}`;
  const [key, replay] = [`${name}.key`, join(SCRATCH, `${name}.replay`)];
  native(["keygen", "-o", key]);
  const server = startNative(context, [
    "serve",
    scenarioPath,
    "--listen",
    "127.0.0.1:0",
    "--key",
    key,
    "--record",
    replay,
    ...options,
  ]);
  const address = await server.waitForOutput(/listening on (127\.0\.0\.1:\d+)\D/);
  const issueToken = (player, tokenOptions = []) => {
    const path = join(SCRATCH, `${name}-${player}.token`);
    native(["token", address, "--key", key, "--player", String(player), "-o", path, ...tokenOptions]);
    return path;
  };
  return {
    ...server,
    replay,
    readToken: (player, tokenOptions) => readFileSync(issueToken(player, tokenOptions)),
    startBot: (player, botOptions = []) =>
      startNative(context, ["join", address, "--token", issueToken(player), "--bot", String(player), ...botOptions]),
  };
}
