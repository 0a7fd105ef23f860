import * as THREE from "three";
import { addCutaway, insertAfterChunk } from "./cutaway";
import { PALETTE } from "./palette";

const VARYINGS = /* glsl */ `
  varying vec3 gridPosition;
  varying vec3 gridNormal;
  varying vec3 worldNormal;
`;

const VERTEX = /* glsl */ `
  gridPosition = position;
  gridNormal = normal;
  worldNormal = mat3(modelMatrix) * normal;
`;

const FRAGMENT = /* glsl */ `
  vec3 place = gridPosition - scroll;
  vec3 facing = abs(gridNormal);
  vec2 cell = facing.y > 0.5 ? place.xz : facing.x > facing.z ? place.zy : place.xy;
  vec2 pixel = max(fwidth(cell), 1e-5);
  vec2 toLine = abs(fract(cell - 0.5) - 0.5) / (pixel + 0.012);
  float near = 1.0 - smoothstep(0.05, 0.5, max(pixel.x, pixel.y));
  float line = 1.0 - min(min(toLine.x, toLine.y), 1.0);
  float checker = mod(floor(cell.x) + floor(cell.y), 2.0) - 0.5;

  float rise = dot(normalize(worldNormal), walkable.xyz) * (gl_FrontFacing ? 1.0 : -1.0);
  if (rise > 0.1 && rise < walkable.w) diffuseColor.rgb = mix(diffuseColor.rgb, vec3(${new THREE.Color(PALETTE.steep).toArray().join()}), 0.9);
  diffuseColor.rgb *= 1.0 + near * (0.06 * checker - 0.18 * line);
`;

/** Ruled in metres, and red on slopes that are too steep to walk up. */
export class GridMaterial extends THREE.MeshLambertMaterial {
  /** How far the ruling has slid, for a conveyor. */
  readonly scroll = new THREE.Vector3();

  /** `walkable` is up, and the cosine of the slope limit. Changes to it show at once. */
  constructor(private readonly walkable: THREE.Vector4) {
    super({ vertexColors: true, side: THREE.DoubleSide, polygonOffset: true, polygonOffsetFactor: 1 });
  }

  override onBeforeCompile(shader: THREE.WebGLProgramParametersWithUniforms): void {
    Object.assign(shader.uniforms, { scroll: { value: this.scroll }, walkable: { value: this.walkable } });
    addCutaway(shader);
    shader.vertexShader = VARYINGS + insertAfterChunk(shader.vertexShader, "begin_vertex", VERTEX);
    shader.fragmentShader =
      `${VARYINGS} uniform vec3 scroll; uniform vec4 walkable;\n` +
      insertAfterChunk(shader.fragmentShader, "color_fragment", FRAGMENT);
  }
}
