import * as THREE from "three";

/** A disc for figures to stand on. Whatever is drawn on it goes above y = -0.01. */
export function makeFloor(radius: number, colour: THREE.ColorRepresentation): THREE.Mesh {
  const floor = new THREE.Mesh(
    new THREE.CircleGeometry(radius, 96).rotateX(-Math.PI / 2).translate(0, -0.01, 0),
    new THREE.MeshLambertMaterial({ color: colour }),
  );
  floor.receiveShadow = true;
  return floor;
}
