import { Pose, type Vec3 } from "surefoot";
import * as THREE from "three";
import { discard } from "./stage";

/** Whoever moves further than this in a tick has teleported, and is not drawn on the way. */
const LEAP_METRES = 20;

/** How to draw one character, or `undefined` to leave it out. A `position` replaces the interpolated one. */
export type Look = { colour: THREE.Color; isProp: boolean; position?: Vec3 } | undefined;

/** A silhouette shows only where scenery hides the figure. */
export type FigureStyle = "solid" | "translucent" | "silhouette";

function createMaterial(style: FigureStyle, color: string): THREE.Material {
  if (style === "silhouette")
    return new THREE.MeshBasicMaterial({ color, depthFunc: THREE.GreaterDepth, depthWrite: false });
  const material = new THREE.MeshPhongMaterial({ color, shininess: 60 });
  // Brighter than the scenery, so that a figure stands out with its back to the sun.
  material.color.multiplyScalar(1.25);
  return style === "solid" ? material : Object.assign(material, { opacity: 0.75, transparent: true });
}

/** Every character and prop, as instances of three meshes: a capsule's caps, its trunk, and a visor. */
export class Figures extends THREE.Group {
  #meshes?: Record<"caps" | "trunks" | "visors", THREE.InstancedMesh>;

  constructor(private readonly style: FigureStyle) {
    super();
  }

  /** Draws everyone in `after`, coming `fraction` of the way from `before`. */
  draw(
    before: Float64Array,
    after: Float64Array,
    fraction: number,
    lookOf: (id: number, profile: number) => Look,
  ): void {
    const { caps, trunks, visors } = this.#withRoomFor(after.length / Pose.stride);
    const [feet, start, up, facing, right, size] = Array.from({ length: 6 }, () => new THREE.Vector3());
    const [frame, matrix] = [new THREE.Matrix4(), new THREE.Matrix4()];
    const put = (mesh: THREE.InstancedMesh, ahead: number, above: number, colour?: THREE.Color) => {
      mesh.setMatrixAt(mesh.count, matrix.makeTranslation(0, above, -ahead).scale(size).premultiply(frame));
      if (colour) mesh.setColorAt(mesh.count, colour);
      mesh.count++;
    };

    for (let at = 0; at < after.length; at += Pose.stride) {
      const look = after[at + Pose.active] && lookOf(after[at + Pose.id], after[at + Pose.profile]);
      if (!look) continue;
      const earlier = before[at + Pose.id] === after[at + Pose.id] ? before : after;
      feet.fromArray(after, at + Pose.position);
      if (start.fromArray(earlier, at + Pose.position).distanceTo(feet) < LEAP_METRES) feet.lerp(start, 1 - fraction);
      if (look.position) feet.set(...look.position);
      up.fromArray(after, at + Pose.up);
      facing.fromArray(after, at + Pose.facing);
      frame.makeBasis(right.crossVectors(facing, up), up, facing.negate()).setPosition(feet);

      const radius = after[at + Pose.radius];
      const height = THREE.MathUtils.lerp(earlier[at + Pose.height], after[at + Pose.height], fraction);
      size.setScalar(radius);
      put(caps, 0, radius, look.colour);
      if (height > 2 * radius) {
        put(caps, 0, height - radius, look.colour);
        size.setY(height - 2 * radius);
        put(trunks, 0, height / 2, look.colour);
      }
      size.set(0.72, 0.42, 0.62).multiplyScalar(radius);
      if (!look.isProp) put(visors, 0.55 * radius, height - 1.15 * radius);
    }

    for (const mesh of [caps, trunks, visors]) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  #withRoomFor(count: number) {
    if (!this.#meshes || this.#meshes.trunks.instanceMatrix.count < count) {
      [...this.children].forEach(discard);
      const room = 2 * count + 1;
      const make = (geometry: THREE.BufferGeometry, instances: number, color = "white") => {
        const mesh = new THREE.InstancedMesh(geometry, createMaterial(this.style, color), instances);
        const isSilhouette = this.style === "silhouette";
        // A silhouette is tested against the depth of the scenery alone, so it is drawn before the figures.
        this.add(
          Object.assign(mesh, { castShadow: !isSilhouette, frustumCulled: false, renderOrder: isSilhouette ? 1 : 2 }),
        );
        return mesh;
      };
      this.#meshes = {
        caps: make(new THREE.SphereGeometry(1, 24, 16), 2 * room),
        trunks: make(new THREE.CylinderGeometry(1, 1, 1, 24, 1, true), room),
        visors: make(new THREE.SphereGeometry(1, 16, 8), room, "#1b2335"),
      };
    }
    for (const mesh of Object.values(this.#meshes)) mesh.count = 0;
    return this.#meshes;
  }
}
