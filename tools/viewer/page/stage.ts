// A lit 3D canvas that fills its element, and draws only when something has changed.
// Y is up and units are metres: a world's (x, y) is (x, 0, -y).
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { element, fill } from "./dom";

export type View = "orbit" | "top";

const OVERHEAD = new THREE.Vector3(0, 1, 0.0001);
// From above, a long lens makes the room read as a plan.
const FIELDS_OF_VIEW: Record<View, number> = { orbit: 32, top: 12 };
const SUNWARD = new THREE.Vector3(-0.45, 1, 0.5).normalize();

export class Stage {
  readonly root = element("div", { className: "stage" });
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(FIELDS_OF_VIEW.orbit, 1, 0.1, 1000);
  readonly controls: OrbitControls;

  readonly #canvas = element("canvas");
  readonly #sun = new THREE.DirectionalLight(0xfff1dd, 2.1);
  readonly #box = new THREE.Box3(new THREE.Vector3(-2, 0, -2), new THREE.Vector3(2, 2, 2));
  readonly #callbacks: ((seconds: number) => boolean)[] = [];
  /** Null if there is no WebGL. */
  #renderer?: THREE.WebGLRenderer | null;
  #view: View = "orbit";
  #isCentred = false;
  #isVisible = false;
  #isRequested = false;
  readonly #framedFrom = new THREE.Vector3();
  #lastFrame?: number;

  /** In the orbit view, the camera starts in the direction of `bearing`. */
  constructor(private readonly bearing = new THREE.Vector3(0.2, 0.72, 0.8)) {
    this.root.append(this.#canvas);
    this.controls = new OrbitControls(this.camera, this.#canvas);
    this.controls.maxPolarAngle = Math.PI / 2 - 0.02;
    this.controls.addEventListener("change", () => this.invalidate());
    this.#canvas.addEventListener("webglcontextrestored", () => this.invalidate());

    this.#sun.castShadow = true;
    this.#sun.shadow.radius = 3;
    const sky = new THREE.HemisphereLight(0xe6eeff, 0x8a7868, 1.7);
    this.scene.add(this.#sun, this.#sun.target, sky);
    this.frame(this.#box);
    new ResizeObserver(() => this.#resize()).observe(this.root);
  }

  /** Points the camera and the shadows at a box. Off centre, it can fill more of the view. */
  frame(box: THREE.Box3, { keepsUsersView = false, isCentred = false } = {}): void {
    if (box.isEmpty()) return;
    this.#isCentred = isCentred;
    this.#box.copy(box);
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    this.#sun.target.position.copy(center);
    this.#sun.position.copy(center).addScaledVector(SUNWARD, 2 * radius);
    this.#sun.shadow.normalBias = radius / 300;
    const sides = { left: -radius, right: radius, top: radius, bottom: -radius };
    Object.assign(this.#sun.shadow.camera, sides, { near: 0.5 * radius, far: 3.5 * radius });
    this.#sun.shadow.camera.updateProjectionMatrix();
    if (!keepsUsersView || this.#isAsFramed) this.#aim();
  }

  setView(view: View): void {
    this.#view = view;
    this.controls.enableRotate = view === "orbit";
    this.controls.mouseButtons.LEFT = view === "orbit" ? THREE.MOUSE.ROTATE : THREE.MOUSE.PAN;
    this.#aim();
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible;
    this.#lastFrame = undefined;
    this.invalidate();
  }

  /** Asks for one more frame. */
  invalidate(): void {
    if (!this.#isVisible || this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame((now) => this.#draw(now));
  }

  /** Before each frame, with the seconds since the one before. True asks for another. */
  onFrame(callback: (seconds: number) => boolean): void {
    this.#callbacks.push(callback);
  }

  /** Until somebody moves the camera, it keeps the box in view whatever the canvas's shape. */
  get #isAsFramed(): boolean {
    return this.camera.position.distanceTo(this.#framedFrom) < 1e-3;
  }

  #aim(): void {
    const { camera } = this;
    const centre = this.#box.getCenter(this.controls.target);
    const bearing = (this.#view === "top" ? OVERHEAD : this.bearing).clone().normalize();
    const right = new THREE.Vector3(0, 1, 0).cross(bearing).normalize();
    const up = bearing.clone().cross(right);
    camera.fov = FIELDS_OF_VIEW[this.#view];
    const slope = Math.tan(THREE.MathUtils.degToRad(camera.fov / 2)) / 1.04;

    // How far each side of the view must be from the centre, for every corner to be inside it.
    const { min, max } = this.#box;
    const corners = Array.from({ length: 8 }, (_, index) => new THREE.Vector3(
      (index & 1 ? max : min).x, (index & 2 ? max : min).y, (index & 4 ? max : min).z,
    ).sub(centre));
    let distance = 1;
    for (const [axis, spread] of [[right, slope * camera.aspect], [up, slope]] as const) {
      const reach = (sign: number): number =>
        Math.max(...corners.map((each) => sign * each.dot(axis) + spread * each.dot(bearing)));
      const shift = this.#isCentred ? 0 : (reach(1) - reach(-1)) / 2;
      distance = Math.max(distance, (reach(1) - shift) / spread, (reach(-1) + shift) / spread);
      centre.addScaledVector(axis, shift);
    }
    camera.position.copy(centre).addScaledVector(bearing, distance);
    camera.near = distance / 100;
    camera.far = distance * 20;
    camera.updateProjectionMatrix();
    this.controls.maxDistance = distance * 8;
    this.controls.update();
    this.#framedFrom.copy(camera.position);
    this.invalidate();
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.root;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    if (this.#isAsFramed) this.#aim();
    this.invalidate();
  }

  #draw(now: number): void {
    this.#isRequested = false;
    if (!this.#isVisible) return;
    const seconds = (now - (this.#lastFrame ?? now)) / 1000;
    this.camera.updateMatrixWorld();
    const wantsMore = this.#callbacks.map((callback) => callback(seconds)).includes(true);
    this.#lastFrame = wantsMore ? now : undefined;
    if (wantsMore) this.invalidate();

    if (this.#renderer === undefined) this.#renderer = this.#makeRenderer();
    if (!this.#renderer) return;
    const size = new THREE.Vector2(this.root.clientWidth, this.root.clientHeight);
    if (!size.equals(this.#renderer.getSize(new THREE.Vector2())))
      this.#renderer.setDrawingBufferSize(size.x, size.y, Math.min(devicePixelRatio, 2));
    this.#renderer.render(this.scene, this.camera);
  }

  #makeRenderer(): THREE.WebGLRenderer | null {
    try {
      const made = new THREE.WebGLRenderer({ canvas: this.#canvas, antialias: true, alpha: true });
      made.shadowMap.enabled = true;
      // Without a graphics card, a needlessly fine shadow map is most of a frame's cost.
      const pixels = THREE.MathUtils.ceilPowerOfTwo(this.root.clientWidth * devicePixelRatio);
      this.#sun.shadow.mapSize.setScalar(THREE.MathUtils.clamp(pixels, 512, 2048));
      made.toneMapping = THREE.NeutralToneMapping;
      return made;
    } catch {
      const words = "This browser has no WebGL, so it cannot draw in 3D.";
      fill(this.root, element("p", { className: "empty" }, words));
      return null;
    }
  }
}
