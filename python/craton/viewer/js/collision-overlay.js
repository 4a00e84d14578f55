/** The geometry of the collider overlay. */
import * as THREE from "three";

import { collisionOf } from "./collision.js";

/** Past this many lines, the colliders farthest from the focus are left out. */
const MOST_LINES = 400_000;
const TERRAIN_RADIUS = 120;
/** Shapes with more triangles than this show every edge, which is quicker than finding creases. */
const MOST_CREASED = 2000;

const outlines = new WeakMap();

/** Pairs of points in the shape's own space. A box shows no diagonals. */
function outlineOf(shape) {
  if (outlines.has(shape)) return outlines.get(shape);
  const { positions, indices } = shape;
  let points;
  if (indices.length <= 3 * MOST_CREASED) {
    const solid = new THREE.BufferGeometry().setIndex(Array.from(indices));
    solid.setAttribute("position", new THREE.Float32BufferAttribute(positions, 3));
    points = new THREE.EdgesGeometry(solid).attributes.position.array;
  } else {
    points = [];
    for (let at = 0; at < indices.length; at++) {
      const [from, to] = [3 * indices[at], 3 * indices[at % 3 === 2 ? at - 2 : at + 1]];
      // The neighbouring triangle has the same edge the other way round.
      if (from > to) continue;
      for (const end of [from, to]) points.push(positions[end], positions[end + 1], positions[end + 2]);
    }
  }
  outlines.set(shape, points);
  return points;
}

/**
 * The edges of the colliders in world space, for `THREE.LineSegments`. The caller disposes of it.
 * If `userData.partial` is set, it holds only those near `focus`: ask again when that has moved.
 * @param {import("./main.js").Viewer} viewer
 * @param {{ x: number, z: number }} [focus]
 * @returns {THREE.BufferGeometry}
 */
export function colliderEdges(viewer, focus = viewer.camera.position) {
  const bodies = collisionOf(viewer).collidersByDistance(focus.x, focus.z, TERRAIN_RADIUS);
  let [count, length] = [0, 0];
  while (count < bodies.length && length < 6 * MOST_LINES) {
    length += outlineOf(bodies[count++].shape).length;
  }
  const points = new Float32Array(length);
  const point = new THREE.Vector3();
  let filled = 0;
  for (const { shape, matrix } of bodies.slice(0, count)) {
    const outline = outlineOf(shape);
    for (let at = 0; at < outline.length; at += 3, filled += 3) {
      point.fromArray(outline, at).applyMatrix4(matrix).toArray(points, filled);
    }
  }
  const geometry = new THREE.BufferGeometry();
  geometry.userData.partial = count < bodies.length || Boolean(viewer.terrain);
  return geometry.setAttribute("position", new THREE.BufferAttribute(points, 3));
}
