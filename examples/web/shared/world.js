// What is the same in every engine: load a recipe, stream its chunks round the camera, and keep
// the engine's coordinates small.
import { loadCraton } from "craton";

import { Flight } from "./flight.js";
import { skyDome, waterDisc } from "./look.js";

const STREAMING = { loadRadius: 18, unloadRadius: 19, lodDistances: [3, 6, 11] }; // In chunks.
const CHUNKS_PER_FRAME = 3;
const FARTHEST_FROM_ORIGIN = 2000; // Metres. A float is good to a quarter of a millimetre there.

export async function loadTerrain() {
  const address = new URL("../terrain.json", import.meta.url);
  const [craton, recipe] = await Promise.all([loadCraton(), fetch(address)]);
  if (!recipe.ok) throw new Error(`${recipe.url} could not be loaded: status ${recipe.status}`);
  const terrain = craton.terrainFromRecipe(await recipe.text());
  if (!terrain.chunk(0, 0).mesh.colors) {
    throw new Error(`${recipe.url} has no colours. Save the terrain with colors=True, or layers.`);
  }
  return terrain;
}

/**
 * @typedef {[number, number, number]} Point Metres, right-handed, with y up.
 *
 * @typedef {object} Geometry Its front faces are counter-clockwise.
 * @property {Float32Array} positions
 * @property {Float32Array} normals
 * @property {Float32Array} colors Linear RGBA.
 * @property {Uint32Array} indices
 */

/**
 * All that a page has to do.
 * @template Mesh
 * @typedef {object} Stage
 * @property {(geometry: Geometry, material: "ground" | "sky") => Mesh} add
 * @property {(mesh: Mesh, position: Point) => void} move
 * @property {(mesh: Mesh) => void} remove Frees its GPU buffers too.
 * @property {(eye: Point, target: Point) => void} aimCamera
 * @property {(density: number) => void} setFog At d metres, exp(-(density * d)²) shows.
 */

export class World {
  /** By "x,z": the engine's mesh, and where in the world its corner lies. */
  chunks = new Map();
  /** The place in the world, in doubles, that is the engine's (0, 0, 0). */
  origin = [0, 0, 0];

  /**
   * @param {import("craton").Terrain} terrain
   * @param {Stage<unknown>} stage
   */
  constructor(terrain, stage) {
    this.stage = stage;
    this.streamer = terrain.streamer(STREAMING);
    this.flight = new Flight(terrain);

    const edge = this.streamer.fogDistance;
    this.sky = stage.add(skyDome(1.5 * edge), "sky");
    this.water = stage.add(waterDisc(edge), "ground");
    stage.setFog(2.2 / edge); // Straight ahead, under 1% of the edge shows.
    this.#stream(); // With no budget, so that the first frame has the whole view.
  }

  /** Call it once a frame. Returns how many chunks still wait. */
  update() {
    this.flight.advance();
    const { eye, target } = this.flight;
    if (Math.hypot(...this.#local([eye[0], 0, eye[2]])) > FARTHEST_FROM_ORIGIN)
      this.#moveOrigin(eye);

    this.stage.aimCamera(this.#local(eye), this.#local(target));
    this.stage.move(this.sky, this.#local(eye));
    this.stage.move(this.water, this.#local([eye[0], 0, eye[2]]));
    return this.#stream(CHUNKS_PER_FRAME);
  }

  // An update's changes all go into one frame, or the ground would show cracks.
  #stream(budget) {
    const [x, , z] = this.flight.eye;
    const { added, updated, removed, pending } = this.streamer.update(x, z, { budget });
    for (const { key } of [...removed, ...updated]) {
      this.stage.remove(this.chunks.get(key).mesh);
      this.chunks.delete(key);
    }
    for (const chunk of [...added, ...updated]) {
      const mesh = this.stage.add(chunk.mesh, "ground");
      this.stage.move(mesh, this.#local(chunk.origin));
      this.chunks.set(chunk.key, { mesh, origin: chunk.origin });
    }
    return pending;
  }

  // GPUs work in floats, which lie 64 m apart a billion metres out.
  #moveOrigin([x, , z]) {
    this.origin = [Math.round(x), 0, Math.round(z)];
    for (const { mesh, origin } of this.chunks.values()) this.stage.move(mesh, this.#local(origin));
  }

  #local(point) {
    return point.map((value, axis) => value - this.origin[axis]);
  }
}
