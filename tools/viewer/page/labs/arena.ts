// The navigation lab's floor, with the target, the walkers and the overlays.
import * as THREE from "three";
import { Figure } from "../figure/figure";
import { Stage } from "../stage";
import { makeFloor } from "./floor";
import type { ActionMap, Frame, Rules } from "./navigation_model";
import { Paths } from "./paths";
import { Walker } from "./walker";

// All these differ also for readers who lack red, green or blue cones.
export const colours = { you: "#8fd0ff", clone: "#ffc04d", failed: "#ff2f6d", target: "#f7f7f2" };

/** Turns to the left are cool, and to the right are warm. They are dark, so that paths show. */
export const actionColours = new Map([
  ["forward", "#202226"],
  ["backward", "#80949a"],
  ["forward_left", "#2c3596"],
  ["forward_right", "#5c5410"],
  ["left", "#515ef8"],
  ["right", "#a88410"],
  ["backward_left", "#a070d0"],
  ["backward_right", "#b04860"],
]);

const floorRadius = 15;
const leastViewRadius = 6.5;
/** The steered figure is never further than this behind the keys. */
const mostLaggingSteps = 3;

function marking(shape: THREE.BufferGeometry, look: THREE.MeshBasicMaterialParameters): THREE.Mesh {
  const material = new THREE.MeshBasicMaterial({ transparent: true, depthWrite: false, ...look });
  return new THREE.Mesh(shape.rotateX(-Math.PI / 2), material);
}

export class Arena {
  readonly stage = new Stage();
  readonly you = new Walker(colours.you);
  readonly clone = new Walker(colours.clone);
  readonly recorded = new Paths(colours.you, 2.5, 0.85);
  readonly arrivals = new Paths(colours.clone, 1, 0.3);
  readonly failures = new Paths(colours.failed, 1.2, 0.6);
  onCloneDone?: () => void;

  readonly #floor = makeFloor(floorRadius, 0x5a5f68);
  readonly #plainFloor = this.#floor.material;
  /** Unlit, so that its colours are those of the key. */
  readonly #mappedFloor = new THREE.MeshBasicMaterial({ toneMapped: false });
  #viewRadius = 0;

  constructor(rules: Rules) {
    const bearing = THREE.MathUtils.degToRad(rules.arrival_bearing);
    const zone = new THREE.RingGeometry(rules.intrusion, rules.goal, 32, 1, -bearing, 2 * bearing);
    const rings = [5, 10].map((metres) => new THREE.RingGeometry(metres - 0.02, metres + 0.02, 96));
    this.stage.scene.add(
      this.#floor, new Figure(colours.target).root, this.you.root, this.clone.root,
      this.recorded.root, this.arrivals.root, this.failures.root,
      marking(zone, { color: colours.target, opacity: 0.3 }),
      ...rings.map((ring) => marking(ring, { opacity: 0.15 })),
    );
    this.showRecorded([]);
    this.stage.onFrame((seconds) => {
      const wasDone = this.clone.isDone;
      this.you.advance(seconds / rules.step_seconds, mostLaggingSteps);
      this.clone.advance(seconds / rules.step_seconds);
      if (!wasDone && this.clone.isDone) this.onCloneDone?.();
      return !this.you.isStill || !this.clone.isStill;
    });
  }

  /** The view widens to hold their starts. */
  showRecorded(approaches: Frame[][]): void {
    this.recorded.show(approaches);
    const farthest = approaches.reduce(
      (most, [first]) => Math.max(most, first ? Math.hypot(first[0], first[1]) : 0), 0);
    const radius = THREE.MathUtils.clamp(farthest, leastViewRadius, floorRadius);
    if (radius !== this.#viewRadius) {
      const corner = new THREE.Vector3(0.7 * radius, 0, 0.92 * radius);
      this.stage.frame(new THREE.Box3(corner.clone().negate(), corner), { isCentred: true });
    }
    this.#viewRadius = radius;
    this.stage.invalidate();
  }

  showMap(map?: ActionMap): void {
    this.#mappedFloor.map?.dispose();
    this.#floor.material = map ? this.#mappedFloor : this.#plainFloor;
    this.stage.invalidate();
    if (!map) return;
    const pixels = new DataView(new ArrayBuffer(4 * map.actions.length));
    for (const [index, action] of map.actions.entries()) {
      const colour = new THREE.Color(actionColours.get(action)).getHex();
      pixels.setUint32(4 * index, colour * 256 + 255);
    }
    const texture = new THREE.DataTexture(new Uint8Array(pixels.buffer), map.side, map.side);
    texture.colorSpace = THREE.SRGBColorSpace;
    texture.center.setScalar(0.5);
    texture.repeat.setScalar((2 * floorRadius) / (map.side * map.cell));
    texture.needsUpdate = true;
    this.#mappedFloor.map = texture;
  }

  /** Calls back with x and y when the floor is clicked, but not when the view is dragged. */
  onClick(callback: (x: number, y: number) => void): void {
    const { root, camera } = this.stage;
    const pressed = new THREE.Vector2();
    root.addEventListener("pointerdown", ({ clientX, clientY }) => pressed.set(clientX, clientY));
    root.addEventListener("click", ({ clientX, clientY }) => {
      if (Math.hypot(clientX - pressed.x, clientY - pressed.y) > 4) return;
      const { left, top, width, height } = root.getBoundingClientRect();
      const share = new THREE.Vector2((clientX - left) / width, 1 - (clientY - top) / height);
      const ray = new THREE.Raycaster();
      ray.setFromCamera(share.multiplyScalar(2).subScalar(1), camera);
      const [hit] = ray.intersectObject(this.#floor);
      if (hit) callback(hit.point.x, -hit.point.z);
    });
  }
}
