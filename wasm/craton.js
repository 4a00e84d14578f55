// Craton for browsers, workers and Node. craton.d.ts documents it.
/** @import * as api from "./craton.js" */
import { withOnly } from "./src/arguments.js";
import { compile } from "./src/compile.js";
import { CratonError, mustBe } from "./src/errors.js";
import { makeLibrary } from "./src/library.js";
import { makeOptions } from "./src/options.js";
import { Runtime } from "./src/runtime.js";

export { CratonError };

/** @param {api.LoadOptions} [options] */
export async function loadCraton(options = {}) {
  const { wasm, memoryLimit, onWarning } = withOnly(options, ["wasm", "memoryLimit", "onWarning"]);
  if (onWarning != null && typeof onWarning !== "function") throw mustBe("onWarning", "a function", onWarning);
  const runtime = new Runtime();
  // Bundlers know this very form, and copy the file that it names.
  await runtime.start(await compile(wasm ?? new URL("./craton.wasm", import.meta.url)));
  runtime.onWarning = onWarning ?? runtime.onWarning;
  runtime.context = runtime.scoped((scratch) =>
    scratch.result(runtime.c.glue_context_create, makeOptions(scratch, "context", { memoryLimit })),
  );
  return makeLibrary(runtime);
}
