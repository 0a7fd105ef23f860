import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { LevelBuilder, Replay, Scenario, Simulation, botInput, diff, encodeInput, placedId, verify } from "surefoot";
import { ROOT, SCRATCH, native, nativeRun, scratchFile } from "./native.js";

const PLAYGROUND = join(ROOT, "examples/playground.toml");
const YARD = `
  ticks = 40
  shape = [{ name = "crate", shape = "box", size = [1, 1, 1] }]
  collider = [
    { name = "floor", shape = "box", size = [40, 1, 40], position = [0, -0.5, 0] },
    { name = "door", shape = "box", size = [1, 2, 1], position = [9, 1, 0], driven = true },
  ]
`;

function inlineToml(object) {
  return `{ ${Object.entries(object)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
    .join(", ")} }`;
}

/** Fails, with the cause, unless what `play` feeds to `base` matches the native run of `scripted` on every tick. */
function assertSameMatch(scripted, base, play) {
  const { replay, hash } = nativeRun(scratchFile("scripted.toml", scripted));
  const scenario = new Scenario(base);
  const simulation = new Simulation(scenario);
  simulation.startRecording();
  while (simulation.tick < scenario.ticks) simulation.step(...play(simulation.tick));
  const { parting, message } = diff(readFileSync(replay), simulation.finishRecording());
  assert.equal(parting, null, message);
  assert.equal(simulation.hash(), hash);
}

test("the playground gives the native hash", () => {
  const text = readFileSync(PLAYGROUND, "utf8");
  assertSameMatch(text, text, () => []);
});

test("every kind of input means what it means in a scenario, as an object and as bytes", () => {
  const kinds = [
    { move: [0.5, 0, -1], yaw: 30, jump: true },
    { velocity: [-7, 0, 2], crouch: true },
    { displacement: [0.1, 0.2, -0.3], drop: true },
    { forward: 1, right: -0.5, yaw: -135 },
    { right: 1 },
  ];
  const scenario = (inputOf) =>
    `${YARD}\ncharacter = [${kinds.map((kind, id) => `{ position = [0, 0.01, ${3 * id}], input = [${inputOf(kind)}] }`)}]`;
  const [scripted, base] = [scenario((kind) => inlineToml({ tick: 0, ...kind })), scenario(() => "")];
  assertSameMatch(scripted, base, () => [kinds.map((kind, character) => ({ character, ...kind }))]);
  assertSameMatch(scripted, base, () => [kinds.map((kind, character) => ({ character, bytes: encodeInput(kind) }))]);
});

test("a bot presses what the native one presses", () => {
  const scenario = (extra) => `${YARD}\ncharacter = [{ position = [0, 0.01, 0] ${extra} }]`;
  assertSameMatch(scenario(", bot = 7"), scenario(""), (tick) => [[{ character: 0, bytes: botInput(7, tick, 60) }]]);
});

test("every command means what it means in a scenario", () => {
  const actions = [
    ["jump"],
    ["stop"],
    ["dropThrough"],
    ["declareGrounded"],
    ["impulse", { velocity: [1, 2, 3] }],
    ["setVelocity", { velocity: [3, 2, 1] }],
    ["override", { velocity: [0, 1, 4], ticks: 3 }],
    ["freeze", { ticks: 2 }],
    ["teleport", { position: [1, 5, 1] }],
    ["translate", { offset: [0, 1, 0] }],
    ["resize", { height: 1.5 }],
    ["resize"],
    ["setGravity"],
    ["setActive", { active: false }],
    ["despawn"],
  ].map(([type, fields]) => [
    { do: type.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`), character: 0, ...fields },
    { type, character: 0, ...fields },
  ]);
  const [collider, pose] = [placedId(0), { position: [9, 1.25, 0], rotation: [0, 5, 0] }];
  const pairs = [
    ...actions,
    [
      { do: "move", collider: "door", ...pose },
      { type: "setMoverPose", collider: 1, ...pose },
    ],
    [
      { do: "switch", collider: "door", enabled: false },
      { type: "switch", collider: 1, enabled: false },
    ],
    [
      { do: "place", collider: "box", shape: "crate", position: [5, 1, 5], tag: 3 },
      { type: "place", collider, shape: 2, position: [5, 1, 5], surface: { tag: 3 } },
    ],
    [
      { do: "move", collider: "box", ...pose },
      { type: "movePlaced", collider, ...pose },
    ],
    [
      { do: "remove", collider: "box" },
      { type: "remove", collider },
    ],
  ];
  const base = `${YARD}\ncharacter = [{ position = [0, 0.01, 0] }]`;
  const scripted = `${base}\ncommand = [${pairs.map(([command], tick) => inlineToml({ tick, ...command }))}]`;
  assertSameMatch(scripted, base, (tick) => [[], pairs.slice(tick, tick + 1).map(([, command]) => command)]);
});

test("every shape, surface and motion gives the level that a scenario gives", () => {
  const corners = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const vertices = new Float32Array(corners.flat());
  const builder = new LevelBuilder();
  const waypoints = [
    { position: [0, 2, 0], seconds: 1 },
    { position: [0, 0, 0], seconds: 1 },
  ];
  [
    { shape: { type: "box", size: [1, 2, 3] }, position: [1, 2, 3], rotation: [10, 20, 30], name: "a", enabled: false },
    { shape: { type: "sphere", radius: 2 }, surface: { sensor: true, tag: 5, layers: 6 } },
    { shape: { type: "capsule", radius: 1, height: 3 }, motion: { type: "constant", velocity: [1, 0, 0] } },
    { shape: { type: "cylinder", radius: 1, height: 3 }, motion: { type: "waypoints", waypoints } },
    { shape: { type: "hull", points: vertices }, motion: { type: "driven" }, surface: { dynamicMass: 4 } },
    {
      shape: { type: "mesh", vertices, indices: [0, 1, 2] },
      surface: { oneWay: true, conveyor: [0, 0, 2], grip: 0.5 },
    },
    {
      shape: {
        type: "heightfield",
        columns: 3,
        cellSize: [1, 2],
        heights: [0, 1, 2, 3, 4, 5],
        holes: [[1, 0]],
        sheet: true,
      },
    },
  ].forEach((collider) => builder.addCollider(collider));
  builder.addSpawnPoint({ name: "start", position: [0, 1, 0], yaw: 90 });
  const scenario = `
    spawn_point = [{ name = "start", position = [0, 1, 0], yaw = 90 }]
    collider = [
      { shape = "box", size = [1, 2, 3], position = [1, 2, 3], rotation = [10, 20, 30], name = "a", enabled = false },
      { shape = "sphere", radius = 2, sensor = true, tag = 5, layers = 6 },
      { shape = "capsule", radius = 1, height = 3, velocity = [1, 0, 0] },
      { shape = "cylinder", radius = 1, height = 3, waypoints = [{ offset = [0, 2, 0], seconds = 1 }] },
      { shape = "hull", points = ${JSON.stringify(corners)}, driven = true, dynamic_mass = 4 },
      { shape = "mesh", vertices = ${JSON.stringify(corners)}, triangles = [[0, 1, 2]], one_way = true, conveyor = [0, 0, 2], grip = 0.5 },
      { shape = "heightfield", cell_size = [1, 2], heights = [[0, 1, 2], [3, 4, 5]], holes = [[1, 0]], sheet = true },
    ]
  `;
  native(["bake", scratchFile("shapes.toml", scenario), "-o", "shapes.level"]);
  assert.deepEqual(Buffer.from(builder.build().toBytes()), readFileSync(join(SCRATCH, "shapes.level")));
});

test("a level file bakes to the native bytes", () => {
  const path = scratchFile("floor.obj", "v -9.1 0 -9\nv 9.3 0.7 -9\nv 9 3 9\nv -9 0 9.7\nf 1 4 3 2\n");
  native(["bake", path, "-o", "floor.level"]);
  const builder = new LevelBuilder();
  builder.addFile("floor.obj", readFileSync(path));
  assert.deepEqual(Buffer.from(builder.build().toBytes()), readFileSync(join(SCRATCH, "floor.level")));
});

test("a native replay is verified, sought in, and known when it is cut short or damaged", () => {
  const { replay: path, hash } = nativeRun(PLAYGROUND);
  const bytes = readFileSync(path);
  const replay = new Replay(bytes);
  const { status, ticks, finalHash } = verify(bytes);
  assert.deepEqual([status, ticks, finalHash], ["ok", replay.lastTick, hash]);

  replay.step();
  const early = replay.hash();
  replay.seek(replay.lastTick);
  assert.deepEqual([replay.hash(), replay.step()], [hash, false]);
  replay.seek(1);
  assert.equal(replay.hash(), early);

  assert.equal(verify(bytes.subarray(0, -200)).status, "cut_short");
  bytes[bytes.length >> 1] ^= 1;
  assert.throws(() => verify(bytes), /damaged/);
});
