// The floor, the walls and the obstacles.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Floor } from "../run/floor";
import { middle, type Area } from "../run/geometry";
import type { Point } from "../run/terms";

const WALL_HEIGHT = 2.5;
/** Low, so that it hides nobody. */
export const PARTITION_HEIGHT = 0.85;
const OBSTACLE_HEIGHT = 1.3;
const METRES_OF_BOARDS = 4;
const METRES_OF_WALL = 3;

function painted(paint: (pen: CanvasRenderingContext2D, size: number) => void): THREE.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 512, height: 512 });
  const pen = canvas.getContext("2d");
  if (pen) paint(pen, canvas.width);
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  return texture;
}

function paintBoards(pen: CanvasRenderingContext2D, size: number): void {
  const [rows, length] = [16, size / 2];
  pen.fillStyle = "hsl(30 30% 50%)";
  pen.fillRect(0, 0, size, size);
  for (let row = 0; row < rows; row++) {
    for (const board of [-1, 0, 1]) {
      pen.fillStyle = `hsl(32 34% ${56 + ((row * 7 + Math.abs(board) * 3) % 5)}%)`;
      const start = (board + ((row * 3) % 8) / 8) * length;
      pen.fillRect(start, (row * size) / rows, length - 1, size / rows - 1);
    }
  }
}

function paintWall(pen: CanvasRenderingContext2D, size: number): void {
  pen.scale(size / 100, size / 100);
  for (const [colour, ...box] of [
    ["#e8e0d2", 0, 0, 100, 100], ["#3d6670", 0, 64, 100, 36], ["#f7f3ea", 0, 62, 100, 2.5],
    ["#2b4a52", 0, 95, 100, 5], ["#fbf9f4", 22, 12, 56, 42], ["#b4d6ea", 24, 14.4, 25, 37],
    ["#b4d6ea", 51, 14.4, 25, 37],
  ] as [string, number, number, number, number][]) {
    pen.fillStyle = colour;
    pen.fillRect(...box);
  }
}

function sheet(width: number, height: number, across: number, up: number): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(width, height);
  const corners = geometry.getAttribute("uv") as THREE.BufferAttribute;
  corners.applyMatrix3(new THREE.Matrix3().makeScale(across, up));
  return geometry;
}

function prism(corners: readonly Point[], height: number): THREE.BufferGeometry {
  const outline = new THREE.Shape(corners.map((corner) => new THREE.Vector2(...corner)));
  const solid = new THREE.ExtrudeGeometry(outline, { depth: height, bevelEnabled: false });
  return solid.rotateX(-Math.PI / 2);
}

export class Building {
  readonly root = new THREE.Group();
  readonly #boards = new THREE.MeshLambertMaterial({ map: painted(paintBoards) });
  readonly #wall = new THREE.MeshLambertMaterial({
    map: painted(paintWall), color: new THREE.Color(1.5, 1.5, 1.5),
  });
  readonly #plaster = new THREE.MeshLambertMaterial({ color: "#e8e0d2" });
  readonly #coping = new THREE.MeshLambertMaterial({ color: "#3d6670" });
  readonly #slab = new THREE.MeshLambertMaterial({ color: "#4a4038", side: THREE.DoubleSide });

  /** Gives the box that it fills. */
  build(floor: Floor, area: Area): THREE.Box3 {
    for (const mesh of this.root.children as THREE.Mesh[]) mesh.geometry.dispose();
    this.root.clear();
    const [width, depth] = [area.most[0] - area.least[0], area.most[1] - area.least[1]];
    const [x, y] = middle(area);
    const boards = sheet(width, depth, width / METRES_OF_BOARDS, depth / METRES_OF_BOARDS);
    this.#add(boards.rotateX(-Math.PI / 2).translate(x, 0, -y), this.#boards).receiveShadow = true;

    const hasWalls = floor.partitions.length === 0 && (floor.hasWorld || floor.walls !== undefined);
    for (let side = 0; side < 4; side++) {
      const [length, away] = side % 2 === 0 ? [width, depth / 2] : [depth, width / 2];
      const place = (geometry: THREE.BufferGeometry, up: number): THREE.BufferGeometry =>
        geometry.translate(0, up, -away).rotateY((side * Math.PI) / 2).translate(x, 0, -y);
      this.#add(place(sheet(length, 0.24, 1, 1), -0.12), this.#slab);
      if (!hasWalls) continue;
      // A wall has only an inside, so the near ones never hide the room.
      const bays = Math.max(1, Math.round(length / METRES_OF_WALL));
      this.#add(place(sheet(length, WALL_HEIGHT, bays, 1), WALL_HEIGHT / 2), this.#wall);
    }
    for (const corners of floor.obstacles)
      this.#add(prism(corners, OBSTACLE_HEIGHT), this.#plaster).castShadow = true;
    if (floor.partitions.length > 0) {
      const all = (height: number): THREE.BufferGeometry =>
        mergeGeometries(floor.partitions.map((corners) => prism(corners, height)));
      this.#add(all(PARTITION_HEIGHT), this.#plaster).castShadow = true;
      this.#add(all(0.04).translate(0, PARTITION_HEIGHT, 0), this.#coping);
    }
    return new THREE.Box3(
      new THREE.Vector3(area.least[0], 0, -area.most[1]),
      new THREE.Vector3(area.most[0], hasWalls ? WALL_HEIGHT : 2, -area.least[1]),
    );
  }

  #add(geometry: THREE.BufferGeometry, material: THREE.Material): THREE.Mesh {
    const mesh = new THREE.Mesh(geometry, material);
    this.root.add(mesh);
    return mesh;
  }
}
