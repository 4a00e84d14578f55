/** @import * as api from "../craton.js" */
import { asBytes } from "./arguments.js";
import { CratonError } from "./errors.js";

/** @param {string | URL} address */
async function read(address) {
  const isPage = "location" in globalThis;
  const isPath = !isPage && typeof address === "string" && !/^[a-z][a-z+.-]+:/i.test(address);
  const isNode = "process" in globalThis;
  try {
    if (!isNode || !(isPath || String(address).startsWith("file:"))) return await fetch(address);
    // Node cannot fetch a file. The name is kept from bundlers, which would look for the module.
    const name = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return await readFile(isPath ? address : new URL(address));
  } catch (cause) {
    throw new CratonError("file", `cannot read ${address}: ${cause}`, { cause });
  }
}

/** @param {unknown} source */
async function bytesOf(source) {
  if (!(source instanceof Response)) return asBytes(source, "wasm");
  if (!source.ok) throw new CratonError("file", `cannot read ${source.url}: the server answered ${source.status}`);
  const bytes = new Uint8Array(await source.arrayBuffer());
  // Development servers answer with their index page for any file that they lack.
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "\0asm") {
    const advice = "give loadCraton the address of craton.wasm as `wasm`";
    throw new CratonError("format", `${source.url || "the response"} is not WebAssembly: ${advice}`);
  }
  return bytes;
}

/** @param {NonNullable<api.LoadOptions["wasm"]>} source */
export async function compile(source) {
  const found = await (typeof source === "string" || source instanceof URL ? read(source) : source);
  if (found instanceof WebAssembly.Module) return found;
  // Streaming would be a little sooner, but fails wherever a server does not know the type of .wasm.
  const bytes = /** @type {BufferSource} */ (await bytesOf(found));
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new CratonError("format", `this is not craton.wasm, or WebAssembly here has no SIMD: ${cause}`, { cause });
  }
}
