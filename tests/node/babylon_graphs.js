// Builds Node Geometry graphs with Babylon.js. The file given holds a list of graphs, each a list
// of blocks that ends in the one to output. Prints each graph's own JSON and its vertex data.
import { readFileSync } from "node:fs";
import { Matrix, Vector2, Vector3, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import * as babylon from "@babylonjs/core/Meshes/Node/index.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";

/**
 * @typedef {{block: number, output: string | null}} Link
 * @typedef {{kind: string, name: string, settings: Record<string, any>}} Description
 */

Logger.LogLevels = Logger.NoneLogLevel;

// Seeded, so that a test of a distribution gives one verdict.
let state = 1;
Math.random = () => {
  state = (state + 0x9e3779b9) | 0;
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
};

const CLASS_BY_LENGTH = { 2: Vector2, 3: Vector3, 4: Vector4, 16: Matrix };

/** @param {number | number[]} value */
const toValue = (value) =>
  Array.isArray(value) ? CLASS_BY_LENGTH[value.length].FromArray(value) : value;

/** Settings that are more than a property. @type {Record<string, (block: any, value: any) => void>} */
const SETTERS = {
  value: (block, value) => (block.value = toValue(value)),
  points: (block, points) => (block.points = points.map(toValue)),
  vertexData: (block, data) => (block._cachedVertexData = Object.assign(new VertexData(), data)),
  // As much of a host's mesh as the block asks for.
  hostMesh: (block, data) =>
    (block.mesh = {
      isVerticesDataPresent: (kind) => `${kind}s` in data,
      getVerticesData: (kind) => [...data[`${kind}s`]],
      getIndices: () => [...data.indices],
      getVertexBuffer: (kind) => ({ getSize: () => data[`${kind}s`].length / (data.positions.length / 3) }),
      getTotalVertices: () => data.positions.length / 3,
    }),
  texels: (block, rows) =>
    block.loadTextureFromData(new Float32Array(rows.flat(2)), rows[0].length, rows.length),
};

/** @param {any} port @param {Link | number | number[]} value @param {any[]} blocks */
function feed(port, value, blocks) {
  if (value.block !== undefined) {
    const source = blocks[value.block];
    (value.output ? source.getOutputByName(value.output) : source.outputs[0]).connectTo(port);
  } else if (port.value !== undefined && port.value !== null && port.isOptional) {
    port.value = toValue(value);
  } else {
    const input = new babylon.GeometryInputBlock("");
    input.value = toValue(value);
    input.output.connectTo(port);
  }
}

/** @param {Description} description @param {any[]} blocks */
function makeBlock({ kind, name, settings }, blocks) {
  const block = new babylon[kind](name, settings.inputType);
  for (const [key, value] of Object.entries(settings)) {
    const port = block.getInputByName(key) ?? block.getInputByName(`${key} `);
    if (port) feed(port, value, blocks);
    else if (key === "entryPoint") blocks[value.block].attachToEndpoint(block);
    else if (key in SETTERS) SETTERS[key](block, value);
    else if (key in block) block[key] = value;
    else if (key !== "inputType") throw new Error(`${kind} has no ${key}`);
  }
  return block;
}

/** @param {Description[]} descriptions */
function build(descriptions) {
  const blocks = [];
  for (const description of descriptions) blocks.push(makeBlock(description, blocks));
  const graph = new babylon.NodeGeometry("graph");
  graph.outputBlock = blocks.at(-1);
  const sources = blocks.flatMap((block) => block.inputs.map((port) => port.sourceBlock ?? block));
  graph.attachedBlocks.push(...new Set([...sources, ...blocks]));
  // Before the build, since some blocks write over their inputs' values.
  const text = JSON.stringify(graph.serialize());
  graph.build();
  const keys = ["positions", "normals", "uvs", "colors", "tangents", "indices"];
  const arrays = keys.map((key) => [key, Array.from(graph.vertexData?.[key] ?? [])]);
  return { text, arrays: Object.fromEntries(arrays) };
}

const results = JSON.parse(readFileSync(process.argv[2], "utf8")).map((descriptions) => {
  try {
    return build(descriptions);
  } catch (error) {
    return { error: String(error) };
  }
});
console.log(JSON.stringify(results));
