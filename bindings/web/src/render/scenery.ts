import { MoverPose, type Collider, type Level, type Vec3, type World } from "surefoot";
import * as THREE from "three";
import { mergeGeometries, toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { addCutaway } from "./cutaway";
import { GridMaterial } from "./grid-material";
import { PALETTE } from "./palette";
import { discard } from "./stage";

/** Plain colliders are background, in floor and wall colours, if they are longer than this or more than so many. */
const BACKGROUND_METRES = 30;
const MAP_COLLIDERS = 100;
/** An edge that is sharper than this gets a line. */
const CREASE_DEGREES = 15;

type Part = THREE.Mesh<THREE.BufferGeometry, THREE.Material>;

/** A level's colliders. The plain ones are merged into one mesh, as a map may have thousands. */
export class Scenery extends THREE.Group {
  /** Increases when anything but the pose of a mover changes. */
  version = 0;
  readonly #level: Level;
  readonly #movers: Uint32Array;
  readonly #walkable = new THREE.Vector4();
  readonly #plain: Collider[] = [];
  readonly #parts = new Map<number, Part>();
  readonly #conveyors: [GridMaterial, Vec3][] = [];
  readonly #placed = new THREE.Group();
  readonly #merged = new THREE.Group();
  /** What the two groups were last built from. */
  readonly #built: { placed?: string; merged?: string } = {};

  constructor(
    level: Level,
    private readonly colliders: readonly Collider[],
  ) {
    super();
    this.#level = level;
    this.#movers = level.movers();
    const movers = new Set(this.#movers);
    for (const collider of this.colliders) {
      const { id, surface } = collider;
      const conveys = surface.conveyor.some(Boolean);
      if (movers.has(id) || surface.sensor || surface.volume || conveys) {
        const part = this.#part(collider, movers.has(id));
        if (conveys && part.material instanceof GridMaterial) this.#conveyors.push([part.material, surface.conveyor]);
        this.#parts.set(id, part);
        this.add(part);
      } else {
        this.#plain.push(collider);
      }
    }
    this.add(this.#merged, this.#placed);
  }

  /** Marks the slopes that a character with this up and this limit cannot walk on. */
  markSteep(up: Vec3, slopeLimitDegrees: number): void {
    // The limit is inclusive, and a shader's normals are not exact.
    this.#walkable.set(...up, Math.cos(THREE.MathUtils.degToRad(slopeLimitDegrees + 0.1)));
  }

  /** Catches up with what commands have switched, placed and removed. */
  showEdits(world: World): void {
    const disabled = new Set(world.disabledColliders());
    const isEnabled = ({ id }: Collider) => !disabled.has(id);
    for (const [id, part] of this.#parts) part.visible = !disabled.has(id);

    const placed = world.placed().filter(isEnabled);
    this.#rebuild("placed", this.#placed, JSON.stringify(placed), () => placed.map((collider) => this.#part(collider)));
    this.#rebuild("merged", this.#merged, [...disabled].join(), () => {
      const pieces = this.#plain.filter(isEnabled).map((collider) => this.#piece(collider, false));
      if (pieces.length === 0) return [];
      const merge = (key: "faces" | "edges") =>
        mergeGeometries(pieces.map((piece) => piece[key].applyMatrix4(piece.pose)));
      return [this.#solid(merge("faces"), merge("edges"))];
    });
  }

  /** Puts the movers part way between two ticks' poses, at `seconds` into the match. */
  move(before: Float64Array, after: Float64Array, fraction: number, seconds: number): void {
    const [position, rotation] = [new THREE.Vector3(), new THREE.Quaternion()];
    this.#movers.forEach((id, index) => {
      const [part, at] = [this.#parts.get(id), index * MoverPose.stride];
      part?.position.fromArray(before, at).lerp(position.fromArray(after, at), fraction);
      part?.quaternion
        .fromArray(before, at + MoverPose.rotation)
        .slerp(rotation.fromArray(after, at + MoverPose.rotation), fraction);
    });
    for (const [material, velocity] of this.#conveyors) material.scroll.set(...velocity).multiplyScalar(seconds);
    if (this.#conveyors.length > 0) this.version++;
  }

  #rebuild(name: "placed" | "merged", group: THREE.Group, source: string, make: () => Part[]): void {
    if (this.#built[name] === source) return;
    this.#built[name] = source;
    this.version++;
    [...group.children].forEach(discard);
    make().forEach((part) => group.add(part));
  }

  #part(collider: Collider, moves = false): Part {
    const { faces, edges, pose } = this.#piece(collider, moves);
    const haze = {
      color: PALETTE[collider.surface.volume ?? "sensor"],
      transparent: true,
      opacity: collider.surface.volume ? 0.4 : 0.22,
      depthWrite: false,
      side: THREE.DoubleSide,
    };
    const part =
      collider.surface.sensor || collider.surface.volume
        ? new THREE.Mesh(faces, new THREE.MeshBasicMaterial(haze))
        : this.#solid(faces, edges);
    part.applyMatrix4(pose);
    return part;
  }

  /** Without its edges, a flight of stairs seen from above is one flat colour. */
  #solid(faces: THREE.BufferGeometry, edges: THREE.BufferGeometry): Part {
    const solid = new THREE.Mesh(faces, new GridMaterial(this.#walkable));
    const lineMaterial = new THREE.LineBasicMaterial({ color: "#16233f", transparent: true, opacity: 0.3 });
    solid.add(new THREE.LineSegments(edges, Object.assign(lineMaterial, { onBeforeCompile: addCutaway })));
    return Object.assign(solid, { castShadow: true, receiveShadow: true });
  }

  #piece(collider: Collider, moves: boolean) {
    const type = this.#level.shapeType(collider.shape);
    const corners = this.#level.triangles(collider.shape);
    let faces = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(corners, 3));
    const edges = ["box", "hull", "cylinder"].includes(type)
      ? new THREE.EdgesGeometry(faces, CREASE_DEGREES)
      : new THREE.BufferGeometry().setFromPoints([]);
    if (["sphere", "capsule", "cylinder"].includes(type)) faces = toCreasedNormals(faces);
    else faces.computeVertexNormals();

    const pose = new THREE.Matrix4().makeRotationFromQuaternion(new THREE.Quaternion(...collider.rotation));
    const isMap = this.colliders.length > MAP_COLLIDERS;
    const own = colourOfRole(collider, type, moves) ?? (isMap ? undefined : colourOfBlock(type, corners));
    const [floor, wall] = [PALETTE.floor, PALETTE.wall].map((background) => new THREE.Color(own ?? background));
    const [normal, colours] = [new THREE.Vector3(), new Float32Array(corners.length)];
    for (let at = 0; at < colours.length; at += 3) {
      normal.fromArray(faces.attributes.normal.array, at).transformDirection(pose);
      (Math.abs(normal.y) > 0.5 ? floor : wall).toArray(colours, at);
    }
    faces.setAttribute("color", new THREE.BufferAttribute(colours, 3));
    return { faces, edges, pose: pose.setPosition(...collider.position) };
  }
}

function colourOfRole({ surface }: Collider, type: string, moves: boolean): string | undefined {
  if (surface.conveyor.some(Boolean)) return PALETTE.conveyor;
  if (moves) return PALETTE.mover;
  if (surface.oneWay) return PALETTE.oneWay;
  if (surface.grip < 1) return PALETTE.ice;
  return type === "heightfield" ? PALETTE.terrain : undefined;
}

function colourOfBlock(type: string, corners: Float32Array): string | undefined {
  const size = new THREE.Box3().setFromArray(corners).getSize(new THREE.Vector3());
  if (type === "mesh" || Math.max(...size) > BACKGROUND_METRES) return undefined;
  return type === "box" || type === "cylinder" ? PALETTE.block : PALETTE.slope;
}
