/** @import * as api from "../craton.js" */
/** @import { Pointer } from "./exports.js" */
/** @import { Runtime, Scratch } from "./runtime.js" */
import { asBytes, asObject } from "./arguments.js";
import { CratonError, mustBe } from "./errors.js";
import { Resource } from "./resource.js";

/** C reads it as a file of this name, which starts its messages. */
const NAME = "recipe";
const NEGATIVE_ZERO = "\0-0";

/** @param {string} _ @param {unknown} value */
function exactly(_, value) {
  if (typeof value === "bigint") return String(value);
  // JSON.stringify would write null, which stands for a default.
  if (typeof value === "number" && !Number.isFinite(value)) throw mustBe("a recipe's numbers", "finite", value);
  // It would also write -0 as 0.
  return Object.is(value, -0) ? NEGATIVE_ZERO : value;
}

/** @param {api.Recipe} recipe */
export function recipeBytes(recipe) {
  if (recipe instanceof Resource) {
    throw new CratonError("argument", "recipe must be JSON; a field or a terrain gives its own with toRecipe()");
  }
  if (typeof recipe === "string" && /^[^{]*\.json$/i.test(recipe)) {
    throw mustBe(NAME, "a file's contents, not its name", recipe);
  }
  if (typeof recipe === "string") return new TextEncoder().encode(recipe);
  if (recipe instanceof ArrayBuffer || ArrayBuffer.isView(recipe)) return asBytes(recipe, NAME);
  if (Object.prototype.toString.call(recipe) !== "[object Object]") {
    throw mustBe(NAME, "JSON as text, as bytes or parsed", recipe);
  }
  return recipeBytes(JSON.stringify(recipe, exactly).replaceAll(JSON.stringify(NEGATIVE_ZERO), "-0.0"));
}

/**
 * Lets C read a recipe, at the path that `work` is given, and the files beside it.
 * @template T
 * @param {Runtime} runtime
 * @param {api.Recipe} recipe
 * @param {api.RecipeOptions["files"]} files
 * @param {(scratch: Scratch, path: Pointer) => T} work
 */
export function withRecipe(runtime, recipe, files, work) {
  const beside = Object.entries(asObject(files ?? {}, "files"));
  runtime.files = new Map(beside.map(([name, bytes]) => [name, asBytes(bytes, `the file '${name}'`)]));
  try {
    runtime.files.set(NAME, recipeBytes(recipe));
    return runtime.scoped((scratch) => work(scratch, scratch.text(NAME, "path")));
  } finally {
    runtime.files = new Map();
  }
}

/**
 * @param {Runtime} runtime
 * @param {(handle: Pointer, json: Pointer, error: Pointer) => number} toJSON
 * @param {Pointer} handle
 */
export function recipeOf(runtime, toJSON, handle) {
  return runtime.scoped((scratch) => {
    const json = scratch.temporary(runtime.c.craton_buffer_release, toJSON, handle);
    return runtime.text(runtime.c.craton_buffer_data(json));
  });
}
