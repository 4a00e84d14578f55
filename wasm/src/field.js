/** @import * as api from "../craton.js" */
/** @import { Pointer } from "./exports.js" */
/** @import { Runtime } from "./runtime.js" */
import { asCoordinates, asInt64, asNumber, asSeveral, asUint32, withOnly } from "./arguments.js";
import { CratonError, mustBe } from "./errors.js";
import { recipeOf } from "./recipe.js";
import { Resource } from "./resource.js";

/** @implements {api.Field} */
export class Field extends Resource {
  /** @param {Runtime} runtime @param {Pointer} handle */
  constructor(runtime, handle) {
    super(runtime, "field", handle);
  }

  /** @param {number} x @param {number} y @param {number} [z] */
  valueAt(x, y, z) {
    if (z === undefined) return this.points([asNumber(x, "x")], [asNumber(y, "z")])[0];
    return this.points([asNumber(x, "x")], [asNumber(y, "y")], [asNumber(z, "z")])[0];
  }

  /** @param {ArrayLike<number>} x @param {ArrayLike<number>} y @param {ArrayLike<number>} [z] */
  points(x, y, z) {
    const { runtime, handle } = this;
    const axes = asCoordinates(z === undefined ? { x, z: y } : { x, y, z });
    const count = x.length;
    return runtime.scoped((scratch) => {
      const [first, second, third] = axes.map((axis) => scratch.array(Float64Array, axis));
      const values = scratch.allocate(count * 4);
      if (third) runtime.call(runtime.c.craton_field_points3, handle, first, second, third, count, values);
      else runtime.call(runtime.c.craton_field_points, handle, first, second, count, values);
      return runtime.view(Float32Array, values, count).slice();
    });
  }

  /** @param {number} width @param {number} height @param {api.GridOptions} [options] */
  grid(width, height, options = {}) {
    return this.#sample([asUint32(width, "width"), asUint32(height, "height")], options);
  }

  /** @param {number} width @param {number} height @param {number} depth @param {api.GridOptions} [options] */
  grid3(width, height, depth, options = {}) {
    return this.#sample([asUint32(width, "width"), asUint32(height, "height"), asUint32(depth, "depth")], options);
  }

  /** @param {number[]} sides @param {api.GridOptions} options */
  #sample(sides, options) {
    const { runtime, handle } = this;
    const { start, step, out } = withOnly(options, ["start", "step", "out"]);
    const [width, height, depth = 1] = sides;
    const count = width * height * depth;
    runtime.call(runtime.c.craton_grid_check_size, BigInt(width), BigInt(height), BigInt(depth));
    if (out != null && !(out instanceof Float32Array)) throw mustBe("out", "a Float32Array", out);
    if (out && out.length !== count) {
      throw new CratonError("argument", `out must hold ${count} values, got ${out.length}`);
    }
    return runtime.scoped((scratch) => {
      const starts = scratch.array(BigInt64Array, asSeveral(start ?? 0, sides.length, "start", asInt64));
      const steps = scratch.array(Float64Array, asSeveral(step ?? 1, sides.length, "step", asNumber));
      const values = scratch.allocate(count * 4);
      if (sides.length === 2) runtime.call(runtime.c.craton_field_grid, handle, width, height, starts, steps, values);
      else runtime.call(runtime.c.craton_field_grid3, handle, width, height, depth, starts, steps, values);
      const grid = runtime.view(Float32Array, values, count);
      out?.set(grid);
      return out ?? grid.slice();
    });
  }

  toRecipe() {
    return recipeOf(this.runtime, this.runtime.c.craton_field_to_json, this.handle);
  }
}

/**
 * @param {Runtime} runtime
 * @param {unknown} field
 * @param {string} name
 */
export function fieldHandle(runtime, field, name) {
  if (!(field instanceof Field)) throw mustBe(name, "a Field", field);
  if (field.runtime !== runtime) {
    throw new CratonError("argument", `${name} is from another loadCraton(): carry it over with toRecipe()`);
  }
  return field.handle;
}
