import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { History, Replay, Smoother, botInput, diff, tuningFingerprint, verify } from "surefoot";
import { rules, start } from "../examples/rollback.js";
import { ROOT, nativeVerdict, scratchFile } from "./native.js";

const TICK_COUNT = 150;

/** Both players jump at tick 10, and reverse their sticks at tick 50, just before they land. */
function getInput(tick) {
  return Int8Array.of(tick < 50 ? 127 : -127, tick === 10 ? 1 : 0);
}

/** Plays a recorded match in which the inputs of seat 1 arrive `delay` ticks late. */
function playMatch(gameRules, delay, readInput = getInput) {
  const history = new History(start, { seats: 2, rules: gameRules });
  const updates = [];
  history.startRecording();
  for (let frame = 0; frame < TICK_COUNT + delay; frame++) {
    if (frame >= delay) history.setInput(frame - delay, 1, readInput(frame - delay, 1));
    if (frame < TICK_COUNT) {
      history.setInput(frame, 0, readInput(frame, 0));
      assert.ok(history.advance());
    }
    while (history.confirm());
    updates.push(...history.settle());
  }
  return { history, updates, replay: history.finishRecording() };
}

function listGameStatuses({ updates }, character) {
  return updates.filter(({ event }) => event.value?.bounced === character).map(({ status }) => status);
}

test("late inputs give the match that punctual ones give, and the native binary verifies it", () => {
  const [punctual, late] = [0, 6].map((delay) => playMatch(rules, delay));
  assert.deepEqual([punctual.history.resimulatedTicks, late.history.resimulatedTicks > 0], [0, true]);
  assert.deepEqual(late.replay, punctual.replay);
  assert.deepEqual(late.history.checksumsAt(TICK_COUNT), punctual.history.checksumsAt(TICK_COUNT));
  assert.deepEqual(
    [0, 4].map((offset) => late.history.gameState().getUint32(offset, true)),
    [1, 1],
  );
  const { status, final_hash: finalHash } = nativeVerdict(scratchFile("rules.replay", late.replay));
  assert.deepEqual([status, finalHash], ["ok", late.history.hash()]);
});

test("without rules a history plays plain movement, which the native binary reruns", () => {
  const { history, replay } = playMatch(undefined, 5, (tick, seat) =>
    seat === 0 ? { forward: 1, yaw: tick } : botInput(4, tick, 60),
  );
  assert.equal(nativeVerdict(scratchFile("movement.replay", replay)).final_hash, history.hash());
  assert.deepEqual([verify(replay).checkedGame, history.confirmedTick], [true, TICK_COUNT]);
});

test("a reaction takes effect in the tick of its event", () => {
  const { updates, replay } = playMatch(rules, 0);
  const { tick } = updates.find(({ event }) => event.type === "game");
  const playback = new Replay(replay);
  playback.seek(tick + 1);
  assert.ok(playback.events().some(({ type }) => type === "landed"));
  assert.equal(playback.character(0).velocity[1], 6);
});

test("an event that a rollback changes slightly is reported once if the rules say that it is the same", () => {
  assert.deepEqual(listGameStatuses(playMatch(rules, 6), 1), ["new", "confirmed"]);
  const strict = playMatch({ ...rules, isSameEvent: undefined }, 6);
  assert.deepEqual(listGameStatuses(strict, 1).sort(), ["cancelled", "confirmed", "new", "new"]);
});

test("the rules predict missing inputs, and see empty and released seats", () => {
  const seen = [];
  const tick = (state, players, { releasedSeats }) =>
    seen.push([...players.map((input) => input && input.getUint16(0)), ...releasedSeats]);
  const history = new History(start, { seats: 2, window: 2, rules: { ...rules, tick } });
  history.setInput(0, 0, Uint8Array.of(1, 1));
  history.setInput(0, 1, null);
  history.releaseSeat(1, 1);
  assert.deepEqual([history.advance(), history.advance(), history.advance()], [true, true, false]);
  assert.deepEqual(seen, [
    [0x0101, null],
    [0x0100, null, 1],
  ]);
});

test("a replay is verified with the rules, and refused under another tuning", () => {
  const { replay } = playMatch(rules, 0);
  assert.deepEqual([verify(replay).checkedGame, verify(replay, { rules }).checkedGame], [false, true]);
  assert.equal(verify(replay, { rules }).status, "ok");
  assert.equal(verify(replay, { rules: { ...rules, react: undefined } }).status, "mismatch");
  assert.throws(
    () => verify(replay, { rules: { ...rules, tuning: "other" } }),
    new RegExp(tuningFingerprint(rules).slice(0, 16)),
  );
  assert.equal(tuningFingerprint({ ...rules, tuning: undefined }), undefined);
});

test("a snapshot brings a peer back in sync, and a dump names the field that differed", () => {
  const [left, right] = [0, 1].map(() => new History(start, { seats: 2, rules }));
  for (const history of [left, right]) history.forceConfirm();
  right.setInput(1, 0, Int8Array.of(127, 0));
  for (const history of [left, right]) history.forceConfirm();
  assert.ok(diff(left.writeDump(), right.writeDump()).parting.differences.some(({ field }) => field === "velocity"));
  assert.ok(left.differences(right).some(({ field }) => field === "velocity"));
  right.restore(left.confirmedSnapshot());
  assert.deepEqual([right.checksumsAt(2), left.differences(right)], [left.checksumsAt(2), []]);
});

test("a smoother eases a correction away", () => {
  const [history, smoother] = [new History(start, { seats: 1, window: 60 }), new Smoother(0)];
  const measureError = () => {
    history.advance();
    history.settle();
    smoother.follow(history);
    return history.character(0).position[0] - smoother.pose(1).position[0];
  };
  for (let tick = 0; tick < 15; tick++) assert.equal(measureError(), 0);
  history.setInput(0, 0, { move: [1, 0, 0] });
  assert.ok(measureError() > 0.5);
  assert.ok(Array.from({ length: 40 }, measureError).at(-1) < 0.01);
});

test("misuse and an exception in the rules throw, and the module goes on working", () => {
  const create = (changes) => new History(start, { seats: 1, rules: { ...rules, ...changes } });
  assert.throws(() => create({ inputSize: 65 }), /`inputSize` must be a whole number from 0 to 64/);
  assert.throws(() => create({}).setInput(0, 0, new Uint8Array(3)), /`input` must be 2 bytes long, not 3/);
  assert.throws(() => create({}).setInput(8, 0, null), /too far ahead/);
  assert.throws(
    () => create({ react: (state, { steer }) => steer({ character: 0 }) }).advance(),
    /`steer` cannot be called in `react`/,
  );

  let escapedWorld;
  create({ tick: (state, players, { world }) => (escapedWorld = world) }).advance();
  assert.throws(() => escapedWorld.tick, /only during a callback/);

  const failed = create({ tick: (state, players, { command }) => command({ type: "jupm" }) });
  assert.throws(() => failed.advance(), /jupm/);
  assert.throws(() => failed.settle(), /jupm/);
  assert.ok(create({}).advance());
});

test("the guide shows the rules of the example as they are", () => {
  const example = readFileSync(join(import.meta.dirname, "../examples/rollback.js"), "utf8");
  assert.ok(readFileSync(join(ROOT, "docs/javascript.md"), "utf8").includes(example));
});
