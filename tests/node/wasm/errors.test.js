import assert from "node:assert/strict";
import { test } from "node:test";
import { CratonError, loadCraton } from "craton";

const craton = await loadCraton();
const other = await loadCraton();
const field = craton.noise();
const terrain = craton.terrain(field, { resolution: 8 });
const streamer = terrain.streamer({ loadRadius: 1 });
const graph = (await import("node:fs")).readFileSync("graph.json");
const world = { kind: "world", version: 1, seed: 1n };
const build = (parameters) => craton.build(graph, { parameters });

const FAULTS = [
  [() => craton.noise({ octaves: 39 }), "argument", "octaves must be 1 to 24, got 39"],
  [() => craton.noise({ weightedStrength: 2 }), "argument", "weightedStrength must be 0 to 1, got 2"],
  [() => craton.noise({ weightedStrengt: 1 }), "argument", "did you mean 'weightedStrength'?"],
  [() => craton.noise({ type: "perl" }), "argument", "value_cubic"],
  [() => craton.noise({ gain: "0.5" }), "argument", "gain must be a number"],
  [() => craton.noise({ gain: {} }), "argument", "gain must be a number"],
  [() => craton.noise({ type: "perlin\0x" }), "argument", "no zero character"],
  [() => craton.noise("perlin"), "argument", 'options must be a plain object, got "perlin"'],
  [() => craton.noise({ seed: 0.5 }), "argument", "must be a whole number"],
  [() => craton.noise({ seed: 2 ** 53 }), "argument", "a bigint from 2^53 on"],
  [() => field.grid(2 ** 32 + 4, 4), "argument", "width must be a whole number"],
  [() => field.grid(4.5, 4), "argument", "width must be a whole number"],
  [() => field.grid(1e6, 1e6), "limit", "1000000"],
  [() => field.grid(2 ** 15, 2 ** 14), "memory", "2 GiB"],
  [() => field.grid(4, 4, { start: 2n ** 64n }), "argument", "start must be within 64 bits"],
  [() => field.grid(4, 4, { step: [1, 2, 3] }), "argument", "step must be one number or 2"],
  [() => field.grid(4, 4, { steps: 2 }), "argument", "unknown option 'steps'"],
  [() => field.grid(4, 4, { out: new Float32Array(15) }), "argument", "out must hold 16 values"],
  [() => field.grid(4, 4, { out: new Float64Array(16) }), "argument", "out must be a Float32Array"],
  [() => field.points([1, 2], [1]), "argument", "x, z must be equally long, got 2, 1"],
  [() => field.points([1, null], [1, 2]), "argument", "each of x must be a number"],
  [() => field.valueAt(1), "argument", "z must be a number, got undefined"],
  [() => field.valueAt(NaN, 0), "argument", "1e15"],
  [() => craton.terrain({}), "argument", "field must be a Field"],
  [() => other.terrain(field), "argument", "from another loadCraton()"],
  [() => craton.terrain(field, { colors: { rockColor: "stone" } }), "argument", "rockColor"],
  [() => terrain.chunk(0.5, 0), "argument", "x must be a whole number"],
  [() => terrain.chunk(0, 0, { lod: 4 }), "argument", "8 allows up to LOD 3"],
  [() => terrain.heightAt(0, 0, -1), "argument", "lod must be a whole number"],
  [() => terrain.streamer({ lodDistances: [4, 2] }), "argument", "rise"],
  [() => terrain.streamer({ background: true }), "argument", "use a worker"],
  [() => streamer.update(0, 0, 4), "argument", "options must be a plain object, got 4"],
  [() => streamer.update(0, 0, { budget: -1 }), "argument", "budget must be a whole number"],
  [() => craton.build("{"), "format", "line 1"],
  [() => craton.build(""), "format", "JSON"],
  [() => craton.build(Promise.resolve("{}")), "argument", "got an object of class Promise"],
  [() => craton.build({ ...world, landform: { size: NaN } }), "argument", "finite"],
  [() => craton.build(world, { seed: 3 }), "argument", "seed does not apply to a world"],
  [() => craton.build(world, { parameters: { a: 1 } }), "argument", "parameters do not apply to a world"],
  [() => craton.build(world, { onProgress: () => false }), "cancelled", "cancel"],
  [() => craton.fieldFromRecipe(graph), "format", "graph"],
  [() => craton.build(graph, { maxVertices: 3, parameters: {} }), "limit", "vertices"],
  [() => build({ radios: 1 }), "argument", "'radius'"],
  [() => build({ radius: [1, 2] }), "argument", "radius"],
  [() => build({ radius: field }), "argument", "parameter 'radius': its value must be an array of numbers"],
  [() => build({ part: { positions: [0, 1] } }), "argument", "a multiple of 3"],
  [() => build({ part: { positions: [0, 1, 2], indices: [0, 0, 1] } }), "argument", "parameter 'part'"],
];

for (const [call, code, words] of FAULTS) {
  test(String(call), () => {
    assert.throws(call, (error) => {
      assert.ok(error instanceof CratonError, error.stack);
      assert.ok(error.message.includes(words), error.message);
      assert.equal(error.code, code);
      return true;
    });
  });
}

test("what a progress callback throws comes through, and it may call the library", () => {
  const before = craton.memoryUsed;
  const onProgress = () => {
    craton.build(graph).dispose();
    throw new RangeError("enough");
  };
  assert.throws(() => craton.build(world, { onProgress }), RangeError);
  assert.equal(craton.memoryUsed, before);
});

test("a memory limit refuses work, and leaves the instance usable", async () => {
  const small = await loadCraton({ memoryLimit: 1e6 });
  assert.throws(() => small.build(world), { code: "memory" });
  assert.equal(small.memoryUsed, 0);
  assert.equal(small.noise().valueAt(1, 2), field.valueAt(1, 2));
});
