// One instance of craton.wasm: calls, errors and memory.
/** @import * as api from "../craton.js" */
/** @import { Exports, Pointer } from "./exports.js" */
import { CratonError, mustBe } from "./errors.js";

/**
 * @template T
 * @typedef {{ new (buffer: ArrayBuffer, start: number, length: number): T, BYTES_PER_ELEMENT: number }} ArrayType
 */

/** @type {api.ErrorCode[]} From status 1 on. */
const CODES = ["argument", "format", "limit", "memory", "file", "cancelled"];
const MOST_BYTES = 2 ** 31 - 1;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Runtime {
  /** @type {Exports} */
  c = /** @type {never} */ (undefined);
  context = 0;
  /** @type {Map<string, Uint8Array>} What the call under way may read. */
  files = new Map();
  /** @type {api.BuildOptions["onProgress"]} */
  onProgress;
  /** @type {(message: string) => void} */
  onWarning = console.warn;
  /** @type {string[]} Told once the call is over, as an exception must not unwind through C. */
  #warnings = [];
  /** @type {{ cause: unknown } | undefined} What `onProgress` threw, kept for the same reason. */
  #interruption;
  #error = 0;

  /** @param {WebAssembly.Module} module */
  async start(module) {
    const host = {
      milliseconds: () => performance.now(),
      /** @type {(stage: Pointer, fraction: number) => boolean} */
      progress: (stage, fraction) => this.#report(this.text(stage), fraction),
      /** @param {Pointer} message */
      warning: (message) => this.#warnings.push(this.text(message)),
      /** @param {Pointer} name */
      fileSize: (name) => this.files.get(this.text(name))?.length ?? -1,
      /** @type {(name: Pointer, bytes: Pointer) => void} */
      readFile: (name, bytes) => new Uint8Array(this.c.memory.buffer).set(this.files.get(this.text(name)) ?? [], bytes),
    };
    if (!WebAssembly.Module.exports(module).some(({ name }) => name === "craton_version")) {
      throw new CratonError("format", "this WebAssembly module is not craton.wasm");
    }
    const instance = await WebAssembly.instantiate(module, { craton: host });
    this.c = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    this.c._initialize();
    this.#error = this.c.malloc(this.c.glue_error_size());
  }

  /** @param {string} stage @param {number} fraction */
  #report(stage, fraction) {
    const { files, onProgress } = this;
    this.onProgress = undefined; // It may make calls of its own.
    try {
      return onProgress?.(stage, fraction) !== false;
    } catch (cause) {
      this.#interruption = { cause };
      return false;
    } finally {
      Object.assign(this, { files, onProgress });
    }
  }

  /**
   * Calls a function whose last argument is a `craton_error`, and throws if it fails.
   * @template {unknown[]} A
   * @param {(...values: [...A, Pointer]) => number} fallible
   * @param {A} values
   */
  call(fallible, ...values) {
    const status = fallible(...values, this.#error);
    if (status === 0) return;
    const interruption = this.#interruption;
    this.#interruption = undefined;
    if (interruption) throw interruption.cause;
    throw new CratonError(CODES[status - 1], this.text(this.c.glue_error_message(this.#error)));
  }

  /**
   * Runs `work` with temporary memory.
   * @template T
   * @param {(scratch: Scratch) => T} work
   */
  scoped(work) {
    const scratch = new Scratch(this);
    try {
      return work(scratch);
    } finally {
      scratch.release();
      for (const message of this.#warnings.splice(0)) this.onWarning(message);
    }
  }

  /**
   * Good only until the next call, which may grow the memory and so detach it.
   * @template T
   * @param {ArrayType<T>} Type
   * @param {Pointer} pointer
   * @param {number} length
   */
  view(Type, pointer, length) {
    return new Type(this.c.memory.buffer, pointer, length);
  }

  /**
   * The same for a `craton_buffer`.
   * @template T
   * @param {ArrayType<T>} Type
   * @param {Pointer} buffer
   */
  contents(Type, buffer) {
    const length = this.c.craton_buffer_size(buffer) / Type.BYTES_PER_ELEMENT;
    return this.view(Type, this.c.craton_buffer_data(buffer), length);
  }

  /** @param {Pointer} pointer */
  text(pointer) {
    const bytes = new Uint8Array(this.c.memory.buffer, pointer);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

/** Memory and references with one owner and one release. */
export class Scratch {
  /** @type {[release: (pointer: Pointer) => void, pointer: Pointer][]} */
  #held = [];

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.runtime = runtime;
  }

  /** @param {number} size */
  allocate(size) {
    const { c } = this.runtime;
    const pointer = size <= MOST_BYTES ? c.malloc(size || 1) : 0;
    if (!pointer) throw new CratonError("memory", `out of memory: ${size} more bytes do not fit in 2 GiB`);
    this.#held.push([c.free, pointer]);
    return pointer;
  }

  /**
   * @template V
   * @param {ArrayType<{ set(values: ArrayLike<V>): void }>} Type
   * @param {ArrayLike<V>} values
   */
  array(Type, values) {
    const pointer = this.allocate(values.length * Type.BYTES_PER_ELEMENT);
    this.runtime.view(Type, pointer, values.length).set(values);
    return pointer;
  }

  /** @param {string} text @param {string} name */
  text(text, name) {
    if (text.includes("\0")) throw mustBe(name, "text with no zero character", text);
    return this.array(Uint8Array, encoder.encode(`${text}\0`));
  }

  /**
   * Calls a function that ends in a pointer to its result and an error, and gives that result.
   * @template {unknown[]} A
   * @param {(...values: [...A, Pointer, Pointer]) => number} fallible
   * @param {A} values
   */
  result(fallible, ...values) {
    const result = this.allocate(4);
    this.runtime.call(/** @param {Pointer} error */ (error) => fallible(...values, result, error));
    return this.runtime.view(Uint32Array, result, 1)[0];
  }

  /**
   * The same for a handle that is released with the rest.
   * @template {unknown[]} A
   * @param {(handle: Pointer) => void} release
   * @param {(...values: [...A, Pointer, Pointer]) => number} fallible
   * @param {A} values
   */
  temporary(release, fallible, ...values) {
    const handle = this.result(fallible, ...values);
    this.#held.push([release, handle]);
    return handle;
  }

  release() {
    for (const [release, pointer] of this.#held.reverse()) release(pointer);
  }
}
