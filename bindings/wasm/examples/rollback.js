// A game's rules in a rollback history, for which the second player's inputs arrive three ticks late.

import { History, LevelBuilder, Simulation } from "surefoot";

const TUNING = { bounceSpeed: 6 };

/** An input is a stick's X and a jump button. The state is each player's number of landings. */
export const rules = {
  name: "trampoline 1",
  inputSize: 2,
  stateSize: 8,
  tuning: JSON.stringify(TUNING),
  tick(state, players, { steer }) {
    players.forEach((input, character) => {
      if (input) steer({ character, move: [input.getInt8(0) / 127, 0, 0], jump: input.getUint8(1) > 0 });
    });
  },
  react(state, { world, command, emit }) {
    for (const { type, character, speed } of world.events()) {
      if (type !== "landed" || speed < 6.5) continue;
      state.setUint32(4 * character, state.getUint32(4 * character, true) + 1, true);
      command({ type: "impulse", character, velocity: [0, TUNING.bounceSpeed, 0] });
      emit({ bounced: character, x: world.character(character).position[0] });
    }
  },
  predict: (input) => input.setUint8(1, 0),
  isSameEvent: (previous, next) => previous.bounced === next.bounced,
};

const builder = new LevelBuilder();
builder.addCollider({ shape: { type: "box", size: [80, 1, 80] }, position: [0, -0.5, 0] });
export const start = new Simulation(builder.build());
start.apply(...[0, 1].map((character) => ({ type: "spawn", character, position: [0, 0.01, 3 * character] })));

const history = new History(start, { seats: 2, window: 8, rules });
const getInput = (tick) => Int8Array.of(127, tick === 10 ? 1 : 0);
for (let tick = 0; tick < 90; tick++) {
  history.setInput(tick, 0, getInput(tick));
  if (tick >= 3) history.setInput(tick - 3, 1, getInput(tick - 3));
  history.advance();
  while (history.confirm());
  for (const { status, event } of history.settle()) if (event.type === "game") console.log(status, event.value);
}
