// The sliders, dropdowns and checkboxes of ct.explore.

function create(tag, style, properties = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  element.style.cssText = style;
  return element;
}

// Each gives its elements, the first of them the input, and a function that reads its position.
const KINDS = {
  checkbox({ position }) {
    const input = create("input", "", { type: "checkbox", checked: position });
    return [[input], () => input.checked];
  },
  dropdown({ position, labels }) {
    const input = create("select", "font: inherit");
    input.append(...labels.map((label) => new Option(label)));
    input.selectedIndex = position;
    return [[input], () => input.selectedIndex];
  },
  slider({ position, min, max, step }) {
    const input = create("input", "width: 130px", { type: "range", min, max, step, value: position });
    const shown = create("output", "min-width: 3em; font-variant-numeric: tabular-nums");
    // Until it is moved it keeps its default, which may lie between steps.
    const note = (value) => (shown.value = Number((position = value).toPrecision(10)));
    input.addEventListener("input", () => note(input.valueAsNumber));
    note(position);
    return [[input, shown], () => position];
  },
};

/** `reload` is awaited after each change. Changes made meanwhile become one request. */
export function controlBar(controls, backend, reload) {
  const bar = create(
    "div",
    `display: flex; flex-wrap: wrap; gap: 6px 22px; padding: 10px 14px; background: #14171c;
     color: #e8eaed; color-scheme: dark; accent-color: #e9b45f; font: 13px system-ui, sans-serif`,
    { className: "craton-controls" },
  );
  bar.dataset.lmSuppressShortcuts = "true";
  // JupyterLab would still take the arrow keys from a slider.
  bar.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
  const failure = create(
    "div",
    `flex-basis: 100%; max-height: 9em; overflow: auto; white-space: pre-wrap; color: #ff9c94;
     font-family: monospace`,
    { hidden: true, role: "alert" },
  );
  const readers = controls.map((control) => {
    const [parts, read] = KINDS[control.type](control);
    const label = create("label", "display: flex; align-items: center; gap: 8px");
    parts[0].name = control.name;
    label.append(control.name, ...parts);
    bar.append(label);
    return [control.name, read];
  });
  bar.append(failure);

  let isStale = false;
  async function adjust() {
    const positions = Object.fromEntries(readers.map(([name, read]) => [name, read()]));
    const { json } = await backend.request("adjust", positions);
    if (!json.failure) await reload();
    return json.failure;
  }
  bar.addEventListener("input", async () => {
    isStale = true;
    if (bar.ariaBusy === "true") return;
    bar.ariaBusy = "true";
    while (isStale) {
      isStale = false;
      failure.textContent = await adjust().catch((error) => error.message);
      failure.hidden = !failure.textContent;
    }
    bar.ariaBusy = "false";
  });
  return bar;
}
