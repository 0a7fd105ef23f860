import type { Character, Vec3 } from "surefoot";
import * as THREE from "three";
import { PALETTE } from "./palette";

const Y = new THREE.Vector3(0, 1, 0);

/** A ring that lies on a surface, and an arrow along its normal. It shows through the character. */
function makeArrow(color: string): THREE.Group {
  const parts = [
    new THREE.RingGeometry(0.13, 0.17, 24).rotateX(-Math.PI / 2),
    new THREE.CylinderGeometry(0.015, 0.015, 0.6, 8).translate(0, 0.3, 0),
    new THREE.ConeGeometry(0.06, 0.18, 12).translate(0, 0.69, 0),
  ];
  const material = new THREE.MeshBasicMaterial({ color, depthTest: false, transparent: true, side: THREE.DoubleSide });
  return new THREE.Group().add(...parts.map((geometry) => new THREE.Mesh(geometry, material)));
}

/** A character's ground normal in navy, and its other contacts in red. */
export class Contacts extends THREE.Group {
  readonly #ground = makeArrow(PALETTE.groundNormal);
  readonly #others: THREE.Group[] = [];

  /** `drawnAt` is where its feet are in this frame, which is a little behind its tick. */
  show(character: Character, drawnAt: Vec3, radius: number): void {
    const { position, up, ground, groundNormal, contacts } = character;
    this.clear()
      .position.set(...drawnAt)
      .sub(new THREE.Vector3(...position));
    if (ground) {
      const toContact = new THREE.Vector3(...up).sub(new THREE.Vector3(...groundNormal)).multiplyScalar(radius);
      this.#place(this.#ground, position, groundNormal).position.add(toContact);
    }
    contacts
      .filter(
        ({ normal }) => !ground || normal.some((coordinate, axis) => Math.abs(coordinate - groundNormal[axis]) > 0.01),
      )
      .forEach(({ point, normal }, index) =>
        this.#place((this.#others[index] ??= makeArrow(PALETTE.contactNormal)), point, normal),
      );
  }

  #place(arrow: THREE.Group, point: Vec3, normal: Vec3): THREE.Group {
    arrow.position.set(...point);
    arrow.quaternion.setFromUnitVectors(Y, new THREE.Vector3(...normal));
    this.add(arrow);
    return arrow;
  }
}
