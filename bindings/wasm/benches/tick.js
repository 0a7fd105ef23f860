// The cost of a tick through the package, against the native `surefoot bench` on the same match, and of a rollback.

import assert from "node:assert/strict";
import { History, Scenario, Simulation } from "surefoot";
import { native, nativeRun, scratchFile } from "../tests/native.js";

const TICKS = 300;
const TICKS_BETWEEN_TURNS = 30;
const LATENESS = 8;
const ROUNDS = 3;
const MILLISECONDS = 700;

/** Rolling ground with blocks to step on and to walk round. */
function levelText(side) {
  const samples = Array.from({ length: side + 1 }, (_, index) => index);
  const heights = samples.map((z) => samples.map((x) => +(0.5 * Math.sin(x / 3) * Math.cos(z / 4)).toFixed(2)));
  const places = samples.filter((index) => index % 6 === 0);
  const blocks = places.flatMap((x) =>
    places.map((z) => `{ shape = "box", size = [1.5, ${(x + z) % 12 ? 1 : 5}, 1.5], position = [${x}, 0, ${z}] }`),
  );
  return `collider = [{ shape = "heightfield", cell_size = 1, heights = ${JSON.stringify(heights)} }, ${blocks}]`;
}

/** Everyone runs in a circle of their own, and jumps now and then. */
function inputsAt(tick, count) {
  return Array.from({ length: count }, (_, character) => character)
    .filter((character) => tick === 0 || (tick + 7 * character) % TICKS_BETWEEN_TURNS === 0)
    .map((character) => {
      const angle = character * 2.4 + tick / 40;
      const move = [Math.cos(angle), 0, Math.sin(angle)].map((value) => Math.round(value * 64) / 64);
      return { character, move, jump: Math.floor(tick / TICKS_BETWEEN_TURNS + character) % 8 === 0 };
    });
}

function scenarioText(count, script) {
  const columns = Math.ceil(Math.sqrt(count));
  const entries = Array.from({ length: count }, () => []);
  script.forEach((inputs, tick) =>
    inputs.forEach(({ character, move, jump }) =>
      entries[character].push(`{ tick = ${tick}, move = [${move}], jump = ${jump} }`),
    ),
  );
  const place = (index) => 13.5 + 3 * index;
  const characters = entries.map(
    (input, id) =>
      `{ position = [${place(id % columns)}, 0.7, ${place(Math.floor(id / columns))}], input = [${input}] }`,
  );
  return `ticks = ${TICKS}\n${levelText(3 * columns + 27)}\ncharacter = [${characters}]`;
}

/** Nanoseconds for a tick in the fastest repeat, as `surefoot bench` counts them. */
function time(simulation, start, script, afterStep) {
  let best = Infinity;
  for (const end = performance.now() + MILLISECONDS; performance.now() < end;) {
    simulation.restore(start);
    const started = performance.now();
    for (const inputs of script) {
      simulation.step(inputs);
      afterStep?.();
    }
    best = Math.min(best, ((performance.now() - started) * 1e6) / TICKS);
  }
  return best;
}

/** Nanoseconds for a frame of plain movement in which the first player's input always changes, and arrives late. */
function timeRollback(simulation, script, count) {
  const history = new History(simulation, { seats: count, window: LATENESS + 2 });
  const held = [];
  const started = performance.now();
  script.forEach((inputs, tick) => {
    for (const { character, ...controls } of inputs) held[character] = controls;
    for (let seat = 1; seat < count; seat++) history.setInput(tick, seat, held[seat]);
    if (tick >= LATENESS) history.setInput(tick - LATENESS, 0, { move: [Math.cos(tick / 9), 0, Math.sin(tick / 9)] });
    history.advance();
    while (history.confirm());
    history.settle();
  });
  return ((performance.now() - started) * 1e6) / TICKS;
}

function measure(count) {
  const script = Array.from({ length: TICKS }, (_, tick) => inputsAt(tick, count));
  const path = scratchFile("bench.toml", scenarioText(count, script));
  // Only the level and the start come from the scenario: every input crosses from JavaScript.
  const source = new Simulation(new Scenario(scenarioText(count, [])));
  const [simulation, start] = [new Simulation(source.level), source.save()];

  const rounds = Array.from({ length: ROUNDS }, () => [
    JSON.parse(native(["bench", path, "--json", "--millis", String(MILLISECONDS)])).ns_per_character_tick * count,
    time(simulation, start, script),
    time(simulation, start, script, () => simulation.poses()),
    timeRollback(source, script, count),
  ]);
  assert.equal(simulation.hash(), nativeRun(path).hash, "both must have played the same match");
  const [rust, wasm, withPoses, rollback] = [0, 1, 2, 3].map((column) =>
    Math.min(...rounds.map((round) => round[column])),
  );
  const rounded = (value) => +value.toFixed(2);
  return {
    characters: count,
    "Rust, µs": rounded(rust / 1000),
    "WebAssembly, µs": rounded(wasm / 1000),
    ratio: rounded(wasm / rust),
    "with poses(), µs": rounded(withPoses / 1000),
    "a frame with a rollback, µs": rounded(rollback / 1000),
  };
}

console.table([4, 1000].map(measure));
