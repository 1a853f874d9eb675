// A jointed person, who walks, sits, carries, and takes the postures of the posture library.
import * as THREE from "three";
import { makeBody } from "./body";
import { ankleHeight, hipHeight, type JointName, jointNames, sides, skeleton } from "./skeleton";

/** As in a `posture` trace record: a local orientation, as [w, x, y, z]. */
export interface Joint {
  name: string;
  rotation: readonly number[];
}

export interface Pose {
  /** Metres walked. Absent when still. */
  stride?: number;
  /** On a seat 0.45 m high, at the origin. */
  isSitting?: boolean;
  isCarrying?: boolean;
  /** Those that the stock skeleton lacks are left out. */
  joints?: readonly Joint[];
}

const metresInTwoSteps = 1.4;
const across = new THREE.Vector3(1, 0, 0);
const up = new THREE.Vector3(0, 1, 0);
const reach = new THREE.Sphere(new THREE.Vector3(0, 0.9, 0), 1.3);
const turn = new THREE.Quaternion();
const point = new THREE.Vector3();

let body: THREE.BufferGeometry | undefined;
const unchanging = new THREE.MeshLambertMaterial({ vertexColors: true });

export class Figure {
  /** Its feet are at the origin, and it faces +X. */
  readonly root = new THREE.Group();
  /** Where a carried thing stands. It stays upright. */
  readonly hand = new THREE.Object3D();

  readonly #shirt = new THREE.MeshLambertMaterial();
  readonly #bones = {} as Record<JointName, THREE.Bone>;
  readonly #mesh: THREE.SkinnedMesh;

  constructor(colour: THREE.ColorRepresentation) {
    this.#mesh = new THREE.SkinnedMesh((body ??= makeBody()), [this.#shirt, unchanging]);
    for (const name of jointNames) {
      const [parent, offset] = skeleton[name];
      const bone = (this.#bones[name] = new THREE.Bone());
      bone.name = name;
      bone.position.fromArray(offset);
      (parent ? this.#bones[parent] : this.#mesh).add(bone);
    }
    const bones = Object.values(this.#bones);
    const inverses = bones.map(() => new THREE.Matrix4());
    this.#mesh.bind(new THREE.Skeleton(bones, inverses), new THREE.Matrix4());
    // Otherwise three.js skins every vertex to find them.
    this.#mesh.boundingSphere = reach;
    this.#mesh.boundingBox = new THREE.Box3().setFromArray([-0.3, 0, -0.3, 0.3, 1.76, 0.3]);
    this.#mesh.castShadow = true;
    this.#mesh.rotation.y = Math.PI / 2;
    this.root.add(this.#mesh.add(this.hand));
    this.hand.rotation.y = -Math.PI / 2;
    this.setColour(colour);
    this.pose({});
  }

  setColour(colour: THREE.ColorRepresentation): void {
    this.#shirt.color.set(colour);
  }

  /** Standing still and empty-handed, it has exactly the orientations in `joints`. */
  pose({ stride, isSitting, isCarrying, joints = [] }: Pose): void {
    for (const name of jointNames) this.#bones[name].quaternion.identity();
    for (const { name, rotation: [w = 1, x = 0, y = 0, z = 0] } of joints) {
      if (Object.hasOwn(skeleton, name)) this.#bones[name as JointName].quaternion.set(x, y, z, w);
    }
    if (isSitting) this.#sit(joints.length === 0);
    else if (stride !== undefined) this.#walk((2 * Math.PI * stride) / metresInTwoSteps);
    if (isCarrying) this.#carry();
    this.#plantFeet();
    this.#place("right_elbow", this.hand.position.set(0, -0.28, 0)).y += 0.035;
  }

  dispose(): void {
    this.root.removeFromParent();
    this.#shirt.dispose();
    this.#mesh.skeleton.dispose();
  }

  /** Swings a hanging limb forward, by radians. */
  #swing(name: JointName, angle: number): void {
    this.#bones[name].quaternion.multiply(turn.setFromAxisAngle(across, -angle));
  }

  #walk(phase: number): void {
    for (const side of sides) {
      const own = side === "left" ? phase : phase + Math.PI;
      const lift = Math.max(0, Math.cos(own + 0.4));
      this.#swing(`${side}_hip`, 0.4 * Math.sin(own) + 0.22 * lift);
      this.#swing(`${side}_knee`, -0.08 - 0.85 * lift * lift);
      this.#swing(`${side}_shoulder`, -0.35 * Math.sin(own));
      this.#swing(`${side}_elbow`, 0.35 - 0.2 * Math.sin(own));
    }
  }

  #sit(hasIdleArms: boolean): void {
    for (const side of sides) {
      this.#swing(`${side}_hip`, 1.47);
      this.#swing(`${side}_knee`, -1.47);
      if (!hasIdleArms) continue;
      this.#bones[`${side}_shoulder`].rotation.set(-0.2, side === "left" ? -0.35 : 0.35, 0, "YXZ");
      this.#swing(`${side}_elbow`, 0.95);
    }
  }

  #carry(): void {
    this.#bones.right_shoulder.quaternion.setFromAxisAngle(across, -0.25);
    this.#bones.right_elbow.quaternion.setFromAxisAngle(across, -1.4);
  }

  /** Keeps the soles level, and the lower one on the floor. */
  #plantFeet(): void {
    const { root } = this.#bones;
    root.position.y = hipHeight;
    let lowest = Infinity;
    for (const side of sides) {
      lowest = Math.min(lowest, this.#place(`${side}_ankle`, point.set(0, 0, 0)).y);
      const { quaternion } = this.#bones[`${side}_ankle`];
      quaternion
        .multiplyQuaternions(root.quaternion, this.#bones[`${side}_hip`].quaternion)
        .multiply(this.#bones[`${side}_knee`].quaternion);
      const sole = point.copy(up).applyQuaternion(quaternion.invert());
      quaternion.setFromUnitVectors(up, sole);
    }
    root.position.y += ankleHeight - lowest;
  }

  /** Moves `place` from a joint's frame to the body's. */
  #place(name: JointName, place: THREE.Vector3): THREE.Vector3 {
    for (let joint: JointName | null = name; joint; joint = skeleton[joint][0]) {
      place.applyQuaternion(this.#bones[joint].quaternion).add(this.#bones[joint].position);
    }
    return place;
  }
}
