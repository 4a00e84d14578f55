// Loads a GLB file in three.js, Babylon.js and PlayCanvas, with no screen, and prints as JSON how
// many instances and triangles each would draw.
import { readFileSync } from "node:fs";

// Node has no picture decoder, and the loaders need only to be handed something.
globalThis.self = globalThis;
globalThis.createImageBitmap = async () => ({ width: 1, height: 1, close() {} });

// Each gives, for every draw call, its triangles and its instances, or 0 if it is not instanced.
async function three(bytes) {
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  const calls = [];
  scene.traverse((node) => {
    if (node.isMesh) calls.push([node.geometry.index.count / 3, node.isInstancedMesh ? node.count : 0]);
  });
  return calls;
}

async function babylon(bytes) {
  const { NullEngine } = await import("@babylonjs/core/Engines/nullEngine.js");
  const { AppendSceneAsync } = await import("@babylonjs/core/Loading/sceneLoader.js");
  const { Logger } = await import("@babylonjs/core/Misc/logger.js");
  const { Scene } = await import("@babylonjs/core/scene.js");
  await import("@babylonjs/loaders/glTF/2.0/index.js");
  Logger.LogLevels = Logger.ErrorLogLevel;
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  const scene = new Scene(engine);
  await AppendSceneAsync(bytes, scene, { pluginExtension: ".glb" });
  const drawn = scene.meshes.filter((mesh) => mesh.getTotalIndices() > 0);
  const calls = drawn.map((mesh) => [mesh.getTotalIndices() / 3, mesh.thinInstanceCount ?? 0]);
  engine.dispose();
  return calls;
}

async function playcanvas(bytes) {
  const pc = await import("playcanvas");
  const canvas = { id: "none", width: 1, height: 1, getBoundingClientRect: () => ({}) };
  const options = new pc.AppOptions();
  options.graphicsDevice = new pc.NullGraphicsDevice(canvas);
  options.graphicsDevice.supportsImageBitmap = true;
  options.componentSystems = [pc.RenderComponentSystem, pc.LightComponentSystem];
  options.resourceHandlers = [pc.ContainerHandler, pc.RenderHandler, pc.TextureHandler];
  const app = new pc.AppBase(canvas);
  app.init(options);
  const asset = new pc.Asset("world", "container", { url: "world.glb", contents: bytes.buffer });
  await new Promise((resolve, reject) => {
    asset.once("load", resolve).once("error", reject);
    app.assets.add(asset);
    app.assets.load(asset);
  });
  const parts = asset.resource.instantiateRenderEntity().findComponents("render");
  return parts
    .flatMap((part) => part.meshInstances)
    .map((drawn) => [drawn.mesh.primitive[0].count / 3, drawn.instancingCount]);
}

const found = {};
for (const load of [three, babylon, playcanvas]) {
  const calls = await load(new Uint8Array(readFileSync(process.argv[2])));
  found[load.name] = {
    instances: calls.reduce((sum, [, copies]) => sum + copies, 0),
    triangles: calls.reduce((sum, [triangles, copies]) => sum + triangles * (copies || 1), 0),
  };
}
console.log(JSON.stringify(found));
