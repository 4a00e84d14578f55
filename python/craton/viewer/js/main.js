/** The viewer: it loads what a backend describes, and draws it when something changes. */
import * as THREE from "three";

import { Canvas } from "./canvas.js";
import { Ground } from "./collision.js";
import { Ceilings, count, measure, release } from "./content.js";
import { parse } from "./gltf.js";
import { Lighting } from "./lighting.js";
import { adoptMaterials } from "./materials.js";
import { Orbit } from "./orbit.js";
import { Overlays } from "./overlays.js";
import { Panel } from "./panel.js";
import { EndlessTerrain } from "./terrain.js";
import { Walker } from "./walker.js";

/**
 * @typedef {object} Backend
 * @property {(name: string, params: object) => Promise<{json: any, buffers: ArrayBuffer[]}>} request
 * @property {string} [hint] What to say when an answer is long in coming.
 *
 * @typedef {{name: string, position: number[], yaw: number}} Place
 */

/** Depth is finest when the near plane is far, so it keeps this share of the orbit's distance. */
const NEAR_SHARE = 0.03;

/** The far plane, in radii of the subject. It costs little precision, and oceans are wide. */
const FAR_RADII = 100;

/** How the orbit looks at a place: metres away, and radians above the horizon. */
const PLACE_VIEW = { distance: 110, pitch: 0.42 };

/** The first view of an endless world, which has the horizon in it. */
const SPAWN_VIEW = { distance: 240, pitch: 0.24 };

const LOST = "The browser took back this view's graphics memory. Show it again to go on.";

/** Whether a camera that suited one extent suits the other. */
function isAlike(old, fresh) {
  const ratio = fresh.ball.radius / old.ball.radius;
  return ratio > 0.6 && ratio < 1.6 && old.center.distanceTo(fresh.center) < old.ball.radius / 2;
}

/** @returns {import("./content.js").Extent} */
function terrainExtent({ spawn, terrain }) {
  const center = new THREE.Vector3().fromArray(spawn);
  const radius = 0.34 * terrain.fog_end;
  const ball = new THREE.Sphere(center, radius);
  return { center, radius, height: 0, ball, kind: "island", isEndless: true };
}

export class Viewer {
  ready = false;
  /** Stops the frame loop, for a caller that would rather `step` and `draw` by itself. */
  paused = false;
  /** @type {"orbit" | "walk"} */
  mode = "orbit";
  /** The name of the time of day. */
  environment = "";
  counts = { triangles: 0, drawCalls: 0 };
  description = null;
  gltf = null;
  content = null;
  extent = null;
  walker = null;
  terrain = null;
  #canvas = null;
  /** What the orbit stays above, if anything. */
  #ground = null;
  #isStale = false;
  /** Loads are numbered, so that one which is overtaken gives way. */
  #loads = 0;

  /**
   * @param {HTMLElement} element
   * @param {Backend} backend
   */
  constructor(element, backend) {
    Object.assign(this, { element, backend });
    element.tabIndex = 0;
    element.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes the keys.
    Object.assign(element.style, { position: "relative", overflow: "hidden", outline: "none" });
    if (!element.style.height && !element.clientHeight) element.style.height = "480px";
    this.panel = new Panel(this);
    try {
      this.#canvas = new Canvas(element);
    } catch (error) {
      this.panel.setError(error.message);
      return;
    }
    const { renderer, camera, isPlain } = this.#canvas;
    Object.assign(this, { renderer, camera, scene: new THREE.Scene() });
    this.lighting = new Lighting(this, isPlain);
    this.overlays = new Overlays(this);
    const redraw = () => {
      this.#isStale = true;
    };
    this.orbit = new Orbit(camera, renderer.domElement, redraw);
    this.controls = this.orbit.controls;
    if (isPlain) this.autoRotate = false;
    this.#canvas.run((seconds) => this.#frame(seconds), redraw);
    renderer.domElement.addEventListener("webglcontextlost", () => this.panel.setError(LOST));
    renderer.domElement.addEventListener("webglcontextrestored", () => this.reload());
  }

  get autoRotate() {
    return this.orbit.isTurning;
  }

  set autoRotate(isOn) {
    this.orbit.isTurning = isOn;
  }

  /** Asks for the subject again. If that fails, the old one stays and the panel says why. */
  reload() {
    return this.#load("describe", {}, "Loading…");
  }

  /** @param {string} seed */
  reseed(seed) {
    return this.#load("reseed", { seed }, "Generating…");
  }

  /**
   * Asks for a part of what `description` describes. If another view of the subject has made it
   * again since, this one loads that instead of mixing the two, and the answer is null.
   */
  async requestPart(name, params, description = this.description) {
    const { revision } = description;
    const load = this.#loads;
    const answer = await this.backend.request(name, revision ? { ...params, revision } : params);
    if (!answer.json?.is_outdated) return answer;
    const isLoadingAnother = !this.ready && description === this.description;
    if (load === this.#loads && !isLoadingAnother) await this.reload();
    return null;
  }

  async #load(request, params, message) {
    if (!this.#canvas) return;
    const load = ++this.#loads;
    this.ready = false;
    this.panel.setBusy(message);
    try {
      const { json: description } = await this.backend.request(request, params);
      if (load !== this.#loads) return;
      const answer = description.kind === "scene" && (await this.requestPart("scene", {}, description));
      const gltf = answer ? await parse(answer.buffers[0]) : null;
      if (load !== this.#loads) return;
      this.#show(description, gltf);
      this.panel.setBusy(null);
    } catch (error) {
      if (load !== this.#loads) return;
      this.panel.setError(error.message ?? String(error));
    }
    this.ready = this.walker !== null;
  }

  #show(description, gltf) {
    const { mode, extent: old } = this;
    if (this.terrain) this.#shift(this.terrain.chunks.shift.clone().negate());
    const isSameSeed = this.description?.seed === description.seed;
    const pose = isSameSeed ? this.walker?.pose : null;
    // A time of day that the user chose outlasts a new seed.
    const chosen = this.description?.environment === description.environment && this.environment;
    this.#clear();
    Object.assign(this, { description, gltf, content: gltf?.scene ?? new THREE.Group() });
    adoptMaterials(this.content, this);
    this.scene.add(this.prepare(this.content));
    this.extent = gltf ? measure(this.content, description.sea_level) : terrainExtent(description);
    this.counts = count([this.content]);
    this.ceilings = new Ceilings(this.content);
    this.ceilings.lift(true);
    this.lighting.lamps.adopt(this.content);
    this.lighting.shadows.invalidate(true);
    if (!gltf) this.terrain = new EndlessTerrain(this, description.terrain);
    const isLand = ["land", "island"].includes(this.extent.kind);
    this.#ground = this.terrain ?? (isLand ? new Ground(gltf) : null);
    this.walker = new Walker(this, pose);
    this.panel.describe(description);
    this.setEnvironment(chosen || description.environment);
    this.orbit.setLimits(this.extent);
    const roams = isSameSeed && old?.isEndless && this.extent.isEndless;
    if (!roams && description.terrain?.is_world) {
      const { distance, pitch } = SPAWN_VIEW;
      this.orbit.lookAt(this.extent.center, distance, pitch, description.spawn[3] + Math.PI);
      this.orbit.markPlace();
    } else if (!old || !(roams || isAlike(old, this.extent))) {
      this.orbit.frame(this.extent, this.lighting.environment.sun_azimuth);
    } else if (this.terrain && !roams) {
      this.orbit.moveTo(this.extent.center);
      this.orbit.markPlace();
    } else if (!isSameSeed) this.orbit.unmarkPlace();
    if (mode === "walk") this.#enter(mode);
    this.element.dispatchEvent(new Event("craton-shown"));
  }

  #clear() {
    this.walker?.dispose();
    this.terrain?.dispose();
    this.overlays.forget();
    if (this.content) release(this.content);
    Object.assign(this, { walker: null, terrain: null, content: null, gltf: null, mode: "orbit" });
    this.#ground = null;
    this.controls.enabled = true;
  }

  /**
   * Gives an object the viewer's light and shadows.
   * @param {THREE.Object3D} object
   */
  prepare(object) {
    this.lighting.prepare(object);
    return object;
  }

  /** Something in the scene has changed, so the next frame is drawn. */
  invalidate() {
    this.#isStale = true;
    this.lighting.shadows.invalidate();
  }

  /** Sends the keys to the viewer. */
  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** Each mode takes up the place where the other was. @param {"orbit" | "walk"} mode */
  setMode(mode) {
    if (mode === this.mode || !this.walker) return;
    if (mode === "walk" && this.orbit.hasLeftPlace) {
      const { x, z } = this.#ground ? this.orbit.groundInView(this.#ground) : this.orbit.target;
      this.walker.dropNear(x, z, this.orbit.yaw + Math.PI);
    }
    this.#enter(mode);
    if (mode === "orbit") this.#lookAtWalker();
  }

  #lookAtWalker() {
    const { orbit, walker, extent } = this;
    const point = walker.position.clone();
    // Over a world's dungeon, it is the ground that can be seen.
    const ground = this.#ground?.heightAt(point.x, point.z);
    if (ground > point.y) point.y = ground;
    if (extent.kind === "object") orbit.moveTo(point);
    else this.#visit(point, walker.follow.yaw);
    orbit.markPlace();
  }

  /** Looks at a place from behind one who stands there. */
  #visit(point, yaw) {
    const distance = Math.min(PLACE_VIEW.distance, 0.7 * this.extent.radius);
    const pitch = this.extent.kind === "level" ? 2 * PLACE_VIEW.pitch : PLACE_VIEW.pitch;
    this.orbit.lookAt(point, distance, pitch, yaw + Math.PI);
  }

  #enter(mode) {
    const isWalking = mode === "walk";
    this.mode = mode;
    this.controls.enabled = !isWalking;
    this.ceilings.lift(!isWalking);
    if (isWalking) this.walker.enter();
    else this.walker.leave();
    this.lighting.shadows.invalidate(true);
    this.#changed();
  }

  /** @param {string} name One of the five times of day. */
  setEnvironment(name) {
    this.lighting.set(this.description.environments[name]);
    this.environment = name;
    this.#changed();
  }

  /** @param {"wireframe" | "colliders"} name @param {boolean} isOn */
  setOverlay(name, isOn) {
    this.overlays[name] = isOn;
    this.#changed();
  }

  /** A place under the ground can be seen only on foot. @param {Place} place */
  goTo({ position, yaw }) {
    const point = new THREE.Vector3(...position);
    if (this.terrain) point.add(this.terrain.chunks.shift);
    if (this.ceilings.cover(point) && !this.ceilings.lid) this.setMode("walk");
    this.walker.teleport(...point, yaw);
    if (this.mode === "orbit") this.#visit(point, yaw);
    this.orbit.markPlace();
    this.invalidate();
  }

  #changed() {
    this.#isStale = true;
    this.panel.refresh();
  }

  get #focus() {
    return this.mode === "walk" ? this.walker.position : this.orbit.target;
  }

  #frame(seconds) {
    if (this.paused || !this.walker) return;
    if (this.ready) this.step(seconds);
    if (!this.#isStale || this.panel.map.isOpen) return;
    this.lighting.advance(seconds);
    this.draw();
  }

  /** Advances the walker, the terrain and the slow turn, without drawing. */
  step(seconds) {
    if (this.mode === "walk") this.walker.update(seconds);
    else this.orbit.update(seconds);
    const by = this.terrain?.shiftFor(this.#focus);
    if (by) this.#shift(by);
    this.terrain?.update(this.#focus);
  }

  /** Moves all that has a place, so that the focus stays where a GPU's floats are fine. */
  #shift(by) {
    for (const part of [this.terrain, this.orbit, this.walker]) part.shift(by);
    this.lighting.lamps.adopt(this.content);
    this.overlays.forget();
    this.#isStale = true;
  }

  draw() {
    const { camera, orbit, lighting } = this;
    this.#isStale = false;
    if (this.terrain) this.#followTerrain();
    if (this.mode === "orbit") {
      if (this.#ground) orbit.keepAbove((x, z) => this.#ground.heightAt(x, z));
      camera.near = NEAR_SHARE * orbit.distance;
    }
    camera.far = FAR_RADII * Math.max(this.extent.ball.radius, this.mode === "walk" ? 10 : 0);
    camera.updateProjectionMatrix();
    lighting.fit(this.#focus);
    this.renderer.render(this.scene, camera);
    this.overlays.draw(this.#focus);
    this.panel.setCounts(this.counts);
  }

  #followTerrain() {
    const counts = count([this.content]);
    if (counts.triangles !== this.counts.triangles) {
      this.lighting.shadows.invalidate(true);
      this.overlays.forget();
    }
    this.counts = counts;
  }

  dispose() {
    this.#loads++;
    this.ready = false;
    this.panel.dispose();
    if (!this.#canvas) return;
    this.#clear();
    for (const part of [this.overlays, this.lighting, this.orbit, this.#canvas]) part.dispose();
    this.#canvas = null;
  }
}
