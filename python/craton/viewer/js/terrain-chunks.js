/** The loaded chunks of ground: their pooled geometry, and the height of what is drawn. */
import * as THREE from "three";

/**
 * @typedef {object} ChunkHeader One chunk of a "chunks" answer. See terrain.py for its bytes.
 * @property {[number, number]} key
 * @property {[number, number]} origin Its least x and z.
 * @property {[number, number]} span Its size along x and z.
 * @property {number} lod
 * @property {number} cells Along a side.
 * @property {string} pattern The name of its triangles.
 * @property {number} offset Of its bytes.
 * @property {number} plants How many trees and rocks it has.
 *
 * @typedef {ChunkHeader & { mesh: THREE.Mesh, records: Float32Array }} Chunk
 */

export const PLANT_FLOATS = 6;

/** @param {number} cells */
function makeGeometry(cells) {
  const count = (cells + 1) ** 2;
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(new Float32Array(3 * count), 3));
  geometry.setAttribute("normal", new THREE.BufferAttribute(new Int8Array(4 * count), 4, true));
  geometry.setAttribute("color", new THREE.BufferAttribute(new Uint16Array(4 * count), 4, true));
  geometry.boundingBox = new THREE.Box3();
  geometry.boundingSphere = new THREE.Sphere();
  return geometry;
}

/** @param {THREE.BufferGeometry} geometry @param {ChunkHeader} header @param {ArrayBuffer} bytes */
function fillGeometry(geometry, { cells, span, offset }, bytes) {
  const count = (cells + 1) ** 2;
  const heights = new Float32Array(bytes, offset, count);
  const normals = new Int8Array(bytes, offset + 4 * count, 3 * count);
  const colors = new Uint8Array(bytes, offset + 7 * count, 3 * count);
  const { position, normal, color } = geometry.attributes;
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < count; i++) {
    position.array[3 * i] = span[0] * ((i % (cells + 1)) / cells);
    position.array[3 * i + 1] = heights[i];
    position.array[3 * i + 2] = span[1] * (Math.floor(i / (cells + 1)) / cells);
    for (let axis = 0; axis < 3; axis++) {
      normal.array[4 * i + axis] = normals[axis * count + i];
      color.array[4 * i + axis] = colors[axis * count + i] ** 2 * (65535 / 255 ** 2);
    }
    color.array[4 * i + 3] = 65535;
    low = Math.min(low, heights[i]);
    high = Math.max(high, heights[i]);
  }
  position.needsUpdate = normal.needsUpdate = color.needsUpdate = true;
  geometry.boundingBox.min.set(0, low, 0);
  geometry.boundingBox.max.set(span[0], high, span[1]);
}

/** The height of a triangle at (x, z), or NaN outside it. `a`, `b` and `c` index `at`. */
function heightOnTriangle(at, a, b, c, x, z) {
  const [ux, uz] = [at[b] - at[a], at[b + 2] - at[a + 2]];
  const [vx, vz] = [at[c] - at[a], at[c + 2] - at[a + 2]];
  const [px, pz] = [x - at[a], z - at[a + 2]];
  const area = ux * vz - uz * vx;
  const [u, v] = [(px * vz - pz * vx) / area, (ux * pz - uz * px) / area];
  if (!(Math.min(u, v, 1 - u - v) > -1e-4)) return NaN;
  return at[a + 1] + u * (at[b + 1] - at[a + 1]) + v * (at[c + 1] - at[a + 1]);
}

/** For each cell of a grid, the triangles that reach into it. A stitch spans several cells. */
function trianglesByCell(indices, cells) {
  const lists = Array.from({ length: cells * cells }, () => []);
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [...indices.subarray(first, first + 3)];
    const columns = corners.map((vertex) => vertex % (cells + 1));
    const rows = corners.map((vertex) => Math.floor(vertex / (cells + 1)));
    for (let row = Math.min(...rows); row < Math.max(...rows); row++) {
      for (let column = Math.min(...columns); column < Math.max(...columns); column++) {
        lists[row * cells + column].push(first);
      }
    }
  }
  return lists;
}

export class Chunks {
  /** @param {object} viewer @param {number} size Of a chunk. @param {THREE.Material} material */
  constructor(viewer, size, material) {
    Object.assign(this, { viewer, size, material });
    this.group = new THREE.Group();
    /** @type {Map<string, Chunk>} */
    this.loaded = new Map();
    /** @type {Map<string, { index: THREE.BufferAttribute, byCell?: number[][] }>} */
    this.patterns = new Map();
    /** Hidden meshes by their cells, whose GPU buffers wait for another chunk. */
    this.spare = new Map();
  }

  /** Applies a whole answer at once, so that no frame shows a crack. */
  apply({ reset, removed, patterns, chunks }, bytes) {
    for (const key of reset ? [...this.loaded.keys()] : removed) this.#remove(String(key));
    for (const { name, offset, count } of patterns) {
      if (this.patterns.has(name)) continue;
      const indices = new Uint16Array(bytes, offset, count).slice();
      this.patterns.set(name, { index: new THREE.BufferAttribute(indices, 1) });
    }
    for (const { key } of chunks) this.#remove(String(key));
    for (const header of chunks) this.#add(header, bytes);
  }

  #remove(key) {
    const chunk = this.loaded.get(key);
    if (!chunk) return;
    this.loaded.delete(key);
    chunk.mesh.visible = false;
    if (!this.spare.has(chunk.cells)) this.spare.set(chunk.cells, []);
    this.spare.get(chunk.cells).push(chunk.mesh);
  }

  #makeMesh(cells) {
    const mesh = new THREE.Mesh(makeGeometry(cells), this.material);
    mesh.name = "ground";
    mesh.matrixAutoUpdate = false;
    mesh.onBeforeRender = () => (mesh.userData.hasWires ||= mesh.material.wireframe);
    this.group.add(mesh);
    this.viewer.prepare(mesh);
    return mesh;
  }

  #add(header, bytes) {
    const mesh = this.spare.get(header.cells)?.pop() ?? this.#makeMesh(header.cells);
    // three.js keeps a geometry's wireframe even when its index is replaced.
    if (mesh.userData.hasWires) mesh.geometry.dispose();
    mesh.userData.hasWires = false;
    mesh.geometry.setIndex(this.patterns.get(header.pattern).index);
    fillGeometry(mesh.geometry, header, bytes);
    const { boundingBox, boundingSphere } = mesh.geometry;
    boundingBox.max.y = Math.max(boundingBox.max.y, this.viewer.description.sea_level ?? -Infinity);
    boundingBox.getBoundingSphere(boundingSphere);
    mesh.position.set(header.origin[0], 0, header.origin[1]);
    mesh.updateMatrix();
    mesh.visible = true;
    const start = header.offset + 4 * Math.ceil(2.5 * (header.cells + 1) ** 2);
    const records = new Float32Array(bytes, start, header.plants * PLANT_FLOATS).slice();
    this.loaded.set(String(header.key), { ...header, mesh, records });
  }

  /** @returns {Chunk | undefined} */
  at(x, z) {
    return this.loaded.get(`${Math.floor(x / this.size)},${Math.floor(z / this.size)}`);
  }

  /** The y of the drawn triangles, or NaN where none is loaded. */
  heightAt(x, z) {
    const chunk = this.at(x, z);
    if (!chunk) return NaN;
    const { cells, origin, span } = chunk;
    const east = THREE.MathUtils.clamp(x - origin[0], 0, span[0]);
    const south = THREE.MathUtils.clamp(z - origin[1], 0, span[1]);
    const column = Math.min(Math.floor((east / span[0]) * cells), cells - 1);
    const row = Math.min(Math.floor((south / span[1]) * cells), cells - 1);
    const pattern = this.patterns.get(chunk.pattern);
    const indices = pattern.index.array;
    pattern.byCell ??= trianglesByCell(indices, cells);
    const at = chunk.mesh.geometry.attributes.position.array;
    for (const i of pattern.byCell[row * cells + column]) {
      const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
      const y = heightOnTriangle(at, a, b, c, east, south);
      if (!Number.isNaN(y)) return y;
    }
    return NaN;
  }

  /** Sets `color` to the nearest vertex's. The place must be loaded. */
  colorAt(x, z, color) {
    const { cells, origin, span, mesh } = this.at(x, z);
    const column = Math.round(((x - origin[0]) / span[0]) * cells);
    const row = Math.round(((z - origin[1]) / span[1]) * cells);
    return color.fromBufferAttribute(mesh.geometry.attributes.color, row * (cells + 1) + column);
  }

  dispose() {
    for (const mesh of this.group.children) mesh.geometry.dispose();
    this.loaded.clear();
  }
}
