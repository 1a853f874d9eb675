// Two figures face to face, who ease into each new pose.
import * as THREE from "three";
import { Figure } from "../figure/figure";
import { Stage } from "../stage";
import { makeFloor } from "./floor";
import type { Showing } from "./posture_model";

const halfDistance = 0.62;
const easingSeconds = 0.08;
/** Radians. Any less cannot be seen, so it is not worth a frame. */
const leastTurn = 0.002;

interface EasedJoint {
  now: THREE.Quaternion;
  goal: THREE.Quaternion;
}

export class PosturePair {
  readonly stage = new Stage();
  readonly #sides: { figure: Figure; joints: Map<string, EasedJoint> }[];

  constructor(colours: string[]) {
    const { scene, camera, controls } = this.stage;
    this.#sides = colours.map((colour, side) => {
      const figure = new Figure(colour);
      figure.root.position.x = side === 0 ? -halfDistance : halfDistance;
      scene.add(figure.root);
      return { figure, joints: new Map() };
    });
    scene.add(makeFloor(1.35, 0x59616e));
    const box = new THREE.Box3().setFromArray([-1.4, 0, -1.4, 1.4, 1.9, 1.4]);
    this.stage.frame(box, { isCentred: true });
    // A lean shows from the side, and a stance from the front.
    camera.position.set(-1.5, 1.8, 5.1);
    controls.update();
    this.stage.onFrame((seconds) => this.#ease(seconds));
  }

  show(people: Showing[]): void {
    for (const [side, { figure, joints }] of this.#sides.entries()) {
      const { heading = 0, joints: posed = [] } = people[side] ?? {};
      figure.root.rotation.y = THREE.MathUtils.degToRad(180 * side + heading);
      for (const { name, rotation: [w, x, y, z] } of posed) {
        const goal = new THREE.Quaternion(x, y, z, w);
        const known = joints.get(name);
        joints.set(name, { now: known?.now ?? goal.clone(), goal });
        if (!known || known.now.angleTo(goal) > leastTurn) this.stage.invalidate();
      }
    }
  }

  #ease(seconds: number): boolean {
    let isMoving = false;
    for (const { figure, joints } of this.#sides) {
      const posed = [...joints].map(([name, { now, goal }]) => {
        now.slerp(goal, 1 - Math.exp(-seconds / easingSeconds));
        if (now.angleTo(goal) > leastTurn) isMoving = true;
        else now.copy(goal);
        return { name, rotation: [now.w, now.x, now.y, now.z] };
      });
      figure.pose({ joints: posed });
    }
    return isMoving;
  }
}
