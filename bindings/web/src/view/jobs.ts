// The work that reads a whole replay. It runs in a worker, and each job takes a progress callback first.

import { Replay, Smoother, diff, verify, type Comparison, type TickEvent, type Verdict } from "surefoot";

export type ProgressCallback = (fraction: number) => void;

/** Calls `visit` at the replay's first tick, and after each step until it ends or cannot go on. */
function playThrough(replay: Replay, onProgress: ProgressCallback, visit: () => void): void {
  const { firstTick, lastTick } = replay;
  const tryStep = () => {
    try {
      return replay.step();
    } catch {
      // The verdict says why.
      return false;
    }
  };
  try {
    do {
      visit();
      onProgress((replay.tick - firstTick) / (lastTick - firstTick || 1));
    } while (tryStep());
  } finally {
    replay.free();
  }
}

export function verifyReplay(onProgress: ProgressCallback, bytes: Uint8Array): Verdict {
  return verify(bytes, { onProgress, stopAtDamage: true });
}

export function compareReplays(onProgress: ProgressCallback, left: Uint8Array, right: Uint8Array): Comparison {
  return diff(left, right, { onProgress });
}

export function listEvents(onProgress: ProgressCallback, bytes: Uint8Array): TickEvent[] {
  const replay = new Replay(bytes, { stopAtDamage: true });
  const events: TickEvent[] = [];
  playThrough(replay, onProgress, () => replay.events().forEach((event) => events.push(event)));
  return events;
}

/** A character's feet at each tick from the replay's first. They are NaN while it is absent. */
export function tracePath(onProgress: ProgressCallback, bytes: Uint8Array, character: number): Float64Array {
  const [replay, smoother] = [new Replay(bytes, { stopAtDamage: true }), new Smoother(character)];
  const coordinates: number[] = [];
  playThrough(replay, onProgress, () => {
    smoother.observe(replay);
    coordinates.push(...(smoother.pose(1)?.position ?? [NaN, NaN, NaN]));
  });
  smoother.free();
  return new Float64Array(coordinates);
}
