// Trajectories, as lines on the floor.
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import * as THREE from "three";
import type { Frame } from "./navigation_model";

const height = 0.03;
/** Metres. Finer detail would cost triangles, and not show. */
const shortestSegment = 0.14;

export class Paths {
  readonly root = new THREE.Group();
  readonly #lines: LineSegments2;

  constructor(colour: string, pixels: number, opacity: number) {
    const material = new LineMaterial({
      color: colour, linewidth: pixels, opacity, transparent: true, depthWrite: false,
    });
    this.#lines = new LineSegments2(new LineSegmentsGeometry(), material);
    // Wider lines lie on narrower ones.
    this.#lines.renderOrder = pixels;
    this.#lines.visible = false;
    this.root.add(this.#lines);
  }

  show(paths: Frame[][]): void {
    const ends: number[] = [];
    for (const path of paths) {
      let [fromX = 0, fromY = 0] = path[0] ?? [];
      for (const [x, y] of path) {
        if (Math.hypot(x - fromX, y - fromY) < shortestSegment) continue;
        ends.push(fromX, height, -fromY, x, height, -y);
        [fromX, fromY] = [x, y];
      }
    }
    this.#lines.geometry.dispose();
    this.#lines.geometry = new LineSegmentsGeometry().setPositions(ends);
    this.#lines.visible = ends.length > 0;
  }
}
