// Builds shapes with Babylon.js. Reads the JSON list of [name, options] in the file given, and
// prints the vertex data of each. A name that ends in "Block" is a Node Geometry source.
import { readFileSync } from "node:fs";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { GeometryOutputBlock } from "@babylonjs/core/Meshes/Node/Blocks/geometryOutputBlock.js";
import { NodeGeometry } from "@babylonjs/core/Meshes/Node/nodeGeometry.js";
import { Scene } from "@babylonjs/core/scene.js";

Logger.LogLevels = Logger.NoneLogLevel;
const scene = new Scene(new NullEngine());

const load = (file) => import(`@babylonjs/core/Meshes/${file}.js`);
const uncapitalized = (name) => name[0].toLowerCase() + name.slice(1);
const vectors = (value) =>
  typeof value[0] === "number" ? Vector3.FromArray(value) : value.map(vectors);

async function fromBlock(name, inputs) {
  const block = new (await load(`Node/Blocks/Sources/${uncapitalized(name)}`))[name](name);
  for (const [input, value] of Object.entries(inputs)) block[input].value = value;
  const graph = new NodeGeometry(name);
  graph.outputBlock = new GeometryOutputBlock("output");
  block.geometry.connectTo(graph.outputBlock.geometry);
  graph.build();
  return graph.vertexData;
}

async function fromBuilder(name, options) {
  const create = (await load(`Builders/${uncapitalized(name)}Builder`))[`Create${name}`];
  for (const [key, value] of Object.entries(options))
    if (Array.isArray(value)) options[key] = vectors(value);
  return VertexData.ExtractFromMesh(create(name, options, scene));
}

const results = [];
for (const [name, options] of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  const data = await (name.endsWith("Block") ? fromBlock : fromBuilder)(name, options);
  const arrays = ["positions", "normals", "uvs", "indices"].map((key) => [key, [...data[key]]]);
  results.push(Object.fromEntries(arrays));
}
console.log(JSON.stringify(results));
