import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { loadCraton } from "craton";

const graph = readFileSync("graph.json");

function useEverything(craton) {
  const field = craton.noise({ seed: "leak" });
  const copy = craton.fieldFromRecipe(field.toRecipe());
  const terrain = craton.terrain(copy, { resolution: 4, colors: { snowLine: 1, seaLevel: 0 } });
  const streamer = terrain.streamer({ loadRadius: 1, lodDistances: [0.5] });
  const scene = craton.build(graph, { parameters: { part: { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] } } });
  field.grid(4, 4);
  terrain.chunk(1, 1);
  streamer.update(0, 0);
  streamer.normalAt(0, 0);
  scene.toGLB();
  scene.toMesh();
  scene.toNodes();
  assert.throws(() => craton.terrain(field, { colors: { rockSlope: -1 } }));
  assert.throws(() => craton.build(graph, { parameters: { radius: 1, unknown: 2 } }));
  return [field, copy, terrain, streamer, scene];
}

test("disposing gives back every byte, also after errors", async () => {
  const craton = await loadCraton();
  const { c } = craton.noise().runtime;
  const calls = { malloc: 0, free: 0 };
  const { runtime } = useEverything(craton)[0];
  runtime.c = { ...c };
  for (const name in calls) runtime.c[name] = (argument) => (calls[name]++, c[name](argument));
  const before = craton.memoryUsed;
  useEverything(craton).forEach((resource) => resource.dispose());
  assert.equal(craton.memoryUsed, before);
  assert.ok(calls.malloc > 0);
  assert.equal(calls.free, calls.malloc);
});

test("what is forgotten is freed, and what is kept or disposed of is left alone", async () => {
  const craton = await loadCraton();
  const kept = craton.noise();
  const [value, before] = [kept.valueAt(1, 2), craton.memoryUsed];
  useEverything(craton);
  useEverything(craton).forEach((resource) => resource.dispose());
  assert.ok(craton.memoryUsed > before);
  for (let tries = 0; tries < 200 && craton.memoryUsed > before; tries++) {
    globalThis.gc();
    await sleep(5);
  }
  assert.equal(craton.memoryUsed, before);
  assert.equal(kept.valueAt(1, 2), value);
});

test("a disposed object says so, and what was made from it lives on", async () => {
  const craton = await loadCraton();
  const field = craton.noise();
  const terrain = craton.terrain(field);
  const streamer = terrain.streamer({ loadRadius: 0 });
  const height = terrain.heightAt(3, 4);
  field.dispose();
  terrain[Symbol.dispose]();
  terrain.dispose();
  assert.throws(() => field.valueAt(0, 0), /this field has been disposed of/);
  assert.throws(() => terrain.heightAt(0, 0), /this terrain has been disposed of/);
  assert.ok(Number.isNaN(streamer.heightAt(3, 4)));
  streamer.update(0, 0);
  assert.equal(streamer.heightAt(3, 4), height);
  streamer.dispose();
  assert.equal(craton.memoryUsed, 0);
});

test("arrays outlive the memory's growth, and chunks can be transferred", async () => {
  const craton = await loadCraton();
  const field = craton.noise({ type: "value" });
  const terrain = craton.terrain(field);
  const [small, chunk] = [field.grid(8, 1), terrain.chunk(0, 0)];
  const size = field.runtime.c.memory.buffer.byteLength;
  const out = new Float32Array(2048 * 1024);
  assert.equal(field.grid(2048, 1024, { out }), out);
  assert.ok(field.runtime.c.memory.buffer.byteLength > size);
  assert.deepEqual(small, out.slice(0, 8));
  const moved = structuredClone(chunk, { transfer: [chunk.mesh.positions.buffer, chunk.mesh.indices.buffer] });
  assert.deepEqual(moved, terrain.chunk(0, 0));
});

test("a long flight does not grow the memory", async () => {
  const craton = await loadCraton();
  const streamer = craton.terrain(craton.noise(), { resolution: 16 }).streamer({ loadRadius: 3, lodDistances: [1] });
  const sizeAfter = (from, to) => {
    for (let step = from; step < to; step++) streamer.update(step * 50, step * 20);
    return streamer.runtime.c.memory.buffer.byteLength;
  };
  assert.equal(sizeAfter(0, 100), sizeAfter(100, 400));
});
