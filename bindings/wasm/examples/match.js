// Two characters and a ball, a step and a turntable. Prints the final hash, and saves the replay if given a path.

import { writeFileSync } from "node:fs";
import { LevelBuilder, Simulation, propSettings } from "surefoot";

const builder = new LevelBuilder();
builder.addCollider({ shape: { type: "box", size: [40, 1, 40] }, position: [0, -0.5, 0] });
builder.addCollider({ shape: { type: "box", size: [2, 0.25, 4] }, position: [3, 0.125, 0] });
builder.addCollider({
  shape: { type: "cylinder", radius: 2, height: 0.5 },
  position: [0, 0, 6],
  motion: { type: "constant", spin: [0, 45, 0] },
});

const simulation = new Simulation(builder.build(), 60);
simulation.apply(
  { type: "spawn", character: 0, position: [0, 0.01, 0] },
  { type: "spawn", character: 1, position: [1, 0.26, 6] },
  { type: "setSettings", profile: 1, settings: propSettings({ radius: 0.5, mass: 5, friction: 0.25 }) },
  { type: "spawn", character: 2, position: [12, 0.01, 0.25], profile: 1 },
);

simulation.startRecording();
while (simulation.tick < 240) {
  const { tick } = simulation;
  const inputs = [{ character: 0, move: [1, 0, 0], jump: tick === 90 }];
  const commands = tick === 120 ? [{ type: "impulse", character: 1, velocity: [0, 6, -3] }] : [];
  simulation.step(inputs, commands);
  for (const event of simulation.events()) console.log(`tick ${event.tick}: ${event.character} ${event.type}`);
}

const replay = simulation.finishRecording();
if (process.argv[2]) writeFileSync(process.argv[2], replay);
console.log(simulation.hash());
