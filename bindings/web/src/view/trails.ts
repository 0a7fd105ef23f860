import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { PALETTE, SIDE_COLOURS } from "../render/palette";

/** Lifts a trail off the floor that it would flicker against. */
const LIFT = 0.08;
/** Points closer than this to the last are left out. */
const SPACING = 0.05;

/** A line along a path from `tracePath`. The first side's is wider, so that both show where they agree. */
export function makeTrail(path: Float64Array, side: number): THREE.Object3D {
  const [from, to] = [new THREE.Vector3(NaN), new THREE.Vector3()];
  const segments: number[] = [];
  for (let at = 0; at < path.length; at += 3) {
    const gap = from.distanceTo(to.fromArray(path, at));
    if (gap < SPACING) continue;
    if (!Number.isNaN(gap)) segments.push(...from, ...to);
    from.copy(to);
  }
  const material = new LineMaterial({ color: SIDE_COLOURS[side], linewidth: side === 0 ? 6 : 3, depthWrite: false });
  const trail = new LineSegments2(new LineSegmentsGeometry().setPositions(segments), material);
  trail.position.y = LIFT;
  trail.renderOrder = 3 + side;
  return trail;
}

/** A pin that stands at the point of a path with this index, if the character is there then. */
export function makePin(path: Float64Array, index: number): THREE.Object3D {
  const material = new THREE.MeshBasicMaterial({ color: PALETTE.desync });
  const parts = [
    new THREE.TorusGeometry(0.55, 0.035, 8, 40).rotateX(Math.PI / 2).translate(0, LIFT, 0),
    new THREE.CylinderGeometry(0.025, 0.025, 2.6).translate(0, 1.3, 0),
    new THREE.OctahedronGeometry(0.22).translate(0, 2.7, 0),
  ];
  const pin = new THREE.Group().add(...parts.map((geometry) => new THREE.Mesh(geometry, material)));
  pin.position.fromArray(path, 3 * index);
  pin.visible = Number.isFinite(pin.position.x);
  return pin;
}
