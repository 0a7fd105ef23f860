import type { Vec3, World } from "surefoot";
import * as THREE from "three";
import { getElement } from "../dom";
import { showNotice } from "../notice";
import { CameraRig } from "../render/camera";
import { cutaway } from "../render/cutaway";
import type { Stage } from "../render/stage";
import { findStandingPosition } from "./start-search";

const PITCH_DEGREES = 65;
/** The section starts this far above the player's feet, if there is a ceiling. */
const SECTION_CLEARANCE = 2;
/** A click on a wall chooses the floor this far in front of it. */
const WALL_CLEARANCE = 0.5;
/** A pointer that moves further than this between down and up has dragged the camera. */
const MAX_CLICK_PIXELS = 4;
const MAX_RAY_METRES = 4000;
const SCENERY = { characters: false };

const sectionSlider = getElement("section-height", HTMLInputElement);

/** An overview of the level, with its ceilings cut away, in which a click chooses where to start. */
export class StartPicker {
  readonly #camera: CameraRig;

  /** It is open until `signal` is aborted. */
  constructor(
    private readonly stage: Stage,
    private readonly world: World,
    playerPosition: Vec3,
    signal: AbortSignal,
    onPick: (position: Vec3) => void,
  ) {
    const { min, max } = world.level.bounds() ?? { min: playerPosition, max: playerPosition };
    const distance = THREE.MathUtils.clamp(1.35 * Math.max(max[0] - min[0], max[2] - min[2]), 10, 2000);
    const pitch = THREE.MathUtils.degToRad(PITCH_DEGREES);
    const [x, y, z] = playerPosition;
    this.#camera = new CameraRig(stage, ["free"], PITCH_DEGREES, distance);
    this.#camera.position.set(
      (min[0] + max[0]) / 2,
      y + distance * Math.sin(pitch),
      (min[2] + max[2]) / 2 + distance * Math.cos(pitch),
    );
    this.#camera.listen(signal);

    const hasCeiling = world.castRay([x, y + 0.5, z], [0, 1, 0], MAX_RAY_METRES, SCENERY) !== undefined;
    Object.assign(sectionSlider, {
      min: min[1],
      max: max[1] + 1,
      value: hasCeiling ? y + SECTION_CLEARANCE : max[1] + 1,
    });
    this.#setOpen(true);
    sectionSlider.addEventListener("input", () => this.#setOpen(true), { signal });
    signal.addEventListener("abort", () => this.#setOpen(false));

    const pressed = new THREE.Vector2();
    const handleRelease = ({ offsetX, offsetY }: PointerEvent) => {
      if (pressed.distanceTo({ x: offsetX, y: offsetY }) > MAX_CLICK_PIXELS) return;
      const position = this.#findPositionAt(offsetX, offsetY);
      if (position) onPick(position);
      else showNotice("There is no floor there with room to stand on.");
    };
    stage.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => pressed.set(offsetX, offsetY), { signal });
    stage.canvas.addEventListener("click", handleRelease, { signal });
  }

  update(seconds: number): void {
    this.#camera.update(seconds, this.world);
  }

  #setOpen(isOpen: boolean): void {
    document.body.classList.toggle("picking", isOpen);
    cutaway.hasSection.value = isOpen;
    cutaway.sectionHeight.value = sectionSlider.valueAsNumber;
    this.stage.setFogEnabled(!isOpen);
    this.stage.invalidate();
  }

  /** The standing position on the scenery that is drawn at the pixel (`x`, `y`) of the canvas. */
  #findPositionAt(x: number, y: number): Vec3 | undefined {
    const { canvas, camera } = this.stage;
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
      new THREE.Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight),
      camera,
    );
    const { origin, direction } = caster.ray;
    const section = new THREE.Plane(new THREE.Vector3(0, 1, 0), -sectionSlider.valueAsNumber);
    const start =
      section.distanceToPoint(origin) > 0 ? caster.ray.intersectPlane(section, new THREE.Vector3()) : origin;
    const hit = start && this.world.castRay(start.toArray(), direction.toArray(), MAX_RAY_METRES, SCENERY);
    if (!hit) return undefined;
    if (hit.normal[1] > 0.5) return findStandingPosition(this.world, hit.point);
    const inFront = new THREE.Vector3(...hit.point).addScaledVector(new THREE.Vector3(...hit.normal), WALL_CLEARANCE);
    const floor = this.world.castRay(inFront.toArray(), [0, -1, 0], MAX_RAY_METRES, SCENERY);
    return floor && findStandingPosition(this.world, floor.point);
  }
}
