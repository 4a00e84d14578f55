// What a user might write, and mistakes that the types must catch.
import { type Chunk, CratonError, loadCraton, type Mesh } from "craton";

const craton = await loadCraton({ wasm: fetch("craton.wasm") });
using land = craton.mountains({ seed: 2n ** 63n });
using terrain = craton.terrain(land, { chunkSize: 64, colors: { snowLine: 90 } });
using streamer = terrain.streamer({ loadRadius: 8, lodDistances: [2, 4] });

const loaded = new Map<string, Chunk>();
const { added, removed } = streamer.update(0, 0, { budget: 4 });
for (const chunk of added) loaded.set(chunk.key, chunk);
for (const { key } of removed) loaded.delete(key);
export const [, up]: [number, number, number] = streamer.normalAt(0, 0);

try {
  using scene = craton.build("{}", { seed: "old", parameters: { bays: 12, wood: "#8a6a48", ground: land } });
  const mesh: Mesh = scene.toMesh();
  craton.build("{}", { parameters: { part: mesh, mask: new ImageData(2, 2) }, onProgress: console.log });
  postMessage(new Blob([scene.toGLB()]), { transfer: [mesh.positions.buffer] });
  // @ts-expect-error A mesh may have no colours.
  console.log(mesh.colors.length);
} catch (error) {
  if (error instanceof CratonError && error.code === "format") console.error(error.message);
}

// @ts-expect-error There is no such noise.
craton.noise({ type: "perl" });
// @ts-expect-error Nor such an option.
terrain.streamer({ radius: 8 });
// @ts-expect-error A terrain is no field.
craton.terrain(terrain);
