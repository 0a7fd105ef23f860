// Movement modes, hitboxes, box queries, entities and random numbers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LevelBuilder, Pose, Random, Simulation, presetSettings, verify } from "surefoot";

const character = 7;
const [FLOOR, WALL] = [0, 1];

/** A floor at y = 0, a wall 2 m tall whose face is at x = 5, water beyond x = −10, and a character at the origin. */
function createSimulation() {
  const builder = new LevelBuilder();
  builder.addCollider({ shape: { type: "box", size: [80, 1, 80] }, position: [0, -0.5, 0] });
  builder.addCollider({ shape: { type: "box", size: [2, 2, 8] }, position: [6, 1, 0] });
  builder.addCollider({
    shape: { type: "box", size: [10, 8, 8] },
    position: [-15, 0, 0],
    surface: { volume: "water" },
  });
  const simulation = new Simulation(builder.build());
  simulation.apply({ type: "spawn", character, position: [0, 0.01, 0] });
  return simulation;
}

function holdInput(simulation, controls, tickCount) {
  for (let tick = 0; tick < tickCount; tick++) simulation.step([{ character, ...controls }]);
  return simulation.character(character);
}

function assertNear(actual, expected) {
  assert.ok(Math.abs(actual - expected) < 0.002, `${actual} is not ${expected}`);
}

test("a preset, sprint and root motion set the speed", () => {
  const [simulation, settings] = [createSimulation(), presetSettings("parkour", 60)];
  simulation.apply({ type: "setSettings", profile: 0, settings });
  const { velocity, buttons } = holdInput(simulation, { move: [0, 0, 1], sprint: true }, 60);
  assert.deepEqual([velocity[2], buttons.sprint], [settings.sprint_speed, true]);
  assertNear(holdInput(simulation, { rootMotion: [0, 0, 0.05] }, 2).velocity[2], 3);
  assert.throws(() => presetSettings("racing", 60), /"racing" is not one of/);
  assert.throws(() => holdInput(simulation, { move: [1, 0, 0], rootMotion: [1, 0, 0] }, 1), /only one of/);
});

test("one setting changes for one character, with a value of its own type", () => {
  const simulation = createSimulation();
  const changes = { radius: 0.25, walk_off_ledges: false, foot: "flat", max_fall_speed: "none" };
  for (const [setting, value] of Object.entries(changes))
    simulation.apply({ type: "setSetting", character, setting, value });
  assert.deepEqual(simulation.characterSettings(character), { ...simulation.settings(0), ...changes });
  assert.equal(simulation.poses()[Pose.radius], 0.25);
  assert.throws(() => simulation.apply({ type: "setSetting", character, setting: "foot", value: true }), /foot/);
});

test("modes are entered, reported and recorded", () => {
  const simulation = createSimulation();
  holdInput(simulation, {}, 2);
  simulation.startRecording();
  simulation.step([], [{ type: "setMode", character, mode: "fly" }]);
  const { previous, mode } = simulation.events().find(({ type }) => type === "modeChanged");
  assert.deepEqual([previous, mode], ["walk", "fly"]);
  assertNear(holdInput(simulation, { forward: 1, pitch: 90 }, 30).velocity[1], 6);

  simulation.step([], [{ type: "requestMove", character, displacement: [-14, -2, 0], customMode: 3 }]);
  assert.equal(simulation.character(character).customMode, 3);
  assert.equal(holdInput(simulation, {}, 5).mode, "swim");
  assertNear(simulation.probe(character).measureSubmersion(), 1.8);
  assert.equal(verify(simulation.finishRecording()).status, "ok");
});

test("layered moves and the tether can be read back", () => {
  const simulation = createSimulation();
  simulation.step(
    [],
    [
      { type: "addMove", character, velocity: [0, 0, 3], ticks: 10, blend: "horizontal" },
      { type: "setTether", character, anchor: [0, 4, 0], length: 5 },
    ],
  );
  const { layeredMoves, tether } = simulation.character(character);
  assert.deepEqual(layeredMoves, [{ velocity: [0, 0, 3], remainingTicks: 9, blend: "horizontal" }]);
  assert.deepEqual(tether, { anchor: [0, 4, 0], length: 5, collider: null });
});

test("probes find the ground, a wall and a ledge from any position", () => {
  const simulation = createSimulation();
  const probe = simulation.probe(character, [4, 1, 0]);
  assertNear(probe.findGround(5).distance, 0.99);
  assert.deepEqual([probe.findWall(1).collider, simulation.probe(character).findWall(1)], [WALL, undefined]);
  assertNear(probe.findLedge([1, 0, 0], 1, 2).height, 1);
  assert.throws(() => simulation.probe(8).findWall(1), /no character 8/);
});

test("a ray reports the tag of a hitbox", () => {
  const simulation = createSimulation();
  simulation.apply(
    { type: "setHitbox", character, tag: 0, radius: 0.25, position: [0, 1.5, 0] },
    { type: "setHitbox", character, tag: 4, size: [1, 1, 1], position: [0, 3, 0], attachment: "yaw" },
  );
  const castAt = (height, filter) => simulation.castRay([0, height, -5], [0, 0, 1], 9, filter);
  assert.deepEqual([castAt(1.5).hitbox, castAt(3).hitbox, castAt(0.5)], [0, 4, undefined]);
  assert.equal("hitbox" in castAt(0.5, { hitboxes: false }), false);
  const shapes = simulation.hitboxes(character).map(({ shape }) => shape);
  assert.deepEqual(shapes, [
    { type: "sphere", radius: 0.25 },
    { type: "box", size: [1, 1, 1] },
  ]);
});

test("a box is swept and tested at any rotation", () => {
  const simulation = createSimulation();
  const box = { position: [2, 0.5, 0], size: [1, 1, 1] };
  assertNear(simulation.sweepBox(box, [9, 0, 0]).distance, 2.5);
  assertNear(simulation.sweepBox({ ...box, rotation: [0, 45, 0] }, [9, 0, 0]).distance, 3 - Math.SQRT1_2);
  assert.deepEqual(simulation.overlapsBox(box), []);
  assert.deepEqual(simulation.overlapsBox({ ...box, rotation: [45, 0, 0] })[0].obstacle, { collider: FLOOR });
  assert.throws(() => simulation.overlapsBox({ ...box, size: [1, 1] }), /`size` must be three numbers/);
});

test("entities, groups and compound shapes are built and read", () => {
  const builder = new LevelBuilder();
  const hulls = [0, 5].map((x) => [x, 0, 0, x + 1, 0, 0, x, 1, 0, x, 0, 1]);
  const id = builder.addCollider({ shape: { type: "compound", hulls }, surface: { playerClip: true } });
  const door = { class: "func_door", name: "gate", position: [1, 2, 3], properties: { speed: "2" }, colliders: [id] };
  builder.addEntity({ class: "light" });
  builder.addEntity(door);
  builder.addToGroup("doors", [id]);
  const level = builder.build();
  const expected = { ...door, rotation: [0, 0, 0, 1], unitLength: 1 };
  assert.deepEqual([level.entities().length, level.entities("gate"), level.owner(id)], [2, [expected], expected]);
  assert.deepEqual([[...level.find("doors")], level.shapeType(0)], [[id], "compound"]);
  assert.equal(level.colliders()[id].surface.playerClip, true);
});

test("the generator gives the reference sequence and rolls back", () => {
  const random = new Random(42);
  assert.deepEqual([random.nextUint32(), random.nextUint32()], [0xa15c02b7, 0x7b47f409]);
  const { bits } = random;
  const draw = () => [
    random.nextInt(-9, -7),
    random.nextNumber(2, 3),
    random.nextBoolean(1),
    random.nextDirection([0, 0, 1], 1),
  ];
  const [integer, number, flag, direction] = draw();
  assert.ok(integer >= -9 && integer <= -7 && number >= 2 && number <= 3 && flag && direction[2] > 0.999);
  random.bits = bits;
  assert.deepEqual(draw(), [integer, number, flag, direction]);
});
