/** @import * as api from "../craton.js" */
/** @import { Pointer } from "./exports.js" */
/** @import { Runtime } from "./runtime.js" */
import { asInt64, asNumber, asNumbers, asObject, asSeveral, asUint32, withOnly } from "./arguments.js";
import { CratonError } from "./errors.js";
import { fieldHandle } from "./field.js";
import { Ground, readChunk } from "./ground.js";
import { makeOptions, readOptions } from "./options.js";
import { recipeOf } from "./recipe.js";
import { Streamer } from "./streamer.js";

/** @implements {api.Terrain} */
export class Terrain extends Ground {
  /** @param {Runtime} runtime @param {Pointer} handle */
  constructor(runtime, handle) {
    const { c } = runtime;
    super(runtime, "terrain", handle, (x, z, count, heights, normals, lod) =>
      runtime.call(c.craton_terrain_surface, this.handle, x, z, count, asUint32(lod, "lod"), heights, normals),
    );
    /** @type {{ chunkSize: number, resolution: number }} */
    const options = readOptions(runtime, "terrain", c.craton_terrain_get_options(handle));
    this.chunkSize = options.chunkSize;
    this.resolution = options.resolution;
    this.maxLod = c.craton_terrain_max_lod(handle);
  }

  /** @param {Runtime} runtime @param {api.Field} field @param {api.TerrainOptions} options */
  static create(runtime, field, options) {
    const { c } = runtime;
    const { colors, ...rest } = asObject(options, "options");
    return runtime.scoped((scratch) => {
      const ground = fieldHandle(runtime, field, "field");
      const settings = makeOptions(scratch, "terrain", rest);
      const handle = scratch.temporary(c.craton_terrain_release, c.craton_terrain_create, ground, settings);
      if (colors) {
        const palette = makeOptions(scratch, "ground_colors", colors === true ? {} : asObject(colors, "colors"));
        runtime.call(c.craton_terrain_color_ground, handle, palette);
      }
      c.craton_terrain_retain(handle);
      return new Terrain(runtime, handle);
    });
  }

  /** @param {number} x @param {number} z @param {api.ChunkOptions} [options] */
  chunk(x, z, options = {}) {
    const { runtime, handle } = this;
    const { lod, neighborLods } = withOnly(options, ["lod", "neighborLods"]);
    return runtime.scoped((scratch) => {
      const chunk = scratch.temporary(
        runtime.c.craton_chunk_release,
        runtime.c.glue_terrain_chunk,
        handle,
        asInt64(x, "x"),
        asInt64(z, "z"),
        asUint32(lod ?? 0, "lod"),
        scratch.array(Uint32Array, asSeveral(neighborLods ?? 0, 4, "neighborLods", asUint32)),
      );
      return readChunk(runtime, chunk);
    });
  }

  /** @param {api.StreamerOptions} [options] */
  streamer(options = {}) {
    const { runtime, handle } = this;
    const { lodDistances, ...rest } = asObject(options, "options");
    if ("background" in rest && rest.background) {
      throw new CratonError("argument", "WebAssembly has no thread to build in the background: use a worker");
    }
    const distances = asNumbers(lodDistances ?? [], "lodDistances");
    return runtime.scoped((scratch) => {
      const settings = makeOptions(scratch, "streamer", rest);
      const lods = scratch.array(Float64Array, distances);
      const streamer = scratch.result(runtime.c.craton_streamer_create, handle, lods, distances.length, settings);
      return new Streamer(runtime, streamer);
    });
  }

  /** @param {number} x @param {number} z @param {api.BrushOptions} [options] */
  edit(x, z, options) {
    const { runtime, handle } = this;
    runtime.scoped((scratch) => {
      const [xs, zs] = [asNumber(x, "x"), asNumber(z, "z")].map((value) => scratch.array(Float64Array, [value]));
      runtime.call(runtime.c.craton_terrain_edit, handle, xs, zs, 1, makeOptions(scratch, "brush", options));
    });
  }

  toRecipe() {
    return recipeOf(this.runtime, this.runtime.c.craton_terrain_to_json, this.handle);
  }
}
