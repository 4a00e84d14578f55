/** The loaded chunks of ground: their pooled geometry, and the height of what is drawn. */
import * as THREE from "three";

/**
 * @typedef {object} ChunkHeader One chunk of a "chunks" answer. See streamed.py for its bytes.
 * @property {[number, number]} key
 * @property {[number, number]} origin Its least x and z.
 * @property {[number, number]} span Its size along x and z.
 * @property {number} lod
 * @property {number} cells Along a side.
 * @property {string} pattern The name of its triangles.
 * @property {number} offset Of its bytes.
 * @property {number | null} morph The offset of the heights of the chunk that it replaces.
 * @property {import("./terrain-things.js").ThingsHeader | null} things Null if they are as before.
 *
 * @typedef {ChunkHeader & { mesh: THREE.Mesh, things: import("./terrain-things.js").Things }} Chunk
 */

/** @param {number} cells */
function makeGeometry(cells) {
  const count = (cells + 1) ** 2;
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(new Float32Array(3 * count), 3));
  geometry.setAttribute("normal", new THREE.BufferAttribute(new Int8Array(4 * count), 4, true));
  geometry.setAttribute("color", new THREE.BufferAttribute(new Uint16Array(4 * count), 4, true));
  const uvs = Float32Array.from({ length: 2 * count }, (_, i) => {
    const vertex = i >> 1;
    return (i % 2 ? Math.floor(vertex / (cells + 1)) : vertex % (cells + 1)) / cells;
  });
  geometry.setAttribute("uv", new THREE.BufferAttribute(uvs, 2));
  geometry.boundingBox = new THREE.Box3();
  geometry.boundingSphere = new THREE.Sphere();
  return geometry;
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {ChunkHeader} header
 * @param {ArrayBuffer} bytes
 * @returns {Float32Array} Its heights.
 */
function fillGeometry(geometry, { cells, span, offset }, bytes) {
  const count = (cells + 1) ** 2;
  const planes = new Uint8Array(bytes, offset, 10 * count).slice();
  for (let i = 1; i < planes.length; i++) planes[i] += planes[i - 1];
  const joined = new Uint8Array(4 * count).map((_, i) => planes[(i % 4) * count + (i >> 2)]);
  const heights = new Float32Array(joined.buffer);
  const normals = new Int8Array(planes.buffer, 4 * count, 3 * count);
  const colors = planes.subarray(7 * count);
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
  return heights;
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
  /** What is added to a served position to give the page's. */
  shift = new THREE.Vector3();
  /** The chunks that are on their way from one LOD's heights to another's. */
  morphs = [];

  /** @param {object} viewer @param {number} size Of a chunk. @param {THREE.Material} material */
  constructor(viewer, size, material) {
    Object.assign(this, { viewer, size, material });
    this.group = new THREE.Group();
    this.standing = new THREE.Group();
    /** @type {Map<string, Chunk>} */
    this.loaded = new Map();
    /** @type {Map<string, { index: THREE.BufferAttribute, byCell?: number[][] }>} */
    this.patterns = new Map();
    /** Hidden meshes by their cells, whose GPU buffers wait for another chunk. */
    this.spare = new Map();
  }

  /**
   * Applies a whole answer at once, so that no frame shows a crack.
   * @param {(import("./terrain-things.js").Things | null)[]} things For each of its chunks.
   */
  apply({ reset, removed, patterns, chunks }, bytes, things) {
    this.ease(1);
    for (const key of reset ? [...this.loaded.keys()] : removed) this.#remove(String(key))?.dispose();
    for (const { name, offset, count } of patterns) {
      if (this.patterns.has(name)) continue;
      const indices = new Uint16Array(bytes, offset, count).slice();
      this.patterns.set(name, { index: new THREE.BufferAttribute(indices, 1) });
    }
    const before = chunks.map(({ key }) => this.#remove(String(key)));
    chunks.forEach((header, i) => {
      if (things[i]) before[i]?.dispose();
      this.#add(header, bytes, things[i] ?? before[i]);
    });
    this.ease(0);
  }

  /** Draws the last answer's chunks this share of the way from their old heights to their own. */
  ease(share) {
    for (const { position, from, to } of this.morphs) {
      for (let i = 0; i < to.length; i++) position.array[3 * i + 1] = to[i] + (1 - share) * (from[i] - to[i]);
      position.needsUpdate = true;
    }
    if (share >= 1) this.morphs = [];
  }

  /** Gives back what stood on it. */
  #remove(key) {
    const chunk = this.loaded.get(key);
    if (!chunk) return null;
    this.loaded.delete(key);
    Object.assign(chunk.mesh, { visible: false, material: this.material });
    if (!this.spare.has(chunk.cells)) this.spare.set(chunk.cells, []);
    this.spare.get(chunk.cells).push(chunk.mesh);
    return chunk.things;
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

  #add(header, bytes, things) {
    const mesh = this.spare.get(header.cells)?.pop() ?? this.#makeMesh(header.cells);
    // three.js keeps a geometry's wireframe even when its index is replaced.
    if (mesh.userData.hasWires) mesh.geometry.dispose();
    mesh.userData.hasWires = false;
    mesh.geometry.setIndex(this.patterns.get(header.pattern).index);
    const heights = fillGeometry(mesh.geometry, header, bytes);
    const { boundingBox, boundingSphere } = mesh.geometry;
    boundingBox.max.y = Math.max(boundingBox.max.y, this.viewer.description.sea_level ?? -Infinity);
    boundingBox.getBoundingSphere(boundingSphere);
    mesh.position.set(header.origin[0], 0, header.origin[1]);
    mesh.updateMatrix();
    mesh.visible = true;
    if (things.ground) this.viewer.prepare(Object.assign(mesh, { material: things.ground }));
    if (things.group.children.length > 0) this.standing.add(things.group);
    if (header.morph !== null) {
      const { position } = mesh.geometry.attributes;
      this.morphs.push({ position, from: new Float32Array(bytes, header.morph, position.count), to: heights });
    }
    this.loaded.set(String(header.key), { ...header, mesh, things });
  }

  /** The key of the chunk that holds a place on the page. */
  keyAt(x, z) {
    return [Math.floor((x - this.shift.x) / this.size), Math.floor((z - this.shift.z) / this.size)];
  }

  /** @returns {Chunk | undefined} */
  at(x, z) {
    return this.loaded.get(String(this.keyAt(x, z)));
  }

  /** @returns {Chunk[]} Those that are loaded of the nine round a place. */
  round(x, z) {
    const [column, row] = this.keyAt(x, z);
    const keys = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => `${column + across},${row + down}`));
    return keys.flatMap((key) => this.loaded.get(key) ?? []);
  }

  /** The y of the drawn triangles, or NaN where none is loaded. */
  heightAt(x, z) {
    const chunk = this.at(x, z);
    if (!chunk) return NaN;
    const { cells, origin, span } = chunk;
    const east = THREE.MathUtils.clamp(x - this.shift.x - origin[0], 0, span[0]);
    const south = THREE.MathUtils.clamp(z - this.shift.z - origin[1], 0, span[1]);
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

  dispose() {
    for (const mesh of this.group.children) mesh.geometry.dispose();
    for (const { things } of this.loaded.values()) things.dispose();
    this.loaded.clear();
  }
}
