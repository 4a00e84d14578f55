// The anywidget module. Python sends it after the text of loader.js.

import { load, showFailure } from "./loader.js";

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

  model.on("msg:custom", receive);
  return {
    live: true,
    request(name, params = {}) {
      const id = `${view} ${count++}`;
      return new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        model.send({ id, name, params });
      });
    },
    close: () => model.off("msg:custom", receive),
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
  element.textContent = "Waiting for Python…";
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
