/** @import * as api from "../craton.js" */
/** @import { Pointer } from "./exports.js" */
/** @import { Runtime } from "./runtime.js" */
import { asNumber, asUint32, withOnly } from "./arguments.js";
import { Ground, readChunk, readKey } from "./ground.js";

const NO_BUDGET = 2 ** 32 - 1;

/** @implements {api.Streamer} */
export class Streamer extends Ground {
  /** @param {Runtime} runtime @param {Pointer} handle */
  constructor(runtime, handle) {
    super(runtime, "streamer", handle, (x, z, count, heights, normals) =>
      runtime.call(runtime.c.craton_streamer_surface, this.handle, x, z, count, heights, normals),
    );
  }

  get chunkCount() {
    return this.runtime.scoped((scratch) => {
      const count = scratch.allocate(4);
      this.runtime.c.craton_streamer_chunks(this.handle, count);
      return this.runtime.view(Uint32Array, count, 1)[0];
    });
  }

  get fogDistance() {
    return this.runtime.c.craton_streamer_fog_distance(this.handle);
  }

  /** @param {number} x @param {number} z @param {{ budget?: number }} [options] */
  update(x, z, options = {}) {
    const { runtime, handle } = this;
    const { c } = runtime;
    const budget = withOnly(options, ["budget"]).budget ?? Infinity;
    const most = budget === Infinity ? NO_BUDGET : asUint32(budget, "budget");
    const changes = runtime.scoped((scratch) =>
      scratch.result(c.craton_streamer_update, handle, asNumber(x, "x"), asNumber(z, "z"), most),
    );
    /** @param {(changes: Pointer, index: number) => Pointer} at */
    const list = (at) => {
      const entries = [];
      while (at(changes, entries.length)) entries.push(at(changes, entries.length));
      return entries;
    };
    return {
      added: list(c.glue_changes_added).map((chunk) => readChunk(runtime, chunk)),
      updated: list(c.glue_changes_updated).map((chunk) => readChunk(runtime, chunk)),
      removed: list(c.glue_changes_removed).map((spec) => readKey(runtime, spec)),
      pending: c.glue_changes_pending(changes),
    };
  }
}
