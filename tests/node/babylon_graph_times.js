// The peer of benchmarks/bench_graphs.py. A line with a graph's name gets the graph's JSON. With a
// number of runs too, it gets the best time of a build in seconds, and the count of vertices.
import { createInterface } from "node:readline";
import * as babylon from "@babylonjs/core/Meshes/Node/index.js";

/** @param {string} name @param {Record<string, any>} inputs @param {object} properties */
function block(name, inputs = {}, properties = {}) {
  const made = Object.assign(new babylon[`${name}Block`](name), properties);
  for (const [port, value] of Object.entries(inputs)) {
    if (typeof value === "number") made.getInputByName(port).value = value;
    else value.outputs[0].connectTo(made.getInputByName(port));
  }
  return made;
}

function displacedSphere() {
  const { Positions, Normals } = babylon.NodeGeometryContextualSources;
  const { Add, Multiply } = babylon.MathBlockOperations;
  const position = block("GeometryInput", {}, { contextualValue: Positions });
  const normal = block("GeometryInput", {}, { contextualValue: Normals });
  const height = block("Noise", { scale: 4, octaves: 4 });
  const lift = block("Math", { left: normal, right: height }, { operation: Multiply });
  const positions = block("Math", { left: position, right: lift }, { operation: Add });
  return block("SetPositions", { geometry: block("Sphere", { segments: 221 }), positions });
}

function boxesOnFaces() {
  const instance = block("Box", { size: 0.01 });
  return block("InstantiateOnFaces", { geometry: block("Sphere"), instance, count: 10000 });
}

const GRAPHS = { sphere: displacedSphere, boxes: boxesOnFaces };

for await (const line of createInterface({ input: process.stdin })) {
  const [name, runs] = line.split(" ");
  const original = new babylon.NodeGeometry(name);
  original.outputBlock = block("GeometryOutput", { geometry: GRAPHS[name]() });
  original.build(); // Only a build finds the blocks to serialize.
  const text = JSON.stringify(original.serialize());
  let best = Infinity;
  let vertices = 0;
  for (let run = 0; run < Number(runs); run++) {
    const graph = new babylon.NodeGeometry(name);
    graph.parseSerializedObject(JSON.parse(text));
    const start = performance.now();
    graph.build();
    best = Math.min(best, performance.now() - start);
    vertices = graph.vertexData.positions.length / 3;
  }
  console.log(runs ? `${best / 1000} ${vertices}` : text);
}
