/** @import { Pointer } from "./exports.js" */
/** @import { Runtime } from "./runtime.js" */
import { CratonError } from "./errors.js";

/** @type {FinalizationRegistry<[release: (handle: Pointer) => void, handle: Pointer]>} */
const forgotten = new FinalizationRegistry(([release, handle]) => release(handle));

/** @type {typeof Symbol.dispose} Where the language has none yet, compilers use the second. */
const dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/** Owns one reference to a C handle. */
export class Resource {
  #kind;
  #handle;

  /**
   * @param {Runtime} runtime
   * @param {"field" | "terrain" | "streamer" | "scene"} kind
   * @param {Pointer} handle
   */
  constructor(runtime, kind, handle) {
    this.runtime = runtime;
    this.#kind = kind;
    this.#handle = handle;
    forgotten.register(this, [runtime.c[`craton_${kind}_release`], handle], this);
  }

  get handle() {
    if (!this.#handle) throw new CratonError("argument", `this ${this.#kind} has been disposed of`);
    return this.#handle;
  }

  dispose() {
    forgotten.unregister(this);
    this.runtime.c[`craton_${this.#kind}_release`](this.#handle);
    this.#handle = 0;
  }

  [dispose]() {
    this.dispose();
  }
}
