/** Tufts of grass round the player. They are placed here, so that a saved page has them too. */
import * as THREE from "three";

const SIDE = 128;
const CELL = 0.42;
const BLADES = 7;
export const GRASS_RADIUS = (SIDE / 2 - 1) * CELL;

/** From 0 to 1, and always the same for the same integers. */
function random(column, row, draw) {
  let bits = Math.imul(column, 0x2c1b3c6d) ^ Math.imul(row, 0x297a2d39) ^ Math.imul(draw, 0x61c88647);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return (bits >>> 8) / 2 ** 24;
}

/** Blades with both faces. Their normals point up, so they are lit as the ground is. */
function makeTuft() {
  const [positions, colors] = [[], []];
  const [root, tip] = [[0.55, 0.62, 0.55], [2.1, 1.85, 1.3]];
  for (let blade = 0; blade < BLADES; blade++) {
    const [cos, sin] = [Math.cos(2.4 * blade), Math.sin(2.4 * blade)];
    const out = 0.04 + 0.035 * blade;
    const lean = out + 0.04 + 0.12 * random(blade, 0, 1);
    const left = [out * cos - 0.028 * sin, -0.06, out * sin + 0.028 * cos];
    const right = [out * cos + 0.028 * sin, -0.06, out * sin - 0.028 * cos];
    const top = [lean * cos, 0.18 + 0.22 * random(blade, 0, 2), lean * sin];
    positions.push(...left, ...right, ...top, ...right, ...left, ...top);
    colors.push(...root, ...root, ...tip, ...root, ...root, ...tip);
  }
  const normals = positions.map((_, i) => Number(i % 3 === 1));
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new THREE.Float32BufferAttribute(normals, 3))
    .setAttribute("color", new THREE.Float32BufferAttribute(colors, 3));
}

export class Grass {
  /** @param {import("./terrain-chunks.js").Chunks} chunks @param {number} shore The least y. */
  constructor(viewer, chunks, material, shore) {
    Object.assign(this, { chunks, shore });
    this.mesh = new THREE.InstancedMesh(makeTuft(), material, SIDE * SIDE);
    this.mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(3 * SIDE ** 2), 3);
    this.mesh.frustumCulled = false;
    viewer.prepare(this.mesh);
    this.mesh.castShadow = false;
    this.color = new THREE.Color();
    this.matrix = new THREE.Matrix4();
    this.forget();
  }

  /** The ground has changed, so the next update places every tuft. */
  forget() {
    this.corner = [Infinity, Infinity];
  }

  /** Moves the tufts that (x, z) has left behind to the cells ahead of it. */
  update(x, z) {
    const [west, north] = [x, z].map((axis) => Math.round(axis / CELL) - SIDE / 2);
    const [oldWest, oldNorth] = this.corner;
    if (west === oldWest && north === oldNorth) return;
    for (let row = north; row < north + SIDE; row++) {
      const isOldRow = row >= oldNorth && row < oldNorth + SIDE;
      for (let column = west; column < west + SIDE; column++) {
        if (!(isOldRow && column >= oldWest && column < oldWest + SIDE)) this.#place(column, row);
      }
    }
    this.corner = [west, north];
    this.mesh.instanceMatrix.needsUpdate = this.mesh.instanceColor.needsUpdate = true;
  }

  #place(column, row) {
    const slot = (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1));
    const x = (column + random(column, row, 1)) * CELL;
    const z = (row + random(column, row, 2)) * CELL;
    const y = this.chunks.heightAt(x, z);
    let size = 0;
    if (y > this.shore) {
      const { r, g, b } = this.chunks.colorAt(x, z, this.color);
      const greenness = Math.min(g / r - 1.02, g / b - 1.5);
      if (greenness > 0.15 * random(column, row, 3)) size = 0.6 + 0.9 * random(column, row, 4) ** 3;
      this.mesh.setColorAt(slot, this.color);
    }
    this.matrix.makeRotationY(2 * Math.PI * random(column, row, 5));
    this.matrix.scale({ x: size, y: size, z: size }).setPosition(x, size ? y : 0, z);
    this.mesh.setMatrixAt(slot, this.matrix);
  }

  dispose() {
    this.mesh.geometry.dispose();
    this.mesh.dispose();
  }
}
