/** What is solid and what is wet on streamed ground, whose chunks come and go. */
import * as THREE from "three";

import { Bodies, SKY, boundsOf, columnAt } from "./collision-bodies.js";
import { SceneFile, THICKEST_COVERING, isCovering, isInstanced, isWater } from "./collision-gltf.js";
import { surfacesAt } from "./collision-triangles.js";

const modelShapes = new WeakMap();

function shapesOf(model) {
  if (!modelShapes.has(model)) {
    const file = new SceneFile(model);
    modelShapes.set(model, file.nodes.flatMap((placed) => file.colliders(placed)));
  }
  return modelShapes.get(model);
}

/** @param {import("./terrain-things.js").Things} things @returns {Record<string, Bodies>} */
function readBodies({ gltf, batches }) {
  const file = gltf && new SceneFile(gltf);
  const nodes = file?.nodes ?? [];
  const drawn = (some) => new Bodies(some.flatMap((placed) => file.drawn(placed)));
  const solid = nodes.flatMap((placed) => file.colliders(placed));
  for (const { model, matrices } of batches) {
    for (const { shape, matrix } of shapesOf(model)) {
      for (let at = 0; at < matrices.length; at += 16) {
        solid.push({ shape, matrix: new THREE.Matrix4().fromArray(matrices, at).multiply(matrix) });
      }
    }
  }
  const single = nodes.filter((placed) => !isWater(placed) && !isInstanced(placed));
  return {
    solid: new Bodies(solid),
    water: drawn(nodes.filter(isWater)),
    scenery: drawn(single),
    coverings: drawn(single.filter(isCovering)),
  };
}

export class TerrainCollision {
  #bodies = new WeakMap();

  /** @param {import("./terrain.js").EndlessTerrain} terrain */
  constructor(terrain, seaLevel) {
    this.terrain = terrain;
    this.seaLevel = seaLevel;
    this.bounds = columnAt(0, 0, SKY);
  }

  mark() {
    return null;
  }

  /** Coarser ground is not the true one, and nothing on it is solid. */
  isLoaded(x, z) {
    return this.terrain.chunks.at(x, z)?.lod === 0;
  }

  groundAt(x, z) {
    return this.terrain.heightAt(x, z);
  }

  within(area) {
    return this.#triangles("solid", area).concat(this.#ground(area, 2));
  }

  inSight(area) {
    return this.#triangles("solid", area).concat(this.#triangles("scenery", area), this.#ground(area, 16));
  }

  surfacesAt(x, y, z) {
    const column = columnAt(x, z);
    let height = this.groundAt(x, z);
    const rise = (dx, dz) => (this.groundAt(x + dx, z + dz) - height) / 0.01 || 0;
    const slope = Math.hypot(rise(0.01, 0), rise(0, 0.01));
    const covering = surfacesAt(this.#triangles("coverings", column), x, height + THICKEST_COVERING, z);
    if (covering.floor > height) height = covering.floor;
    // Ground that a finer chunk has raised over the feet is still the floor.
    const found = surfacesAt(this.#triangles("solid", column), x, height > y ? height : y, z);
    return height > found.floor ? { ...found, floor: height, slope } : found;
  }

  waterAt(x, z) {
    const { floor } = surfacesAt(this.#triangles("water", columnAt(x, z)), x, SKY, z);
    return Math.max(floor, this.seaLevel);
  }

  /** The colliders that reach within `radius` along x and z. */
  bodiesNear(x, z, radius) {
    const area = columnAt(x, z, radius);
    return this.#chunksRound(x, z).flatMap(({ bodies, corner }) => {
      const move = new THREE.Matrix4().makeTranslation(corner);
      const placed = bodies.solid.list.map(({ shape, matrix }) => ({ shape, matrix: move.clone().multiply(matrix) }));
      return placed.filter((body) => boundsOf(body).intersectsBox(area));
    });
  }

  /** A house or a bridge may reach out of its own chunk. */
  #chunksRound(x, z) {
    const { chunks } = this.terrain;
    return chunks.round(x, z).flatMap(({ lod, things, origin }) => {
      if (lod > 0) return [];
      if (!this.#bodies.has(things)) this.#bodies.set(things, readBodies(things));
      const corner = new THREE.Vector3(origin[0], 0, origin[1]).add(chunks.shift);
      return { bodies: this.#bodies.get(things), corner };
    });
  }

  #triangles(part, area) {
    const found = [];
    for (const { bodies, corner } of this.#chunksRound(area.min.x, area.min.z)) {
      const local = new THREE.Box3(area.min.clone().sub(corner), area.max.clone().sub(corner));
      for (const triangle of bodies[part].within(local)) {
        for (const point of [triangle.a, triangle.b, triangle.c]) point.add(corner);
        found.push(triangle);
      }
    }
    return found;
  }

  /** The ground over an area, sampled in `cells` by `cells` squares. */
  #ground({ min, max }, cells) {
    const points = [];
    const triangles = [];
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++) {
        const x = THREE.MathUtils.lerp(min.x, max.x, column / cells);
        const z = THREE.MathUtils.lerp(min.z, max.z, row / cells);
        points.push(new THREE.Vector3(x, this.groundAt(x, z), z));
        if (row === 0 || column === 0) continue;
        const [nw, ne, sw, se] = [cells + 3, cells + 2, 2, 1].map((back) => points.at(-back));
        if (Number.isNaN(nw.y + ne.y + sw.y + se.y)) continue;
        triangles.push(new THREE.Triangle(nw, sw, ne), new THREE.Triangle(ne, sw, se));
      }
    }
    return triangles;
  }
}
