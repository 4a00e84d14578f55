// Loads GLB and OBJ files with three.js, and prints what it finds in each as JSON: a list of its
// meshes or, after --scene, the whole as an engine would place it.
import { readFileSync } from "node:fs";
import { Box3, Matrix4, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

// Node has no picture decoder, and the loader needs only to be handed something.
globalThis.self = globalThis;
globalThis.createImageBitmap = async () => ({});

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

function describeMeshes(scene) {
  const meshes = [];
  scene.traverse((node) => node.isMesh && meshes.push(describe(node)));
  return meshes;
}

function worldMatrices(mesh) {
  if (!mesh.isInstancedMesh) return [mesh.matrixWorld];
  const place = (_, i) => new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i);
  return Array.from({ length: mesh.count }, place).map((m) => m.premultiply(mesh.matrixWorld));
}

function describeCall(mesh) {
  const { geometry, material } = mesh;
  const at = (index) => new Vector3().fromBufferAttribute(geometry.attributes.position, index);
  const corners = worldMatrices(mesh).flatMap((matrix) =>
    Array.from(geometry.index.array, (index) => at(index).applyMatrix4(matrix).toArray()),
  );
  return {
    corners,
    transparent: material.transparent,
    glow: material.emissiveIntensity,
    uv_sets: [material.roughnessMap?.channel ?? null, material.emissiveMap?.channel ?? null],
  };
}

function describeLight(light) {
  return {
    type: light.type,
    intensity: light.intensity,
    color: `#${light.color.getHexString()}`,
    position: light.getWorldPosition(new Vector3()).toArray(),
    back: light.getWorldDirection(new Vector3()).toArray(),
  };
}

function describeScene(scene) {
  const found = { calls: [], lights: [], colliders: [], extras: scene.userData };
  scene.updateMatrixWorld();
  scene.traverse((node) => {
    if (node.isMesh) found.calls.push(describeCall(node));
    if (node.isLight) found.lights.push(describeLight(node));
    found.colliders.push(...(node.userData.colliders ?? []));
  });
  return found;
}

const isWhole = process.argv[2] === "--scene";
const files = [];
for (const path of process.argv.slice(isWhole ? 3 : 2)) {
  files.push((isWhole ? describeScene : describeMeshes)(await load(path)));
}
console.log(JSON.stringify(files));
