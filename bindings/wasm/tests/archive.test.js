import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Replay, diff, verify } from "surefoot";
import { ROOT, nativeVerdict } from "./native.js";

const DIRECTORY = join(ROOT, "replays/v1");

for (const line of readFileSync(join(DIRECTORY, "expected.txt"), "utf8").trim().split("\n")) {
  const [name, expectedHash] = line.split(" ");

  test(`${name} of version 1 verifies, plays and compares as it did in that release`, () => {
    const path = join(DIRECTORY, name);
    const bytes = readFileSync(path);
    const { status, finalHash, historyHash } = verify(bytes);
    assert.deepEqual([status, finalHash, historyHash], ["ok", expectedHash, nativeVerdict(path).history_hash]);

    const replay = new Replay(bytes);
    replay.step();
    const firstPoses = replay.poses();
    while (replay.step());
    assert.equal(replay.hash(), expectedHash);
    replay.seek(replay.firstTick + 1);
    assert.deepEqual(replay.poses(), firstPoses);
    assert.equal(diff(bytes, bytes).parting, null);
  });
}
