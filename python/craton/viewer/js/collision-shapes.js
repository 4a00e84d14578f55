/** Every collider becomes triangles that face outwards, so that one kind of test serves all. */
import * as THREE from "three";

import { LazyGrid, boundsOfPoints } from "./collision-grid.js";

const ROUND_SIDES = 12;

export class Shape {
  #grid = null;

  /**
   * @param {ArrayLike<number>} positions
   * @param {ArrayLike<number>} indices
   */
  constructor(positions, indices) {
    this.positions = positions;
    this.indices = indices;
    this.bounds = boundsOfPoints(positions);
  }

  /** Its triangles by place, in its own space. */
  get grid() {
    if (this.#grid) return this.#grid;
    const { positions, indices } = this;
    const boxes = new Float64Array(2 * indices.length);
    for (let at = 0; at < indices.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[3 * indices[at] + axis];
        const b = positions[3 * indices[at + 1] + axis];
        const c = positions[3 * indices[at + 2] + axis];
        boxes[2 * at + axis] = Math.min(a, b, c);
        boxes[2 * at + axis + 3] = Math.max(a, b, c);
      }
    }
    this.#grid = new LazyGrid(boxes);
    return this.#grid;
  }
}

/**
 * @param {object} collider An entry of `extras.colliders`.
 * @param {(accessor: number) => ArrayLike<number>} [read] For meshes and heightfields.
 * @returns {Shape}
 */
export function shapeOfCollider(collider, read) {
  const { positions, indices } = trianglesOf(collider, read);
  const offset = collider.offset ?? [0, 0, 0];
  if (offset.every((value) => value === 0)) return new Shape(positions, indices);
  const moved = Float64Array.from(positions, (value, at) => value + offset[at % 3]);
  return new Shape(moved, indices);
}

function trianglesOf(collider, read) {
  const { shape, radius } = collider;
  if (shape === "mesh") {
    const positions = read(collider.positions) ?? [];
    const inOrder = () => Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
    return { positions, indices: read(collider.indices) ?? inOrder() };
  }
  if (shape === "heightfield") return heightfield(collider, read(collider.heights));
  let geometry;
  if (shape === "box") geometry = new THREE.BoxGeometry(...collider.size);
  else if (shape === "sphere") geometry = new THREE.SphereGeometry(radius, ROUND_SIDES, 8);
  else if (shape === "capsule") {
    geometry = new THREE.CapsuleGeometry(radius, collider.height - 2 * radius, 3, ROUND_SIDES);
  } else throw new Error(`A collider has the unknown shape "${shape}".`);
  return { positions: geometry.attributes.position.array, indices: geometry.index.array };
}

function heightfield({ columns, rows, spacing, diagonal }, heights) {
  const positions = new Float32Array(3 * columns * rows);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let z = 0, at = 0; z < rows; z++) {
    for (let x = 0; x < columns; x++) {
      const nw = z * columns + x;
      positions[3 * nw] = (x - (columns - 1) / 2) * spacing[0];
      positions[3 * nw + 1] = heights[nw];
      positions[3 * nw + 2] = (z - (rows - 1) / 2) * spacing[1];
      if (x === columns - 1 || z === rows - 1) continue;
      const [ne, sw, se] = [nw + 1, nw + columns, nw + columns + 1];
      const pair = diagonal === "northwest" ? [nw, sw, se, nw, se, ne] : [nw, sw, ne, ne, sw, se];
      indices.set(pair, at);
      at += 6;
    }
  }
  return { positions, indices };
}
