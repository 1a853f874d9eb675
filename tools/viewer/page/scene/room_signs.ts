// Tints each named room's floor, and paints its name where no furniture covers it.
import * as THREE from "three";
import type { Floor } from "../run/floor";
import { distance, including, isInside, middle, type Area } from "../run/geometry";
import type { Point } from "../run/terms";
import type { Fixture } from "./furniture";
import { shortened } from "./text";

const MOST_ROOMS = 200;
const TINTS = ["#dfe8ea", "#cfe3d4", "#f0e2c4", "#cfdcf0", "#ead6dc", "#dcd8ee"];
const PIXELS_HIGH = 96;
const METRES_HIGH = 0.85;
const FONT = "600 68px system-ui, sans-serif";
const SPOTS_EACH_WAY = 4;

function lettering(words: string): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.font = FONT;
  Object.assign(canvas, { width: pen.measureText(words).width + 16, height: PIXELS_HIGH });
  Object.assign(pen, { font: FONT, fillStyle: "#2b3440", textBaseline: "middle" });
  pen.fillText(words, 8, PIXELS_HIGH / 2);
  return canvas;
}

/** The square metres of a sign that furniture would cover. */
function covered([x, y]: Point, [width, height]: Point, fixtures: Fixture[]): number {
  let sum = 0;
  for (const { thing: { at }, heading, ...size } of fixtures) {
    const [cosine, sine] = [Math.abs(Math.cos(heading)), Math.abs(Math.sin(heading))];
    const across = (width + cosine * size.depth + sine * size.width) / 2 - Math.abs(x - at[0]);
    // From the usual view, a thing also hides some floor behind it.
    const along = (height + sine * size.depth + cosine * size.width + size.height) / 2
      - Math.abs(y - at[1] - size.height / 2);
    sum += Math.max(0, across) * Math.max(0, along);
  }
  return sum;
}

function bestSpot(corners: readonly Point[], box: Area, size: Point, fixtures: Fixture[]): Point {
  const centre = middle(box);
  const slack = (axis: 0 | 1): number =>
    Math.max(0, (box.most[axis] - box.least[axis] - size[axis]) / 2 - 0.2) / SPOTS_EACH_WAY;
  const near = fixtures.filter(({ thing }) => including(box, thing.at) === box);
  let [best, least] = [centre, Infinity];
  for (let column = -SPOTS_EACH_WAY; column <= SPOTS_EACH_WAY; column++) {
    for (let row = -SPOTS_EACH_WAY; row <= SPOTS_EACH_WAY; row++) {
      const spot: Point = [centre[0] + column * slack(0), centre[1] + row * slack(1)];
      const isBehindWall = spot[1] - size[1] / 2 < box.least[1] + 1;
      const hidden = covered(spot, size, near);
      const cost = 20 * hidden + distance(spot, centre) + (isBehindWall ? 5 : 0);
      if (cost < least && isInside(spot, corners)) [best, least] = [spot, cost];
    }
  }
  return best;
}

type Sheet = THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial>;

export class RoomSigns {
  readonly root = new THREE.Group();

  build(floor: Floor, fixtures: Fixture[]): void {
    for (const { geometry, material } of this.root.children as Sheet[])
      for (const each of [geometry, material, material.map]) each?.dispose();
    this.root.clear();
    for (const [index, [name, corners]] of [...floor.namedRooms].slice(0, MOST_ROOMS).entries()) {
      const outline = new THREE.Shape(corners.map((corner) => new THREE.Vector2(...corner)));
      this.#lay(new THREE.ShapeGeometry(outline), 1, {
        color: TINTS[index % TINTS.length], opacity: 0.8,
      });
      const box = corners.reduce(including, undefined) as Area;
      const canvas = lettering(shortened(name, 40).replaceAll("_", " "));
      const scale = Math.min(
        METRES_HIGH / canvas.height, (0.85 * (box.most[0] - box.least[0])) / canvas.width);
      const size: Point = [scale * canvas.width, scale * canvas.height];
      const map = new THREE.CanvasTexture(canvas);
      Object.assign(map, { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
      const spot = bestSpot(corners, box, size, fixtures);
      this.#lay(new THREE.PlaneGeometry(...size).translate(...spot, 0), 2, { map, opacity: 0.7 });
    }
  }

  #lay(
    geometry: THREE.BufferGeometry, layer: number, looks: THREE.MeshLambertMaterialParameters,
  ): void {
    const sheet = new THREE.Mesh(geometry.rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial({
      ...looks, transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetUnits: -4,
    }));
    sheet.position.y = 0.002;
    this.root.add(Object.assign(sheet, { renderOrder: layer, receiveShadow: true }));
  }
}
