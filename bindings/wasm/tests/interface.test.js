import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FOOTINGS,
  Level,
  LevelBuilder,
  MoverPose,
  Pose,
  Scenario,
  Simulation,
  Smoother,
  diff,
  placedId,
  verify,
} from "surefoot";

/** A floor at y = 0, a wall whose face is at x = 5, a lift far away, and character 7 at the origin. */
function yard() {
  const builder = new LevelBuilder();
  builder.addCollider({ shape: { type: "box", size: [40, 1, 40] }, position: [0, -0.5, 0] });
  builder.addCollider({ shape: { type: "box", size: [2, 8, 40] }, position: [6, 4, 0], name: "wall" });
  builder.addCollider({
    shape: { type: "sphere", radius: 1 },
    position: [-15, 5, 0],
    motion: { type: "constant", velocity: [0, 1, 0] },
  });
  const simulation = new Simulation(builder.build());
  simulation.apply({ type: "spawn", character: 7, position: [0, 0.01, 0] });
  return simulation;
}

function walk(simulation, ticks) {
  return Array.from({ length: ticks }).flatMap(() => {
    simulation.step([{ character: 7, move: [1, 0, 0], yaw: -90 }]);
    return simulation.events();
  });
}

function assertNear(actual, expected) {
  const near = actual.length === expected.length && expected.every((value, at) => Math.abs(actual[at] - value) < 0.002);
  assert.ok(near, `${actual} is not ${expected}`);
}

test("a walk into a wall shows in events, poses and contacts", () => {
  const simulation = yard();
  const hit = walk(simulation, 120).find(({ type }) => type === "hit");
  assert.deepEqual([hit.character, hit.obstacle], [7, { collider: 1 }]);
  assertNear([hit.speed, ...hit.normal], [4, -1, 0, 0]);

  const poses = simulation.poses();
  const field = (name, length = 1) => [...poses.subarray(Pose[name], Pose[name] + length)];
  assert.deepEqual([poses.length, poses[Pose.id], FOOTINGS[poses[Pose.footing]]], [Pose.stride, 7, "grounded"]);
  assertNear([...field("position", 3), ...field("up", 3), ...field("facing", 3)], [4.69, 0.01, 0, 0, 1, 0, 1, 0, 0]);
  assertNear([...field("radius"), ...field("height"), ...field("active")], [0.3, 1.8, 1]);
  assertNear(simulation.moverPoses().subarray(0, MoverPose.stride), [-15, 7, 0, 0, 0, 0, 1]);

  simulation.step([{ character: 7, move: [1, 0, 1] }]);
  const { ground, touching, contacts } = simulation.character(7);
  assert.deepEqual([ground, touching], [{ collider: 0 }, { sides: true, up: false, down: true }]);
  assertNear(contacts.find(({ obstacle }) => obstacle.collider === 1).normal, [-1, 0, 0]);
  assert.equal(simulation.character(8), undefined);
});

test("queries measure the yard, and heed their filter", () => {
  const simulation = yard();
  assert.deepEqual(simulation.castRay([-3, 1, 0], [2, 0, 0], 20).obstacle, { character: 7 });
  const ray = simulation.castRay([-3, 1, 0], [2, 0, 0], 20, { skipCharacters: [7] });
  assertNear([ray.obstacle.collider, ray.distance, ...ray.point, ...ray.normal], [1, 8, 5, 1, 0, -1, 0, 0]);
  assert.equal(simulation.castRay([-3, 1, 0], [0, 1, 0], 20), undefined);
  const capsule = { position: [2, 1, 5], radius: 0.5, height: 2 };
  assertNear([simulation.sweep(capsule, [9, 0, 0]).distance], [2.5]);
  assertNear(
    simulation.overlaps({ ...capsule, position: [4.75, -0.125, 5] }).map((hit) => hit.distance),
    [-0.25, -0.125],
  );
  assertNear(simulation.closestPoint([4, 3, 5], 10).point, [5, 3, 5]);
});

test("a saved state and a snapshot each give the same future, also in a fresh simulation", () => {
  const simulation = yard();
  const state = simulation.save();
  walk(simulation, 10);
  simulation.save(state);
  const snapshot = simulation.snapshot();
  walk(simulation, 30);
  const future = simulation.hash();
  for (const [target, from] of [
    [simulation, state],
    [new Simulation(Level.fromBytes(simulation.level.toBytes())), snapshot],
  ]) {
    target.restore(from);
    assert.equal(target.tick, 10);
    walk(target, 30);
    assert.equal(target.hash(), future);
  }
});

test("commands change settings, up, gravity and colliders", () => {
  const simulation = yard();
  simulation.step(
    [],
    [
      { type: "setSettings", profile: 1, settings: { max_speed: 9, steep_slopes: "hold", max_fall_speed: "none" } },
      { type: "spawn", character: 8, position: [0, 50, 0] },
      { type: "setProfile", character: 8, profile: 1 },
      { type: "setUp", character: 8, up: [1, 0, 0] },
      { type: "setGravity", character: 8, direction: [0, 0, 1] },
      { type: "place", collider: placedId(3), shape: 2, position: [-5, 5, 5] },
      { type: "switch", collider: 1, enabled: false },
      { type: "despawn", character: 99 },
    ],
  );
  const { profile, up, velocity } = simulation.character(8);
  const { max_speed, steep_slopes, max_fall_speed } = simulation.settings(profile);
  assert.deepEqual([max_speed, steep_slopes, max_fall_speed], [9, "hold", "none"]);
  assertNear([...up, ...velocity], [1, 0, 0, 0, 0, 20 / 60]);
  assert.deepEqual(
    simulation.placed().map(({ id, position }) => [id, position]),
    [[placedId(3), [-5, 5, 5]]],
  );
  assert.deepEqual([...simulation.disabledColliders()], [1]);
  const { command, reason } = simulation.events().find(({ type }) => type === "refused");
  assert.deepEqual([command, reason], [7, "there is no character 99"]);
});

test("a smoother gives the pose between two ticks", () => {
  const [simulation, smoother] = [yard(), new Smoother(7)];
  const [before, after] = [30, 1].map((ticks) => {
    walk(simulation, ticks);
    smoother.observe(simulation);
    return simulation.character(7).position[0];
  });
  assertNear(smoother.pose(0.5).position, [(before + after) / 2, 0.01, 0]);
});

test("two recordings part where their inputs do", () => {
  const [left, right] = [false, true].map((jump) => {
    const simulation = yard();
    simulation.startRecording();
    while (simulation.tick < 20) simulation.step([{ character: 7, jump: jump && simulation.tick === 12 }]);
    return simulation.finishRecording();
  });
  const { tick, cause, differences } = diff(left, right).parting;
  assert.deepEqual([tick, cause, differences[0].character], [13, "input", 7]);
});

test("a scenario is read from bytes in UTF-8 or UTF-16", () => {
  const text = '\ufeffticks = 7\ncharacter = [{ name = "Zoë", position = [0, 0, 0] }]';
  for (const source of [text, Buffer.from(text), Buffer.from(text, "utf16le")]) {
    assert.equal(new Scenario(source).cast()[0].name, "Zoë");
  }
  assert.throws(() => new Scenario(Buffer.from(text.slice(1), "latin1")), /2:26: the text is not UTF-8/);
});

test("a scenario takes its level files from memory, and is added to a given level", () => {
  const text =
    'controller = { max_speed = 2, up = [1, 0, 0] }\ncollider = [{ shape = "file", path = "art/floor.obj" }]';
  assert.deepEqual(Scenario.listLevelPaths(text), ["art/floor.obj"]);
  assert.throws(() => new Scenario(text, "a.toml"), /a\.toml:2:.*art\/floor\.obj.*not given/s);

  const builder = new LevelBuilder();
  builder.addCollider({ name: "first", shape: { type: "sphere", radius: 1 } });
  const files = { "art/floor.obj": new TextEncoder().encode("o second\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n") };
  const scenario = new Scenario(text, "a.toml", { files, builder });
  assert.deepEqual(
    scenario.level.colliders().map(({ name }) => name),
    ["first", "second"],
  );
  assert.deepEqual([scenario.settings().max_speed, scenario.computeUp([0, 0, 0])], [2, [1, 0, 0]]);
});

test("bad input throws the real message, and changes nothing", () => {
  const simulation = yard();
  const hash = simulation.hash();
  const input = (fields) => () =>
    simulation.step([
      { character: 7, jump: true },
      { character: 7, ...fields },
    ]);
  const command = (fields) => () => simulation.step([], [{ character: 7, ...fields }]);
  const settings = (settings) => () => simulation.apply({ type: "setSettings", profile: 0, settings });
  const shape = (shape) => () => new LevelBuilder().addShape(shape);
  for (const [action, message] of [
    [input({ character: -1 }), /`character` must be a whole number/],
    [input({ character: undefined }), /`character` must be a whole number/],
    [input({ move: [NaN, 0, 0] }), /`move` must be three finite numbers/],
    [input({ move: { x: 1, y: 0, z: 0 } }), /`move` must be three finite numbers/],
    [input({ move: [1, 0, 0], forward: 1 }), /only one of/],
    [input({ mvoe: [1, 0, 0] }), /no field `mvoe`/],
    [input({ bytes: new Uint8Array(3) }), /16 bytes/],
    [() => simulation.step({ character: 7 }), /`inputs` must be an array/],
    [command({ type: "jmup" }), /unknown variant `jmup`/],
    [command({ type: "teleport" }), /missing field `position`$/],
    [command({ type: "jump", height: 2 }), /unknown field `height`/],
    [command({ type: "resize", height: NaN }), /`height` holds NaN/],
    [settings({ radius: 99 }), /`radius` is 99, but must be from/],
    [settings({ maxSpeed: 1 }), /maxSpeed: there is no setting/],
    [shape({ type: "hull", points: [1, 2] }), /not a multiple of three/],
    [shape({ type: "sphere", radius: -1 }), /radius/],
    [() => simulation.castRay([0, 0, 0], [0, 0, 0], 1), /`direction` must be/],
    [() => simulation.restore(new Simulation(new LevelBuilder().build()).snapshot()), /level/],
    [() => simulation.finishRecording(), /nothing is being recorded/],
    [() => new Simulation(simulation.level, 0), /`tick_rate` is 0/],
    [() => new Scenario("tick = 3"), /1:1: .*`tick`/],
    [() => new LevelBuilder().addFile("a.obj", Buffer.from("f 1 2 3")), /a\.obj/],
    [() => verify("match.replay"), /expected bytes/],
  ]) {
    assert.throws(action, message);
  }
  assert.equal(simulation.hash(), hash);
});

test("a recording cannot be spoilt by a change between ticks", () => {
  const simulation = yard();
  const state = simulation.save();
  simulation.startRecording();
  walk(simulation, 5);
  assert.throws(() => simulation.restore(state), /`restore` cannot be recorded/);
  assert.throws(() => simulation.apply({ type: "despawn", character: 7 }), /`apply` cannot be recorded/);
  assert.equal(verify(simulation.finishRecording()).finalHash, simulation.hash());
});
