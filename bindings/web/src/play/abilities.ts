import type { Character, Command } from "surefoot";
import * as THREE from "three";
import type { KeyState } from "../keyboard";

const GLIDE_SPEED = 7;
const GLIDE_SINK_SPEED = 1.2;

/** The commands for the modes that a game starts itself: flight, and a glide as an example of a game's own mode. */
export function makeAbilityCommands(player: Character, keys: KeyState<string>, tickRate: number): Command[] {
  const { id: character, mode, footing, facing, up } = player;
  if (keys.pressed.has("fly")) return [{ type: "setMode", character, mode: mode === "fly" ? "walk" : "fly" }];
  if (!keys.held.has("glide") || footing !== "airborne") return [];
  const velocity = new THREE.Vector3(...facing)
    .multiplyScalar(GLIDE_SPEED)
    .addScaledVector(new THREE.Vector3(...up), -GLIDE_SINK_SPEED);
  const displacement = velocity.clone().divideScalar(tickRate).toArray();
  return [{ type: "requestMove", character, displacement, velocity: velocity.toArray(), groundPolicy: "follow" }];
}
