// Options go by name through C's tables, which alone know layouts, defaults and ranges.
/** @import { Pointer, Topic } from "./exports.js" */
/** @import { Runtime, Scratch } from "./runtime.js" */
import { asInteger, asNumbers, asObject, isArray } from "./arguments.js";
import { CratonError, mustBe } from "./errors.js";

/** In the order of `craton_option_type`. */
const TYPES = ["boolean", "integer", "number", "seed", "choice", "color"];

/** @param {string} name */
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
/** @param {string} name */
const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** @param {Scratch} scratch @param {unknown} seed */
function asSeed(scratch, seed) {
  if (typeof seed !== "string") return BigInt.asUintN(64, asInteger(seed, "a seed that is not text"));
  const bytes = new TextEncoder().encode(seed);
  return BigInt.asUintN(64, scratch.runtime.c.craton_seed_from_text(scratch.array(Uint8Array, bytes), bytes.length));
}

/**
 * @param {Scratch} scratch
 * @param {Pointer} table
 * @param {Pointer} options
 * @param {string} name
 * @param {unknown} value
 */
function setOption(scratch, table, options, name, value) {
  const { runtime } = scratch;
  const key = scratch.text(snakeCase(name), "an option's name");
  if (name === "seed" || typeof value === "string") {
    const text = String(name === "seed" ? asSeed(scratch, value) : value);
    runtime.call(runtime.c.craton_options_set_text, table, options, key, scratch.text(text, name));
  } else if (typeof value === "number" || typeof value === "boolean" || isArray(value)) {
    const values = isArray(value) ? asNumbers(value, name) : [Number(value)];
    runtime.call(runtime.c.craton_options_set, table, options, key, scratch.array(Float64Array, values), values.length);
  } else {
    throw mustBe(name, "a number, a boolean or text", value);
  }
}

/**
 * A `craton_<topic>_options`. What is null or undefined keeps its default.
 * @param {Scratch} scratch
 * @param {Topic} topic
 * @param {object} [given]
 */
export function makeOptions(scratch, topic, given = {}) {
  const { c } = scratch.runtime;
  const table = c[`craton_${topic}_options_table`]();
  const options = scratch.allocate(c.glue_options_size(table));
  c.glue_options_init(table, options);
  for (const [name, value] of Object.entries(asObject(given, "options"))) {
    try {
      if (value != null) setOption(scratch, table, options, name, value);
    } catch (error) {
      if (error instanceof CratonError) {
        const listsNames = error.message.startsWith("unknown option");
        error.message = listsNames ? camelCase(error.message) : error.message.replace(snakeCase(name), name);
      }
      throw error;
    }
  }
  return options;
}

/**
 * @param {Runtime} runtime
 * @param {Pointer} option
 * @param {number} value
 */
function fromNumber(runtime, option, value) {
  const type = TYPES[runtime.c.glue_option_type(option)];
  if (Number.isNaN(value)) return null;
  if (type === "choice") return runtime.text(runtime.c.glue_option_choice(option, value));
  if (type === "color") return `#${value.toString(16).padStart(6, "0")}`;
  return type === "boolean" ? value !== 0 : value;
}

/**
 * A struct with no seed as an object.
 * @param {Runtime} runtime
 * @param {Topic} topic
 * @param {Pointer} options
 * @returns {any}
 */
export function readOptions(runtime, topic, options) {
  const { c } = runtime;
  const table = c[`craton_${topic}_options_table`]();
  const entries = [];
  for (let index = 0; c.glue_option_at(table, index); index++) {
    const option = c.glue_option_at(table, index);
    const values = Array.from({ length: c.glue_option_count(option) }, (_, element) =>
      fromNumber(runtime, option, c.glue_option_value(option, options, element)),
    );
    entries.push([camelCase(runtime.text(c.glue_option_name(option))), values.length > 1 ? values : values[0]]);
  }
  return Object.fromEntries(entries);
}
