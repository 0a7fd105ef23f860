// The packed package, installed in a new project, in the hosts that users load it from.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as vite7 from "vite";
import { launchChromium, vite as vite8 } from "../../web/tests/browser.js";
import { SCRATCH, installPackage, nativeRun, scratchFile } from "./native.js";

const SCENARIO = `
  ticks = 30
  collider = [{ shape = "box", size = [20, 1, 20], position = [0, -0.5, 0] }]
  character = [{ position = [0, 0.01, 0], input = [{ tick = 0, move = [1, 0, 0], jump = true }] }]
`;

let browser, expectedHash;

before(async () => {
  installPackage();
  expectedHash = nativeRun(scratchFile("walk.toml", SCENARIO)).hash;
  scratchFile(
    "simulate.js",
    `import { Scenario, Simulation } from "surefoot";
     export function simulate() {
       const simulation = new Simulation(new Scenario(${JSON.stringify(SCENARIO)}));
       while (simulation.tick < 30) simulation.step();
       return simulation.hash();
     }`,
  );
  // The page posts its message at once, so a worker that is still loading asynchronously would lose it.
  scratchFile("worker.js", 'import { simulate } from "./simulate.js"; onmessage = () => postMessage(simulate());');
  scratchFile(
    "main.js",
    `import { simulate } from "./simulate.js";
     const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
     worker.onmessage = ({ data }) => (document.title = simulate() + " " + data);
     worker.onerror = ({ message }) => reportError(new Error("in the worker: " + message));
     worker.postMessage(null);`,
  );
  scratchFile("index.html", '<script type="module" src="./main.js"></script>');
  // Electron lets a file: page load modules, and this flag makes Chromium do the same.
  browser = await launchChromium(["--allow-file-access-from-files"]);
});
after(() => browser.close());

/** Opens `url`, and returns the title that its script sets. An uncaught error rejects. */
async function readTitle(url) {
  const page = await browser.newPage();
  try {
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    const success = page.goto(url).then(() => page.waitForFunction(() => document.title, null, { timeout: 60_000 }));
    return await (await Promise.race([success, failure])).jsonValue();
  } finally {
    await page.close();
  }
}

test("a file: page loads the package without a bundler", async () => {
  const page = scratchFile(
    "unbundled.html",
    `<script type="importmap">{ "imports": { "surefoot": "./node_modules/surefoot/dist/index.js" } }</script>
     <script type="module">import { simulate } from "./simulate.js"; document.title = simulate();</script>`,
  );
  assert.equal(await readTitle(pathToFileURL(page).href), expectedHash);
});

for (const vite of [vite7, vite8]) {
  const config = { root: SCRATCH, configFile: false, logLevel: "error" };

  test(`the dev server of Vite ${vite.version} serves it to a page and a worker`, async () => {
    const server = await vite.createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
    try {
      await server.listen();
      assert.equal(await readTitle(server.resolvedUrls.local[0]), `${expectedHash} ${expectedHash}`);
    } finally {
      await server.close();
    }
  });

  test(`Vite ${vite.version} bundles it for a file: page and a worker`, async () => {
    await vite.build({ ...config, base: "./" });
    const url = pathToFileURL(join(SCRATCH, "dist/index.html")).href;
    assert.equal(await readTitle(url), `${expectedHash} ${expectedHash}`);
  });
}
