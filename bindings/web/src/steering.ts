import type { Controls } from "surefoot";
import { readAxis, type KeyState } from "./keyboard";
import type { CameraRig } from "./render/camera";

export const STEERING_BINDINGS = {
  KeyW: "forward",
  ArrowUp: "forward",
  KeyS: "back",
  ArrowDown: "back",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  Space: "jump",
  ShiftLeft: "sprint",
  ShiftRight: "sprint",
  KeyC: "crouch",
  KeyX: "drop",
} as const;

/** A third-person camera's initial pitch, in degrees below the horizon. There, a swimmer or a flyer moves level. */
export const RESTING_PITCH = 16;
const TURN_DEGREES_PER_SECOND = 900;
const RADIANS_PER_DEGREE = Math.PI / 180;

/** Makes a click on `canvas` lock the pointer, until `signal` is aborted. Where that is refused, dragging still turns. */
export function lockPointerOnClick(canvas: HTMLCanvasElement, signal: AbortSignal): void {
  canvas.addEventListener("click", () => void canvas.requestPointerLock()?.catch(() => undefined), { signal });
}

/** Converts the keys and the camera's direction to a player's controls. */
export class Steering {
  /** The character's yaw, which in third person turns towards the direction of movement. */
  #facing = 0;

  constructor(private readonly camera: CameraRig) {}

  /** Turns both the character and the camera to `yaw` at once. */
  face(yaw: number): void {
    this.#facing = this.camera.yaw = yaw;
  }

  computeControls(keys: KeyState<string>, tickRate: number): Controls {
    const [ahead, left] = [readAxis(keys, "forward", "back"), readAxis(keys, "left", "right")];
    const heading = this.camera.yaw + Math.atan2(left, ahead) / RADIANS_PER_DEGREE;
    const isMoving = ahead !== 0 || left !== 0;
    const isFirstPerson = this.camera.mode === "firstPerson";
    if (isFirstPerson) this.#facing = this.camera.yaw;
    else if (isMoving) this.#turnTowards(heading, TURN_DEGREES_PER_SECOND / tickRate);

    const [jump, crouch, drop, sprint] = ["jump", "crouch", "drop", "sprint"].map((button) => keys.held.has(button));
    const controls = { yaw: this.#facing, jump, crouch, drop, sprint };
    if (!isMoving) return controls;
    // The wish is relative to the facing, so movement does not wait for the turn.
    const angle = (heading - this.#facing) * RADIANS_PER_DEGREE;
    const pitch = isFirstPerson ? -this.camera.pitch : ahead * Math.min(RESTING_PITCH - this.camera.pitch, 89);
    return { ...controls, forward: Math.cos(angle), right: -Math.sin(angle), pitch };
  }

  #turnTowards(heading: number, maxDegrees: number): void {
    const difference = heading - this.#facing;
    this.#facing += Math.max(-maxDegrees, Math.min(difference - 360 * Math.round(difference / 360), maxDegrees));
  }
}
