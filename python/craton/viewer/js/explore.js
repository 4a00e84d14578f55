// The sliders, dropdowns and checkboxes of ct.explore.

function create(tag, style, properties = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  element.style.cssText = style;
  return element;
}

// Each gives its elements, the first of them the input, and ways to read, set and name its position.
const KINDS = {
  checkbox() {
    const input = create("input", "", { type: "checkbox" });
    return {
      parts: [input],
      read: () => input.checked,
      set: (position) => (input.checked = position),
      text: () => (input.checked ? "True" : "False"),
    };
  },
  dropdown({ labels }) {
    const input = create("select", "font: inherit");
    input.append(...labels.map((label) => new Option(label)));
    return {
      parts: [input],
      read: () => input.selectedIndex,
      set: (position) => (input.selectedIndex = position),
      text: () => labels[input.selectedIndex],
    };
  },
  slider({ position, min, max, step }) {
    const input = create("input", "width: 130px", { type: "range", min, max, step });
    const shown = create("output", "min-width: 3em; font-variant-numeric: tabular-nums");
    // Until it is moved it keeps its default, which may lie between steps.
    const note = (value) => (shown.value = Number((position = value).toPrecision(10)));
    input.addEventListener("input", () => note(input.valueAsNumber));
    return {
      parts: [input, shown],
      read: () => position,
      set: (value) => note((input.value = value)),
      text: () => shown.value,
    };
  },
};

/**
 * Changes made while one is under way become one request. At rest the controls stand at the
 * values of what is drawn, so those that failed go back.
 * @param {object[]} controls
 * @param {import("./main.js").Viewer} viewer
 */
export function controlBar(controls, viewer) {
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
  const inputs = controls.map((control) => {
    const { parts, ...input } = KINDS[control.type](control);
    const label = create("label", "display: flex; align-items: center; gap: 8px");
    parts[0].name = control.name;
    label.append(control.name, ...parts);
    bar.append(label);
    return { name: control.name, ...input };
  });
  bar.append(failure);

  function settle() {
    (viewer.description?.controls ?? controls).forEach(({ position }, i) => inputs[i].set(position));
  }
  settle();
  viewer.element.addEventListener("craton-shown", () => {
    if (bar.ariaBusy === "true") return;
    failure.hidden = true;
    settle();
  });

  let isStale = false;
  async function adjust() {
    const positions = Object.fromEntries(inputs.map(({ name, read }) => [name, read()]));
    const tried = inputs.map(({ name, text }) => `${name}=${text()}`).join(", ");
    const { json } = await viewer.backend.request("adjust", positions);
    if (json.failure) return `With ${tried}: ${json.failure}`;
    await viewer.reload();
    return null;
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
    settle();
    bar.ariaBusy = "false";
  });
  return bar;
}
