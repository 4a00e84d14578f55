/** Tests against a few triangles in world space. */
import * as THREE from "three";

/** Lets no vertical line slip between two triangles through rounding. */
const SEAM = 1e-6;

/**
 * The nearest surfaces on a vertical line. A missing one is infinitely far away.
 * @param {THREE.Triangle[]} triangles
 * @param {number} x
 * @param {number} y
 * @param {number} z
 * @returns {{ floor: number, slope: number, ceiling: number, buried: boolean }} `slope` is the
 *   floor's rise over run. `buried` says that the ceiling faces up, as seen from within a solid.
 */
export function surfacesAt(triangles, x, y, z) {
  const found = { floor: -Infinity, slope: 0, ceiling: Infinity, buried: false };
  for (const { a, b, c } of triangles) {
    const [bx, bz, cx, cz] = [b.x - a.x, b.z - a.z, c.x - a.x, c.z - a.z];
    const up = bz * cx - bx * cz;
    if (Math.abs(up) < 1e-9) continue;
    const u = ((z - a.z) * cx - (x - a.x) * cz) / up;
    const v = ((x - a.x) * bz - (z - a.z) * bx) / up;
    if (u < -SEAM || v < -SEAM || u + v > 1 + SEAM) continue;
    const [by, cy] = [b.y - a.y, c.y - a.y];
    const height = a.y + u * by + v * cy;
    if (height <= y && height > found.floor) {
      found.floor = height;
      found.slope = Math.hypot(by * cz - bz * cy, bx * cy - by * cx) / Math.abs(up);
    } else if (height > y && height < found.ceiling) {
      found.ceiling = height;
      found.buried = up > 0;
    }
  }
  return found;
}

/**
 * The level move that takes an upright cylinder out of the triangle that is deepest in it.
 * @param {THREE.Triangle[]} triangles
 * @param {{ x: number, z: number }} axis
 * @param {number} radius
 * @param {number} low The height of its bottom.
 * @param {number} high The height of its top.
 * @returns {{ x: number, z: number } | null} Null if it touches none.
 */
export function pushOut(triangles, axis, radius, low, high) {
  let nearest = radius - 1e-6;
  let push = null;
  for (const { a, b, c } of triangles) {
    if (Math.max(a.y, b.y, c.y) <= low || Math.min(a.y, b.y, c.y) >= high) continue;
    const outline = clip(clip([a, b, c], low, 1), high, -1);
    for (let i = 0; i < outline.length; i++) {
      const [from, to] = [outline[i], outline[(i + 1) % outline.length]];
      const [alongX, alongZ] = [to.x - from.x, to.z - from.z];
      const reach = (axis.x - from.x) * alongX + (axis.z - from.z) * alongZ;
      const share = THREE.MathUtils.clamp(reach / (alongX ** 2 + alongZ ** 2) || 0, 0, 1);
      const [x, z] = [axis.x - from.x - share * alongX, axis.z - from.z - share * alongZ];
      const distance = Math.hypot(x, z);
      if (distance >= nearest || distance === 0) continue;
      nearest = distance;
      push = { x: x * (radius / distance - 1), z: z * (radius / distance - 1) };
    }
  }
  return push;
}

/** The part of a polygon above a height, or below it if `side` is -1. */
function clip(corners, height, side) {
  const kept = [];
  for (let i = 0; i < corners.length; i++) {
    const [from, to] = [corners[i], corners[(i + 1) % corners.length]];
    const inside = side * (from.y - height) >= 0;
    if (inside) kept.push(from);
    if (inside !== side * (to.y - height) >= 0) {
      kept.push(from.clone().lerp(to, (height - from.y) / (to.y - from.y)));
    }
  }
  return kept;
}

/**
 * How far a ray runs before it meets either side of a triangle.
 * @param {THREE.Triangle[]} triangles
 * @param {THREE.Ray} ray
 */
export function distanceAlong(triangles, ray) {
  const hit = new THREE.Vector3();
  let nearest = Infinity;
  for (const { a, b, c } of triangles) {
    if (ray.intersectTriangle(a, b, c, false, hit)) {
      nearest = Math.min(nearest, hit.distanceTo(ray.origin));
    }
  }
  return nearest;
}
