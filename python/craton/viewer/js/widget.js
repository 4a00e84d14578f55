// The anywidget module. Python sends it after the text of loader.js.

import { load, showFailure } from "./loader.js";

const GONE = "The kernel behind this view has stopped or restarted. Run the cell again.";
const HINT = "The kernel is busy. If it has been restarted, run the cell again.";

function commBackend(model) {
  const waiting = new Map();
  // Every view of a widget hears every answer.
  const view = Math.random().toString(36);
  let count = 0;

  function receive({ id, json, error }, views = []) {
    const request = waiting.get(id);
    if (!waiting.delete(id)) return;
    const buffers = views.map((one) => one.buffer.slice(one.byteOffset, one.byteOffset + one.byteLength));
    if (error) request.reject(new Error(error));
    else request.resolve({ json, buffers });
  }

  // A busy kernel answers late, so no time limit can tell that it has gone. The notebook says so.
  let isGone = false;
  function giveUp() {
    isGone = true;
    for (const id of [...waiting.keys()]) receive({ id, error: GONE });
  }

  const listeners = [["msg:custom", receive], ["comm:close", giveUp], ["comm_live_update", giveUp]];
  for (const listener of listeners) model.on(...listener);
  return {
    live: true,
    hint: HINT,
    request(name, params = {}) {
      const id = `${view} ${count++}`;
      return new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        if (isGone) return giveUp();
        try {
          model.send({ id, name, params });
        } catch {
          receive({ id, error: GONE });
        }
      });
    },
    close: () => listeners.forEach((listener) => model.off(...listener)),
  };
}

/** A notebook's widgets share one copy of three.js, which complains if it is loaded twice. */
async function loadOnce(hash, backend) {
  const loaded = (globalThis.cratonViewers ??= new Map());
  if (!loaded.has(hash)) {
    // Only what has arrived is shared: another widget's kernel may never answer.
    const { buffers } = await backend.request("modules");
    if (!loaded.has(hash)) loaded.set(hash, load(buffers[0], "page.js"));
  }
  return loaded.get(hash).catch((error) => {
    loaded.delete(hash);
    throw error;
  });
}

function render({ model, el }) {
  const element = document.createElement("div");
  element.className = "craton-widget";
  element.style.cssText = `height: ${model.get("height")}px; width: 100%`;
  element.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes A and D for its own commands.
  element.textContent = "Waiting for Python… If its kernel has been restarted, run the cell again.";
  el.append(element);

  const backend = commBackend(model);
  const opened = loadOnce(model.get("bundle_hash"), backend)
    .then(({ open }) => {
      element.replaceChildren();
      return open(element, backend);
    })
    .catch((error) => showFailure(element, error));
  return () => opened.then((viewer) => viewer?.dispose()).finally(backend.close);
}

export default { render };
