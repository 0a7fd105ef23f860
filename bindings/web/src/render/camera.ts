import type { RenderPose, World } from "surefoot";
import * as THREE from "three";
import { getElement, setOptions } from "../dom";
import { claimKey } from "../focus";
import { Keyboard, readAxis } from "../keyboard";
import { cutaway } from "./cutaway";
import type { Stage } from "./stage";

const { clamp, damp, degToRad } = THREE.MathUtils;

const MODE_LABELS = { seeThrough: "See-through", chase: "Chase", firstPerson: "First person", free: "Free" };
export type CameraMode = keyof typeof MODE_LABELS;

const FLIGHT_BINDINGS = { KeyW: "ahead", KeyS: "back", KeyA: "left", KeyD: "right", KeyE: "up", KeyQ: "down" } as const;

const DEGREES_PER_PIXEL = 0.16;
const EYE_HEIGHT_FRACTION = 0.9;
/** The chase camera is swept as a sphere of this radius, which keeps its near plane out of walls. */
const COLLISION_RADIUS = 0.15;
/** Closer than this, the character would fill the picture. */
const MIN_VISIBLE_DISTANCE = 1.4;
/** The radius of the see-through cone at the character, as a fraction of the camera's distance. */
const CONE_SLOPE = 0.42;
/** The see-through cone keeps what is less than this far above the feet. */
const FLOOR_MARGIN = 0.1;

const modeSelect = getElement("camera", HTMLSelectElement);

/** Eases `value` towards `target`, and arrives in finite time, so that an idle page stops drawing. */
function easeTowards(value: number, target: number, rate: number, seconds: number): number {
  return Math.abs(value - target) < 1e-3 ? target : damp(value, target, rate, seconds);
}

/** How far a sphere at `centre` can move along `displacement` before it hits scenery, if it does. */
function sweepSphere(world: World, centre: THREE.Vector3, displacement: THREE.Vector3): number | undefined {
  const position = [centre.x, centre.y - COLLISION_RADIUS, centre.z] as const;
  const sphere = { position, radius: COLLISION_RADIUS, height: 0 };
  return world.sweep(sphere, displacement.toArray(), { characters: false })?.distance;
}

/** Places the camera: orbiting a character, whichever way is up for it, or flying freely. */
export class CameraRig {
  /** Degrees anticlockwise from the character's own forward, as an input's yaw is. */
  yaw = 0;
  mode: CameraMode;
  /** The camera's position. In the free mode, only the user moves it. */
  readonly position = new THREE.Vector3();
  readonly #keyboard = new Keyboard(FLIGHT_BINDINGS);
  readonly #up = new THREE.Vector3(0, 1, 0);
  readonly #forward = new THREE.Vector3(0, 0, -1);
  #currentDistance = Infinity;
  #eyeHeight?: number;
  #coneRadius = 0;

  /** `pitch` is in degrees below the horizon. `distance` also sets the speed of free flight, per second. */
  constructor(
    private readonly stage: Stage,
    private readonly modes: readonly CameraMode[],
    public pitch: number,
    public distance: number,
  ) {
    this.mode = modes[0];
  }

  /** Whether the camera is at or near the character's eyes. */
  get isInsideCharacter(): boolean {
    return this.mode !== "free" && this.#currentDistance < MIN_VISIBLE_DISTANCE;
  }

  /** Responds to drags, a locked pointer, the wheel and the choice of mode until `signal` is aborted. */
  listen(signal: AbortSignal): void {
    const { canvas } = this.stage;
    const handleMove = ({ buttons, movementX, movementY }: PointerEvent) => {
      if (buttons === 0 && !document.pointerLockElement) return;
      this.yaw = (this.yaw - movementX * DEGREES_PER_PIXEL) % 360;
      this.pitch = clamp(this.pitch + movementY * DEGREES_PER_PIXEL, -80, 85);
    };
    const handleWheel = (event: WheelEvent) => {
      event.preventDefault();
      const previousDistance = this.distance;
      this.distance = clamp(this.distance * Math.exp(event.deltaY / 800), 1.5, 2000);
      this.position.addScaledVector(this.#computeBackward(), this.distance - previousDistance);
    };
    const handleKey = (event: KeyboardEvent) => {
      if (event.code !== "KeyV" || !claimKey(event)) return;
      modeSelect.value = this.mode = this.modes[(this.modes.indexOf(this.mode) + 1) % this.modes.length];
    };
    // With capture, a drag goes on over the panels.
    const handlePress = ({ pointerId }: PointerEvent) =>
      document.pointerLockElement ?? canvas.setPointerCapture(pointerId);
    canvas.addEventListener("pointerdown", handlePress, { signal });
    canvas.addEventListener("pointermove", handleMove, { signal });
    canvas.addEventListener("wheel", handleWheel, { signal, passive: false });
    addEventListener("keydown", handleKey, { signal });
    modeSelect.addEventListener("change", () => (this.mode = modeSelect.value as CameraMode), { signal });
    setOptions(
      modeSelect,
      this.modes.map((mode) => [mode, MODE_LABELS[mode]]),
    );
    modeSelect.value = this.mode;
    if (this.modes.includes("free")) this.#keyboard.listen(signal);
  }

  /** Places the camera for a frame of `seconds`. Without a `pose` to follow, an orbiting camera stays where it is. */
  update(seconds: number, world: World, pose?: RenderPose): void {
    const flight = this.#readFlight();
    if (this.mode === "free") this.position.addScaledVector(flight, this.distance * Math.min(seconds, 0.1));
    else if (pose) this.#orbit(seconds, world, pose);
    this.#updateCutaway(seconds, world, this.mode === "seeThrough" ? pose : undefined);
    const { camera } = this.stage;
    camera.up.copy(this.#up);
    camera.position.copy(this.position);
    camera.lookAt(this.position.clone().sub(this.#computeBackward()));
  }

  /** The world direction that `yaw` stands for, as the character was last drawn. */
  computeHeading(yaw: number): THREE.Vector3 {
    return this.#forward.clone().applyAxisAngle(this.#up, degToRad(yaw));
  }

  #computeBackward(): THREE.Vector3 {
    const pitch = degToRad(this.pitch);
    return this.computeHeading(this.yaw).multiplyScalar(-Math.cos(pitch)).addScaledVector(this.#up, Math.sin(pitch));
  }

  #readFlight(): THREE.Vector3 {
    const keys = this.#keyboard.poll();
    return this.computeHeading(this.yaw)
      .multiplyScalar(readAxis(keys, "ahead", "back"))
      .addScaledVector(this.computeHeading(this.yaw + 90), readAxis(keys, "left", "right"))
      .addScaledVector(this.#up, readAxis(keys, "up", "down"));
  }

  #orbit(seconds: number, world: World, pose: RenderPose): void {
    this.#up.set(...pose.up);
    this.#forward.set(...pose.forward);
    // Easing the eye down into a crouch would leave it in the ceiling for a moment.
    const eyeHeight = pose.height * EYE_HEIGHT_FRACTION;
    this.#eyeHeight = Math.min(pose.height, easeTowards(this.#eyeHeight ?? eyeHeight, eyeHeight, 14, seconds));
    const eye = new THREE.Vector3(...pose.cameraPosition).addScaledVector(this.#up, this.#eyeHeight);

    const backward = this.#computeBackward();
    const offset = backward.clone().multiplyScalar(this.distance);
    const clearance = this.mode === "chase" ? sweepSphere(world, eye, offset) : undefined;
    const target = this.mode === "firstPerson" ? 0 : (clearance ?? this.distance);
    this.#currentDistance = Math.min(target, easeTowards(Math.min(this.#currentDistance, target), target, 6, seconds));
    this.position.copy(eye).addScaledVector(backward, this.#currentDistance);
  }

  /** Opens the see-through cone at once when scenery hides part of the character at `pose`, and closes it gradually. */
  #updateCutaway(seconds: number, world: World, pose?: RenderPose): void {
    let targetRadius = 0;
    if (pose) {
      const feet = new THREE.Vector3(...pose.position);
      const getPoint = (fraction: number) => feet.clone().addScaledVector(this.#up, pose.height * fraction);
      const isHidden = (point: THREE.Vector3) =>
        sweepSphere(world, point, this.position.clone().sub(point)) !== undefined;
      if ([0.2, 0.5, 0.85].map(getPoint).some(isHidden))
        targetRadius = Math.max(CONE_SLOPE * this.#currentDistance, pose.height);
      const floorHeight = Math.min(feet.dot(this.#up) + FLOOR_MARGIN, this.position.dot(this.#up));
      cutaway.coneApex.value.copy(this.position);
      cutaway.coneBase.value.copy(getPoint(0.5));
      cutaway.floorPlane.value.set(...this.#up.toArray(), -floorHeight);
    }
    this.#coneRadius = pose ? Math.max(targetRadius, easeTowards(this.#coneRadius, targetRadius, 8, seconds)) : 0;
    if (cutaway.coneRadius.value !== this.#coneRadius) this.stage.invalidate();
    cutaway.coneRadius.value = this.#coneRadius;
  }
}
