/** @import * as api from "../craton.js" */
/** @import { Pointer } from "./exports.js" */
/** @import { Runtime, Scratch } from "./runtime.js" */
import { asNumbers, asObject, asUint32 } from "./arguments.js";
import { CratonError } from "./errors.js";

/** In the order of `craton_attribute`. */
const ATTRIBUTES = /** @type {const} */ (["positions", "normals", "uvs", "colors", "surfaces", "tangents"]);

/** @param {Runtime} runtime @param {Pointer} buffer */
export function readFloats(runtime, buffer) {
  return buffer ? runtime.contents(Float32Array, buffer).slice() : null;
}

/**
 * @param {Runtime} runtime
 * @param {Pointer} mesh
 * @returns {api.Mesh}
 */
export function readMesh(runtime, mesh) {
  const { c } = runtime;
  const [positions, normals, uvs, colors, surfaces, tangents] = ATTRIBUTES.map((_, attribute) =>
    readFloats(runtime, c.craton_mesh_attribute(mesh, attribute)),
  );
  const indices = runtime.contents(Uint32Array, c.craton_mesh_indices(mesh)).slice();
  return { positions: positions ?? new Float32Array(), normals, uvs, colors, surfaces, tangents, indices };
}

/**
 * Copies rows of `width` floats, and says how many there are.
 * @param {Scratch} scratch
 * @param {unknown} given
 * @param {number} width
 * @param {string} name
 * @returns {[values: Pointer, count: number]}
 */
export function writeRows(scratch, given, width, name) {
  const values = asNumbers(given, name);
  if (values.length % width !== 0) {
    throw new CratonError("argument", `${name} must hold a multiple of ${width} numbers, got ${values.length}`);
  }
  return [scratch.array(Float32Array, values), values.length / width];
}

/** @param {Scratch} scratch @param {api.MeshInput} given */
export function writeMesh(scratch, given) {
  const { runtime } = scratch;
  const { c } = runtime;
  const positions = writeRows(scratch, asObject(given, "a mesh").positions, 3, "positions");
  const indices = given.indices && Array.from(asNumbers(given.indices, "indices"), (i) => asUint32(i, "an index"));
  const mesh = scratch.temporary(
    c.craton_mesh_release,
    c.craton_mesh_create,
    runtime.context,
    ...positions,
    indices ? scratch.array(Uint32Array, indices) : 0,
    indices?.length ?? 0,
  );
  ATTRIBUTES.forEach((name, attribute) => {
    if (name === "positions" || !given[name]) return;
    const rows = writeRows(scratch, given[name], c.craton_attribute_width(attribute), name);
    runtime.call(c.craton_mesh_set_attribute, mesh, attribute, ...rows);
  });
  return mesh;
}
