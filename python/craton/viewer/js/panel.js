/** The controls laid over the picture. They live in a shadow root, out of reach of a page's CSS. */
import { WorldMap } from "./map.js";
import { hasTouch } from "./walker-touch.js";

const STYLE = `
:host { all: initial; position: absolute; inset: 0; pointer-events: none; color: #f3f5f9;
  font: 12px/1.35 system-ui, sans-serif; color-scheme: dark; container-type: inline-size; }
[hidden] { display: none !important; }
.row { position: absolute; left: 8px; right: 8px; display: flex; flex-wrap: wrap; gap: 6px; }
.top { top: 8px; }
.bottom { bottom: 8px; justify-content: space-between; }
.group, .note, .status { background: #141923b8; border-radius: 7px; }
.group { display: flex; align-items: center; gap: 2px; padding: 2px; pointer-events: auto; }
.seeds { margin-left: auto; min-width: 0; }
.seeds button { flex: none; }
.title { padding: 4px 8px; font-weight: 600; max-width: 14em; overflow: hidden;
  text-overflow: ellipsis; white-space: nowrap; }
.note { padding: 3px 8px; font-size: 11px; font-variant-numeric: tabular-nums; }
button, select, input { font: inherit; color: inherit; background: none; border: 0;
  border-radius: 5px; padding: 4px 8px; }
button, select { cursor: pointer; max-width: 10em; }
option { background: #1d2330; }
input { box-sizing: content-box; min-width: 0; background: #ffffff1f; text-overflow: ellipsis;
  font-family: ui-monospace, monospace; }
button:hover, select:hover { background: #ffffff26; }
button[aria-pressed="true"] { background: #f3f5f9; color: #141923; }
:disabled { opacity: 0.5; cursor: default; }
:focus-visible { outline: 2px solid #8fc1ff; }
.status { position: absolute; top: 50%; left: 50%; translate: -50% -50%; max-width: 75%;
  max-height: 70%; overflow: auto;
  padding: 10px 16px; font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere; }
.status[role="alert"] { background: #7d1f24f0; pointer-events: auto; user-select: text; }
.map { position: absolute; inset: 0; background: #14171c; pointer-events: auto; }
.map canvas { width: 100%; height: 100%; touch-action: none; cursor: crosshair; }
@container (max-width: 700px) { .title { display: none; } }
`;

const HELP = {
  orbit: "Drag to turn · scroll to zoom · right-drag to move",
  walk: "WASD to walk · Shift to run · Space to jump · drag to look",
};
const TOUCH_HELP = {
  orbit: "Drag to turn · pinch to zoom · two fingers to move",
  walk: "Push the stick to walk, or far to run · drag to look",
};
const MAP_HELP = "Drag to move · scroll or pinch to zoom · click to go there";

/** In characters. The longest integer has 20. */
const SEED_BOX = { least: 10, most: 40 };

/** How long a wait lasts before the backend's `hint` is added to its message. */
const HINT_AFTER_MS = 10_000;

const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const group = (...children) => make("div", { className: "group" }, ...children);
const button = (text, onclick) => make("button", { type: "button", onclick }, text);

export class Panel {
  #hintTimer = 0;

  /** @param {import("./main.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.host = make("div", {});
    // Typing a seed must not walk, nor a click on a button turn the camera.
    for (const type of ["keydown", "pointerdown", "mousedown", "wheel"]) {
      this.host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    }
    this.map = new WorldMap(viewer, () => this.refresh());
    this.help = make("div", { className: "note help" });
    this.counts = make("div", { className: "note counts" });
    this.status = make("div", { className: "status", hidden: true });
    this.status.onclick = () => viewer.ready && this.setBusy(null);
    this.rows = [
      make("div", { className: "row top", hidden: true }, ...this.#controls(viewer)),
      make("div", { className: "row bottom", hidden: true }, this.help, this.counts),
    ];
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const root = this.host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.map.element, ...this.rows, this.status);
    viewer.element.append(this.host);
  }

  #controls(viewer) {
    const toggle = (name) =>
      button(capitalize(name), () => {
        viewer.setOverlay(name, !viewer.overlays[name]);
        viewer.focus();
      });
    const mode = (name) =>
      button(capitalize(name), () => {
        this.map.close();
        viewer.setMode(name);
        viewer.focus();
      });
    this.title = make("div", { className: "title" });
    this.modes = { orbit: mode("orbit"), walk: mode("walk") };
    this.mapButton = button("Map", () => this.map.toggle());
    this.overlays = { wireframe: toggle("wireframe"), colliders: toggle("colliders") };
    this.times = make("select", { ariaLabel: "Time of day" });
    this.times.onchange = () => {
      viewer.setEnvironment(this.times.value);
      if (viewer.mode === "walk") viewer.focus();
    };
    this.places = make("select", { ariaLabel: "Go to" });
    this.places.onchange = () => {
      this.map.close();
      viewer.goTo(viewer.description.places[this.places.selectedIndex - 1]);
      this.places.selectedIndex = 0;
      viewer.focus();
    };
    this.seed = make("input", { ariaLabel: "Seed", spellcheck: false });
    this.seed.onkeydown = ({ key, isComposing }) => {
      if (this.seed.readOnly || isComposing) return;
      const typed = this.seed.value.trim();
      if (key === "Enter" && typed) viewer.reseed(typed);
      else if (key === "Enter" || key === "Escape") this.#showSeed();
    };
    this.seed.oninput = () => this.#fitSeed();
    this.seed.onblur = () => this.seed.readOnly || this.#showSeed();
    this.newSeed = button("New seed", () => viewer.reseed(String(Math.floor(Math.random() * 1e6))));
    this.seeds = make("div", { className: "group seeds" }, this.seed, this.newSeed);
    return [
      group(this.title, ...Object.values(this.modes), this.mapButton),
      group(this.times, this.places),
      group(...Object.values(this.overlays)),
      this.seeds,
    ];
  }

  /** Shows a new subject's name, seed and places. */
  describe({ title, seed, environments, places, terrain }) {
    this.mapButton.hidden = !terrain?.is_world || this.viewer.backend.live === false;
    this.map.forget();
    this.title.textContent = this.title.title = title;
    this.seeds.hidden = seed === null;
    this.#showSeed();
    const times = Object.keys(environments).map((name) => new Option(capitalize(name), name));
    this.times.replaceChildren(...times);
    const names = ["Go to…", ...places.map((place) => place.name)];
    this.places.replaceChildren(...names.map((name) => new Option(name)));
    this.places.hidden = places.length === 0;
    for (const row of this.rows) row.hidden = false;
    this.refresh();
  }

  /** The seed of what is drawn, in place of one that failed or was never entered. */
  #showSeed() {
    const seed = this.viewer.description?.seed ?? "";
    Object.assign(this.seed, { value: seed, title: `Seed: ${seed}` });
    this.#fitSeed();
  }

  #fitSeed() {
    // Letters outside Latin may be twice as wide.
    const length = this.seed.value.replace(/[^ -\u024f]/gu, "mm").length + 1;
    this.seed.style.width = `${Math.min(Math.max(length, SEED_BOX.least), SEED_BOX.most)}ch`;
  }

  /** Shows the viewer's settings. */
  refresh() {
    const { mode, overlays, environment } = this.viewer;
    for (const [name, each] of Object.entries(this.modes)) each.ariaPressed = name === mode;
    for (const [name, each] of Object.entries(this.overlays)) each.ariaPressed = overlays[name];
    this.times.value = environment;
    this.mapButton.ariaPressed = this.map.isOpen;
    this.help.textContent = this.map.isOpen ? MAP_HELP : (hasTouch() ? TOUCH_HELP : HELP)[mode];
  }

  /** @param {{triangles: number, drawCalls: number}} counts */
  setCounts({ triangles, drawCalls }) {
    const some = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
    const text = `${some(triangles, "triangle")} · ${some(drawCalls, "draw call")}`;
    if (this.counts.textContent !== text) this.counts.textContent = text;
  }

  /** @param {string | null} message What is being waited for, or null for nothing. */
  setBusy(message) {
    Object.assign(this.status, { role: "status", textContent: message, hidden: !message });
    this.newSeed.disabled = this.seed.readOnly = Boolean(message);
    this.viewer.element.ariaBusy = Boolean(message);
    clearTimeout(this.#hintTimer);
    const { hint } = this.viewer.backend;
    if (message && hint) this.#hintTimer = setTimeout(() => this.status.append(`\n${hint}`), HINT_AFTER_MS);
  }

  /** @param {string} message */
  setError(message) {
    this.setBusy(null);
    this.#showSeed();
    Object.assign(this.status, { role: "alert", textContent: message, hidden: false });
  }

  dispose() {
    this.map.forget();
    this.host.remove();
  }
}
