import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { before, test } from "node:test";
import { defaultSettings } from "surefoot";
import { installPackage, nativeRun, nativeVerdict, run, scratchFile } from "./native.js";

const PACKAGE = join(import.meta.dirname, "..");

before(installPackage);

test("the example, on the packed package outside the checkout, reaches the native hash", () => {
  const script = scratchFile("match.js", readFileSync(join(PACKAGE, "examples/match.js")));
  const printed = run(process.execPath, [script, "match.replay"]);
  const { hash } = nativeRun(join(import.meta.dirname, "match.toml"));
  assert.equal(printed.trim().split("\n").at(-1), hash);
  assert.equal(nativeVerdict("match.replay").final_hash, hash);
  for (const event of ["0 stepped", "0 jumped", "1 landed", "0 pushed"]) assert.ok(printed.includes(event), event);
});

test("the packed types compile, refuse misuse and name every setting", () => {
  const source = `
    import { LevelBuilder, Simulation, type Settings } from "surefoot";
    export const settings: Settings = ${JSON.stringify(defaultSettings())};
    const simulation = new Simulation(new LevelBuilder().build());
    simulation.step([{ character: 0, move: [1, 0, 0] }], [{ type: "jump", character: 0 }]);
    // @ts-expect-error A teleport needs a position.
    simulation.step([], [{ type: "teleport", character: 0 }]);
  `;
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"];
  assert.equal(run(process.execPath, [compiler, ...options, scratchFile("user.ts", source)]), "");
});

test("the guide shows the example as it is", () => {
  const example = readFileSync(join(PACKAGE, "examples/match.js"), "utf8");
  assert.ok(readFileSync(join(PACKAGE, "../../docs/javascript.md"), "utf8").includes(example));
});
