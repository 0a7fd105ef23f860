import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");

export const BINARY = process.env.SUREFOOT ?? join(ROOT, "target/release/surefoot");

/** A folder outside the checkout, which is removed on exit. */
export const SCRATCH = mkdtempSync(join(tmpdir(), "surefoot-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/** Writes a file into the scratch folder, and gives its path. */
export function scratchFile(name, contents) {
  const path = join(SCRATCH, name);
  writeFileSync(path, contents);
  return path;
}

/** Runs a program in the scratch folder, and gives what it prints, with its errors if it fails. Any other exit code than `expected` throws. */
export function run(program, parameters, expected = 0) {
  const { error, status, stdout, stderr } = spawnSync(program, parameters, { cwd: SCRATCH, encoding: "utf8" });
  if (error || status !== expected) throw error ?? new Error(`${program} exited with ${status}\n${stdout}${stderr}`);
  return status === 0 ? stdout : stdout + stderr;
}

/** Packs the package, and installs it into a new project in the scratch folder. */
export function installPackage() {
  scratchFile("package.json", '{ "type": "module" }');
  run("npm", ["pack", join(import.meta.dirname, "..")]);
  const tarball = readdirSync(SCRATCH).find((name) => name.endsWith(".tgz"));
  run("npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
}

/** Runs the native `surefoot`. */
export function native(parameters, expected) {
  return run(BINARY, parameters, expected);
}

export function nativeVerdict(replay) {
  return JSON.parse(native(["verify", "--json", replay]));
}

/** Plays a scenario's file natively, and gives the replay's path and the final hash. */
export function nativeRun(scenario) {
  const replay = join(mkdtempSync(join(SCRATCH, "run-")), "native.replay");
  native(["run", scenario, "--record", replay]);
  return { replay, hash: nativeVerdict(replay).final_hash };
}
