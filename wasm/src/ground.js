// What terrains and streamers share: chunks, and queries of the surface.
/** @import * as api from "../craton.js" */
/** @import { Pointer } from "./exports.js" */
/** @import { Runtime } from "./runtime.js" */
import { asCoordinates, asNumber } from "./arguments.js";
import { readFloats, readMesh } from "./mesh.js";
import { Resource } from "./resource.js";

/**
 * @param {Runtime} runtime
 * @param {Pointer} spec
 * @returns {api.ChunkKey}
 */
export function readKey({ c }, spec) {
  const [x, z] = [Number(c.glue_spec_x(spec)), Number(c.glue_spec_z(spec))];
  return { key: `${x},${z}`, x, z };
}

/**
 * @param {Runtime} runtime
 * @param {Pointer} chunk
 * @returns {api.Chunk}
 */
export function readChunk(runtime, chunk) {
  const { c } = runtime;
  const spec = c.craton_chunk_get_spec(chunk);
  const [x, y, z] = runtime.view(Float64Array, c.craton_chunk_origin(chunk), 3);
  return {
    ...readKey(runtime, spec),
    lod: c.glue_spec_lod(spec),
    origin: [x, y, z],
    mesh: /** @type {api.Chunk["mesh"]} */ (readMesh(runtime, c.craton_chunk_mesh(chunk))),
    weights: readFloats(runtime, c.craton_chunk_weights(chunk)),
  };
}

/** @typedef {(x: Pointer, z: Pointer, count: number, heights: Pointer, normals: Pointer, lod: number) => void} Query */

export class Ground extends Resource {
  #query;

  /**
   * @param {Runtime} runtime
   * @param {"terrain" | "streamer"} kind
   * @param {Pointer} handle
   * @param {Query} query
   */
  constructor(runtime, kind, handle, query) {
    super(runtime, kind, handle);
    this.#query = query;
  }

  /** @param {number} x @param {number} z */
  heightAt(x, z, lod = 0) {
    return this.heightsAt([asNumber(x, "x")], [asNumber(z, "z")], lod)[0];
  }

  /** @param {number} x @param {number} z */
  normalAt(x, z, lod = 0) {
    return /** @type {api.Vector3} */ ([...this.normalsAt([asNumber(x, "x")], [asNumber(z, "z")], lod)]);
  }

  /** @param {ArrayLike<number>} x @param {ArrayLike<number>} z */
  heightsAt(x, z, lod = 0) {
    return this.#read(x, z, lod, false);
  }

  /** @param {ArrayLike<number>} x @param {ArrayLike<number>} z */
  normalsAt(x, z, lod = 0) {
    return this.#read(x, z, lod, true);
  }

  /** @param {ArrayLike<number>} x @param {ArrayLike<number>} z @param {number} lod @param {boolean} normals */
  #read(x, z, lod, normals) {
    return this.runtime.scoped((scratch) => {
      const [xs, zs] = asCoordinates({ x, z }).map((axis) => scratch.array(Float64Array, axis));
      const length = x.length * (normals ? 3 : 1);
      const values = scratch.allocate(length * 8);
      this.#query(xs, zs, x.length, normals ? 0 : values, normals ? values : 0, lod);
      return this.runtime.view(Float64Array, values, length).slice();
    });
  }
}
