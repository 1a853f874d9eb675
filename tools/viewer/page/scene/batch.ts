// Draws any number of simple solids in a few calls.
import * as THREE from "three";
import type { Point } from "../run/terms";

/** Each is one metre every way, and stands on the origin. */
const SOLIDS = {
  box: new THREE.BoxGeometry(),
  drum: new THREE.CylinderGeometry(0.5, 0.5, 1, 28),
  pot: new THREE.CylinderGeometry(0.5, 0.36, 1, 10),
  ball: new THREE.IcosahedronGeometry(0.5, 1),
};
for (const geometry of Object.values(SOLIDS)) geometry.translate(0, 0.5, 0);
const MATERIAL = new THREE.MeshLambertMaterial();

type Solid = keyof typeof SOLIDS;

/** For one who faces the same way as the whole. A part's position is that of its underside. */
export type Part = readonly [
  solid: Solid,
  colour: string,
  size: readonly [depth: number, width: number, height: number],
  position?: readonly [ahead: number, left: number, up: number],
];

const whole = new THREE.Matrix4();
const matrix = new THREE.Matrix4();
const colour = new THREE.Color();

export class Batch {
  readonly root = new THREE.Group();
  readonly #meshes = new Map<Solid, THREE.InstancedMesh>();

  clear(): void {
    for (const mesh of this.#meshes.values()) mesh.count = 0;
  }

  add(parts: readonly Part[], [x, y]: Point, heading = 0, elevation = 0): void {
    whole.makeRotationY(heading).setPosition(x, elevation, -y);
    for (const [solid, tint, [depth, width, height], [ahead, left, up] = [0, 0, 0]] of parts) {
      const mesh = this.#withRoom(solid);
      matrix.makeScale(depth, height, width).setPosition(ahead, up, -left).premultiply(whole);
      mesh.setMatrixAt(mesh.count, matrix);
      mesh.setColorAt(mesh.count++, colour.setHex(parseInt(tint.slice(1), 16)));
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  #withRoom(solid: Solid): THREE.InstancedMesh {
    const old = this.#meshes.get(solid);
    if (old && old.count < old.instanceMatrix.count) return old;
    const mesh = new THREE.InstancedMesh(SOLIDS[solid], MATERIAL, 2 * (old?.count ?? 32));
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.frustumCulled = false;
    mesh.setColorAt(0, colour);
    mesh.count = old?.count ?? 0;
    if (old) {
      mesh.instanceMatrix.set(old.instanceMatrix.array);
      mesh.instanceColor?.set(old.instanceColor?.array ?? []);
      old.removeFromParent().dispose();
    }
    this.#meshes.set(solid, mesh);
    this.root.add(mesh);
    return mesh;
  }
}
