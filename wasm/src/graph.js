// A graph's parameters, which `craton_recipe_build` leaves at their defaults.
/** @import * as api from "../craton.js" */
/** @import { Pointer } from "./exports.js" */
/** @import { Scratch } from "./runtime.js" */
import { asNumbers, asObject, asUint32 } from "./arguments.js";
import { CratonError } from "./errors.js";
import { fieldHandle } from "./field.js";
import { writeMesh, writeRows } from "./mesh.js";
import { makeOptions } from "./options.js";

/** @type {api.ParameterType[]} In the order of `craton_graph_type`. */
const TYPES = ["number", "vector2", "vector3", "vector4", "matrix", "geometry", "texture", "field", "points"];
/** @type {Partial<Record<api.ParameterType, number>>} */
const WIDTHS = { number: 1, vector2: 2, vector3: 3, vector4: 4, matrix: 16 };

/** @param {Scratch} scratch @param {Pointer} path */
export function loadGraph(scratch, path) {
  const { c, context } = scratch.runtime;
  return scratch.temporary(c.craton_graph_release, c.craton_graph_load, context, path);
}

/**
 * @param {Scratch} scratch
 * @param {Pointer} graph
 * @returns {api.Parameter[]}
 */
export function readParameters(scratch, graph) {
  const { runtime } = scratch;
  const { c } = runtime;
  const nodes = scratch.temporary(c.craton_buffer_release, c.craton_graph_parameters, graph);
  return Array.from(runtime.contents(Uint32Array, nodes).slice(), (node) => {
    const type = TYPES[c.craton_graph_type_of(node)];
    const fallback = c.craton_graph_fallback(node);
    const values = c.craton_graph_values(fallback);
    const numbers = values ? [...runtime.view(Float64Array, values, WIDTHS[type] ?? 0)] : null;
    const name = runtime.text(c.craton_graph_name(node));
    return { name, type, required: !fallback, default: numbers?.length === 1 ? numbers[0] : numbers };
  });
}

/** @param {Scratch} scratch @param {string} text */
function linearColor(scratch, text) {
  const { runtime } = scratch;
  const color = scratch.result(runtime.c.craton_color_parse, scratch.text(text, "a color"));
  const linear = scratch.allocate(12);
  runtime.c.craton_color_to_linear(color, linear);
  return [...runtime.view(Float32Array, linear, 3)];
}

/** @param {Scratch} scratch @param {api.ParameterType} type @param {unknown} value */
function asValues(scratch, type, value) {
  if (typeof value === "string") return [...linearColor(scratch, value), ...(type === "vector3" ? [] : [1])];
  if (typeof value !== "number" && typeof value !== "boolean") return asNumbers(value, "its value");
  return Array(type.startsWith("vector") ? WIDTHS[type] : 1).fill(Number(value));
}

/** @param {Scratch} scratch @param {api.Texture} texture */
function writeTexture(scratch, texture) {
  const { c, context } = scratch.runtime;
  const [width, height] = [asUint32(texture.width, "width"), asUint32(texture.height, "height")];
  const data = asNumbers(texture.data, "data");
  const channels = data.length / (width * height);
  if (![1, 2, 3, 4].includes(channels)) {
    const problem = `data must hold 1 to 4 values for each of ${width} x ${height} texels, got ${data.length}`;
    throw new CratonError("argument", problem);
  }
  const isBytes = data instanceof Uint8Array || data instanceof Uint8ClampedArray;
  const texels = scratch.array(Float32Array, isBytes ? Float32Array.from(data, (byte) => byte / 255) : data);
  return scratch.temporary(c.craton_graph_release, c.craton_graph_texture, context, texels, width, height, channels);
}

/** @param {Scratch} scratch @param {api.ParameterType} type @param {any} value */
function writeConstant(scratch, type, value) {
  const { c, context } = scratch.runtime;
  const release = c.craton_graph_release;
  switch (type) {
    case "geometry":
      return scratch.temporary(release, c.craton_graph_mesh, writeMesh(scratch, value));
    case "texture":
      return writeTexture(scratch, value);
    case "field":
      return scratch.temporary(release, c.craton_graph_field, fieldHandle(scratch.runtime, value, "its value"));
    case "points":
      return scratch.temporary(release, c.craton_graph_points, context, ...writeRows(scratch, value, 3, "points"));
    default: {
      const values = asValues(scratch, type, value);
      const numbers = scratch.array(Float64Array, values);
      return scratch.temporary(release, c.craton_graph_numbers, context, numbers, values.length);
    }
  }
}

/**
 * @param {Scratch} scratch
 * @param {Pointer} graph
 * @param {NonNullable<api.BuildOptions["parameters"]>} given
 * @returns {[links: Pointer, count: number]}
 */
function writeLinks(scratch, graph, given) {
  const { c } = scratch.runtime;
  const types = new Map(readParameters(scratch, graph).map(({ name, type }) => [name, type]));
  const entries = Object.entries(asObject(given, "parameters")).filter(([, value]) => value != null);
  const links = scratch.allocate(entries.length * c.glue_link_size());
  entries.forEach(([name, value], index) => {
    const type = types.get(name);
    try {
      // An unknown name is left for C to refuse, which suggests the nearest.
      const constant = type ? writeConstant(scratch, type, value) : writeConstant(scratch, "number", 0);
      c.glue_link_set(links, index, scratch.text(name, "its name"), constant);
    } catch (error) {
      if (error instanceof CratonError) error.message = `parameter '${name}': ${error.message}`;
      throw error;
    }
  });
  return [links, entries.length];
}

/**
 * A new scene, of the same form as `craton_recipe_build` gives.
 * @param {Scratch} scratch
 * @param {Pointer} graph
 * @param {api.BuildOptions} options
 */
export function buildGraph(scratch, graph, { parameters = {}, instances, ...rest }) {
  const { runtime } = scratch;
  const { c } = runtime;
  const settings = makeOptions(scratch, "graph", rest);
  const links = writeLinks(scratch, graph, parameters);
  if (instances) return scratch.result(c.craton_graph_build_scene, graph, ...links, settings);
  const mesh = scratch.temporary(c.craton_mesh_release, c.craton_graph_build, graph, ...links, settings);
  const scene = scratch.temporary(c.craton_scene_release, c.craton_scene_create, runtime.context);
  runtime.call(c.craton_scene_add, scene, 0, scratch.text("graph", "name"), 0, mesh, 0);
  c.craton_scene_retain(scene);
  return scene;
}
