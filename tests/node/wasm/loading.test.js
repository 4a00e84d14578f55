import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { loadCraton } from "craton";

const address = import.meta.resolve("craton/craton.wasm");
const bytes = readFileSync(new URL(address));
const module = await WebAssembly.compile(bytes);
const expected = (await loadCraton()).hills().valueAt(1, 2);

test("it loads from an address, a path, a response, bytes or a module", async () => {
  const responses = [new Response(bytes), Promise.resolve(new Response(bytes))];
  for (const wasm of [address, new URL(address), fileURLToPath(address), ...responses, bytes, module]) {
    const { hills } = await loadCraton({ wasm });
    assert.equal(hills().valueAt(1, 2), expected);
  }
});

test("what cannot be loaded is named", async () => {
  await assert.rejects(loadCraton({ wasm: "absent.wasm" }), { code: "file", message: /absent\.wasm/ });
  await assert.rejects(loadCraton({ wasm: new Response("", { status: 404 }) }), { code: "file", message: /404/ });
  await assert.rejects(loadCraton({ wasm: new Response("<html>") }), { code: "format", message: /as `wasm`/ });
  await assert.rejects(loadCraton({ wasm: bytes.subarray(0, 9999) }), { code: "format" });
  await assert.rejects(loadCraton({ wasm: bytes.subarray(0, 8) }), { code: "format", message: /not craton\.wasm/ });
});

test("it imports nothing from WASI", () => {
  assert.deepEqual(new Set(WebAssembly.Module.imports(module).map((each) => each.module)), new Set(["craton"]));
});

test("a worker can share the compiled module", async () => {
  const source = `
    const { parentPort, workerData } = require("node:worker_threads");
    import("craton")
      .then(({ loadCraton }) => loadCraton({ wasm: workerData }))
      .then((craton) => parentPort.postMessage(craton.hills().valueAt(1, 2)));`;
  assert.deepEqual(await once(new Worker(source, { eval: true, workerData: module }), "message"), [expected]);
});
