// Loads GLB and OBJ files with three.js, and prints what it finds in each as JSON.
import { readFileSync } from "node:fs";
import { Box3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

async function load(path) {
  const bytes = readFileSync(path);
  if (path.toLowerCase().endsWith(".obj")) return new OBJLoader().parse(bytes.toString());
  return (await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, "")).scene;
}

function describe({ geometry, material }) {
  const { attributes, index } = geometry;
  const box = new Box3().setFromBufferAttribute(attributes.position);
  const first = index ? index.getX(0) : 0;
  const atFirst = ({ array, itemSize }) => [...array.slice(first * itemSize, (first + 1) * itemSize)];
  return {
    triangles: (index ?? attributes.position).count / 3,
    bounds: [box.min.toArray(), box.max.toArray()],
    first_corner: Object.fromEntries(Object.entries(attributes).map(([k, v]) => [k, atFirst(v)])),
    shows_colors: material.vertexColors,
    metalness: material.metalness,
  };
}

const files = [];
for (const path of process.argv.slice(2)) {
  const meshes = [];
  (await load(path)).traverse((node) => node.isMesh && meshes.push(describe(node)));
  files.push(meshes);
}
console.log(JSON.stringify(files));
