// The peer of benchmarks/bench_terrain.py: ground from simplex-noise, with Babylon.js's normals.
// For each line "<vertices a side> <runs>" on its input, it prints the best run's seconds.
import { createInterface } from "node:readline";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { createNoise2D } from "simplex-noise";

const noise = createNoise2D();
const grids = new Map();

// Its fastest form: the indices and UVs are made once, and the other arrays are used again.
function makeGrid(side) {
  const data = new VertexData();
  data.positions = new Float32Array(3 * side * side);
  data.normals = new Float32Array(3 * side * side);
  data.uvs = Float32Array.from({ length: 2 * side * side }, (_, i) => {
    const vertex = i >> 1;
    return (i % 2 ? Math.floor(vertex / side) : vertex % side) / (side - 1);
  });
  data.indices = new Uint32Array(6 * (side - 1) ** 2);
  for (let z = 0, next = 0; z < side - 1; z++) {
    for (let a = z * side; a < (z + 1) * side - 1; a++, next += 6) {
      data.indices.set([a, a + 1, a + side, a + 1, a + side + 1, a + side], next);
    }
  }
  return data;
}

function build(data, side, start) {
  const positions = data.positions;
  for (let z = 0, next = 0; z < side; z++) {
    for (let x = 0; x < side; x++) {
      let height = 0;
      for (let octave = 0, frequency = 0.01, amplitude = 30; octave < 5; octave++) {
        height += amplitude * noise((start + x) * frequency, z * frequency);
        frequency *= 2;
        amplitude *= 0.5;
      }
      positions[next++] = x;
      positions[next++] = height;
      positions[next++] = z;
    }
  }
  VertexData.ComputeNormals(positions, data.indices, data.normals);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [side, runs] = line.split(" ").map(Number);
  if (!grids.has(side)) grids.set(side, makeGrid(side));
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    build(grids.get(side), side, 3 * (side - 1));
    best = Math.min(best, performance.now() - start);
  }
  console.log(best / 1000);
}
