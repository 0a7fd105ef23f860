import * as THREE from "three";

/** Which scenery is not drawn. Every material that {@link addCutaway} has patched shares these uniforms. */
export const cutaway = {
  /** The apex of a cone in which scenery is removed: the camera. */
  coneApex: { value: new THREE.Vector3() },
  /** The centre of the cone's base, which is the character's. */
  coneBase: { value: new THREE.Vector3() },
  /** The radius of the cone's base. Zero removes nothing. */
  coneRadius: { value: 0 },
  /** The cone removes only what is above this plane, which keeps the character's floor. */
  floorPlane: { value: new THREE.Vector4() },
  /** Scenery above this Y coordinate is removed. */
  sectionHeight: { value: 0 },
  hasSection: { value: false },
};

const DECLARATIONS = /* glsl */ `
  varying vec3 cutawayPosition;
  uniform vec3 coneApex, coneBase;
  uniform vec4 floorPlane;
  uniform float coneRadius, sectionHeight;
  uniform bool hasSection;
`;

const VERTEX = /* glsl */ `
  cutawayPosition = (modelMatrix * vec4(transformed, 1.0)).xyz;
`;

const FRAGMENT = /* glsl */ `
  if (hasSection && cutawayPosition.y > sectionHeight) discard;
  vec3 coneAxis = coneBase - coneApex;
  vec3 fromApex = cutawayPosition - coneApex;
  float coneFraction = dot(fromApex, coneAxis) / max(dot(coneAxis, coneAxis), 1e-6);
  // A checkered rim shows that the hole is not part of the level.
  float rim = 1.0 - 0.08 * mod(floor(gl_FragCoord.x) + floor(gl_FragCoord.y), 2.0);
  bool isInCone = coneFraction < 1.0 && distance(fromApex, coneAxis * coneFraction) < coneRadius * coneFraction * rim;
  if (isInCone && dot(floorPlane, vec4(cutawayPosition, 1.0)) > 0.0) discard;
`;

/** Inserts `code` after the `#include` of `chunk` in one of three.js's shaders. */
export function insertAfterChunk(source: string, chunk: string, code: string): string {
  return source.replace(`#include <${chunk}>`, `$&${code}`);
}

/** An `onBeforeCompile` that makes a material obey {@link cutaway}. */
export function addCutaway(shader: THREE.WebGLProgramParametersWithUniforms): void {
  Object.assign(shader.uniforms, cutaway);
  shader.vertexShader = DECLARATIONS + insertAfterChunk(shader.vertexShader, "begin_vertex", VERTEX);
  shader.fragmentShader = DECLARATIONS + insertAfterChunk(shader.fragmentShader, "clipping_planes_fragment", FRAGMENT);
}
