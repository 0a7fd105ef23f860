import * as THREE from "three";
import { getElement } from "../dom";
import { getErrorMessage, showNotice } from "../notice";
import { readStored, writeStored } from "../storage";

const FOG_DENSITY = 0.004;
const HORIZON = new THREE.Color("#e3edf7");
const ZENITH = new THREE.Color("#2f7fe8");
const TOWARDS_SUN = new THREE.Vector3(0.3, 0.8, 0.62).normalize();
const SHADOW_REACH = 40;
const SHADOW_TEXELS = 2048;

function makeSky(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(10, 16, 32);
  const { normal } = geometry.attributes;
  const colours = Array.from({ length: normal.count }, (_, index) =>
    HORIZON.clone()
      .lerp(ZENITH, Math.max(normal.getY(index), 0) ** 0.4)
      .toArray(),
  );
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 3));
  const material = new THREE.MeshBasicMaterial({
    vertexColors: true,
    side: THREE.BackSide,
    fog: false,
    depthWrite: false,
  });
  const sky = new THREE.Mesh(geometry, material);
  sky.renderOrder = -1;
  return sky;
}

function createRenderer(canvas: HTMLCanvasElement): THREE.WebGLRenderer {
  try {
    return new THREE.WebGLRenderer({ canvas, antialias: true });
  } catch (cause) {
    const advice =
      "It needs WebGL 2, which this browser lacks or has turned off. Check its hardware acceleration setting.";
    throw new Error(`${advice} (${getErrorMessage(cause)})`, { cause });
  }
}

/** The canvas, with its sky and lights. Each mode puts its own things on it. */
export class Stage {
  readonly camera = new THREE.PerspectiveCamera(55, 1, 0.1, 3000);
  readonly #renderer: THREE.WebGLRenderer;
  readonly #scene = new THREE.Scene();
  readonly #content = new THREE.Group();
  readonly #sky = makeSky();
  readonly #sun = new THREE.DirectionalLight("#fff3e0", 2.1);
  readonly #fog = new THREE.FogExp2(HORIZON, FOG_DENSITY);
  /** The camera's pose in the last picture. */
  readonly #drawnCameraMatrix = new THREE.Matrix4();
  #isDirty = true;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = createRenderer(canvas);
    this.#renderer.shadowMap.enabled = true;
    this.#bindShadowToggle();
    const { shadow } = this.#sun;
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    shadow.camera = new THREE.OrthographicCamera(-SHADOW_REACH, SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH, -150, 150);
    Object.assign(shadow, { normalBias: 0.05, bias: -0.0001, radius: 2 });

    // Indoors the sun never shines, and without this every wall would be the same shade.
    const fill = new THREE.DirectionalLight("#dfe9ff", 0.5);
    fill.position.set(-1, 0.25, -0.4);
    const ambient = new THREE.HemisphereLight("#dde9ff", "#f5e9dc", 1.65);
    this.#scene.add(this.#sky, this.#sun, this.#sun.target, fill, ambient, this.#content);
    this.#scene.fog = this.#fog;

    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener("webglcontextlost", () =>
      showNotice("WebGL has stopped. Reload if the picture does not return."),
    );
    canvas.addEventListener("webglcontextrestored", () => this.invalidate());
  }

  show(...content: THREE.Object3D[]): void {
    this.#content.clear();
    content.forEach((object) => this.#content.add(object));
    this.invalidate();
  }

  /** Requests a new picture. A move of the camera requests one by itself. */
  invalidate(): void {
    this.#isDirty = true;
  }

  setFogEnabled(isEnabled: boolean): void {
    this.#fog.density = isEnabled ? FOG_DENSITY : 0;
  }

  /** Calls `update` in each frame, with the seconds since the last, and then draws if anything has changed. */
  animate(update: (seconds: number) => void): void {
    let lastTime: number | undefined;
    this.#renderer.setAnimationLoop((time) => {
      update((time - (lastTime ?? time)) / 1000);
      lastTime = time;
      this.camera.updateMatrixWorld();
      if (!this.#isDirty && this.#drawnCameraMatrix.equals(this.camera.matrixWorld)) return;
      this.#isDirty = false;
      this.#drawnCameraMatrix.copy(this.camera.matrixWorld);
      this.#sky.position.copy(this.camera.position);
      this.#placeSun();
      this.#renderer.render(this.#scene, this.camera);
    });
  }

  #bindShadowToggle(): void {
    const checkbox = getElement("shadows", HTMLInputElement);
    this.#sun.castShadow = checkbox.checked = readStored("shadows") !== false;
    checkbox.addEventListener("change", () => {
      writeStored("shadows", (this.#sun.castShadow = checkbox.checked));
      this.invalidate();
    });
  }

  /** Shadows cover what is ahead of the camera, and move by whole texels so that their edges do not crawl. */
  #placeSun(): void {
    const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
    const fromSun = new THREE.Matrix4().lookAt(TOWARDS_SUN, new THREE.Vector3(), this.#sun.up);
    const centre = this.camera.localToWorld(this.#sun.target.position.set(0, 0, -SHADOW_REACH / 2));
    centre
      .applyMatrix4(fromSun.clone().transpose())
      .divideScalar(texel)
      .round()
      .multiplyScalar(texel)
      .applyMatrix4(fromSun);
    this.#sun.position.addVectors(centre, TOWARDS_SUN);
  }

  #resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    const { clientWidth, clientHeight } = this.canvas;
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.invalidate();
  }
}

/** Takes an object off the stage, and gives back what it holds on the graphics card. */
export function discard(object: THREE.Object3D): void {
  object.removeFromParent().traverse((part) => {
    if (!(part instanceof THREE.Mesh || part instanceof THREE.Line)) return;
    const { geometry, material } = part as THREE.Mesh<THREE.BufferGeometry, THREE.Material>;
    geometry.dispose();
    material.dispose();
    if (part instanceof THREE.InstancedMesh) part.dispose();
  });
}
