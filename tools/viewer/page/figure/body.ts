// The shape that all figures share. Each vertex follows one joint, and is in that joint's frame.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import {
  ankleHeight, type JointName, jointNames, shinLength, sides, thighLength,
} from "./skeleton";

const skin = 0xd9a57f;
const hair = 0x54402f;
const eye = 0x1a1614;
const trousers = 0x5b657f;
const shoe = 0xe9e6df;
const shirtFront = 0xf6f3ec;
/** Stands for the figure's own colour. */
const shirt = 0xffffff;

type Part = [joint: JointName, colour: number, shape: THREE.BufferGeometry];

function egg(x: number, y: number, z: number, around = 8): THREE.BufferGeometry {
  return new THREE.SphereGeometry(1, around, Math.ceil(around * 0.7)).scale(x, y, z);
}

/** From a list of radius and height, bottom first. */
function turned(outline: [number, number][], around: number): THREE.BufferGeometry {
  return new THREE.LatheGeometry(outline.map((point) => new THREE.Vector2(...point)), around);
}

/** Hangs from its joint. Its ends are round, so that a bent joint shows no gap. */
function limb(length: number, top: number, bottom: number): THREE.BufferGeometry {
  return turned([
    [0, -length - bottom], [bottom * 0.7, -length - bottom * 0.7], [bottom, -length],
    [top, 0], [top * 0.7, top * 0.7], [0, top],
  ], 8);
}

function trunk(): Part[] {
  const chest = turned([
    [0, -0.02], [0.178, -0.025], [0.178, -0.02], [0.158, 0.14], [0.178, 0.33], [0.19, 0.46],
    [0.17, 0.53], [0.06, 0.565], [0, 0.565],
  ], 14);
  const yoke = new THREE.CapsuleGeometry(0.058, 0.38, 2, 8).rotateZ(Math.PI / 2);
  const bib = new THREE.CylinderGeometry(0.075, 0.004, 0.24, 4).scale(1, 1, 0.3).rotateX(-0.1);
  const pelvis = turned([[0, -0.2], [0.1, -0.18], [0.15, -0.06], [0.14, 0.04], [0, 0.08]], 12);
  return [
    ["spine", shirt, chest.scale(1, 1, 0.68)],
    ["spine", shirt, yoke.translate(0, 0.497, 0)],
    ["spine", shirtFront, bib.translate(0, 0.4, 0.124)],
    ["root", trousers, pelvis.scale(1, 1, 0.5)],
  ];
}

function head(): Part[] {
  // Swept back, so that the face shows from above.
  const cap = new THREE.SphereGeometry(0.128, 14, 7, 0, 2 * Math.PI, 0, 1.75).rotateX(-0.8);
  return [
    ["head", skin, limb(0.08, 0.045, 0.05).translate(0, 0.08, 0)],
    ["head", skin, egg(0.108, 0.125, 0.116, 14).translate(0, 0.165, 0.012)],
    ["head", hair, cap.scale(0.93, 1.03, 1).translate(0, 0.175, 0.002)],
    ["head", skin, egg(0.019, 0.026, 0.036, 6).translate(0, 0.145, 0.124)],
    ...[1, -1].map((side): Part =>
      ["head", eye, egg(0.014, 0.019, 0.012, 6).translate(side * 0.046, 0.18, 0.111)]),
  ];
}

function limbs(side: (typeof sides)[number]): Part[] {
  // The skeleton hangs its arms and legs dead straight, so their flesh is set a little outward.
  const outward = side === "left" ? 1 : -1;
  const foot = egg(0.056, 0.048, 0.135).translate(0, 0.042 - ankleHeight, 0.06);
  return [
    [`${side}_shoulder`, shirt, limb(0.3, 0.054, 0.046).translate(outward * 0.01, 0, 0)],
    [`${side}_elbow`, shirt, limb(0.19, 0.046, 0.037).translate(outward * 0.01, 0, 0)],
    [`${side}_elbow`, skin, egg(0.032, 0.066, 0.042).translate(outward * 0.01, -0.27, 0)],
    [`${side}_hip`, trousers, limb(thighLength - 0.06, 0.079, 0.06).translate(0, -0.06, 0)],
    [`${side}_knee`, trousers, limb(shinLength - 0.02, 0.06, 0.044)],
    [`${side}_ankle`, shoe, foot.rotateY(outward * 0.15)],
  ];
}

function bound([joint, colour, shape]: Part): THREE.BufferGeometry {
  const count = shape.getAttribute("position").count;
  const repeated = (...values: number[]): THREE.BufferAttribute =>
    new THREE.Float32BufferAttribute(Array<number[]>(count).fill(values).flat(), values.length);
  const { r, g, b } = new THREE.Color(colour);
  return shape
    .deleteAttribute("uv")
    .setAttribute("color", repeated(r, g, b))
    .setAttribute("skinIndex", repeated(jointNames.indexOf(joint), 0, 0, 0))
    .setAttribute("skinWeight", repeated(1, 0, 0, 0));
}

/** Its first group is the shirt, and its second is the rest, coloured by vertex. */
export function makeBody(): THREE.BufferGeometry {
  const parts = [...trunk(), ...head(), ...sides.flatMap(limbs)];
  const group = (isShirt: boolean): THREE.BufferGeometry =>
    mergeGeometries(parts.filter(([, colour]) => (colour === shirt) === isShirt).map(bound));
  return mergeGeometries([group(true), group(false)], true);
}
