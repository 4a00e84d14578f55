/** Endless ground: it asks Python for the chunks round a focus, and keeps them drawn. */
import * as THREE from "three";

import { Chunks } from "./terrain-chunks.js";
import { groundMaterial } from "./terrain-materials.js";
import { Library, Things } from "./terrain-things.js";

/**
 * @typedef {object} Settings
 * @property {number} chunk_size
 * @property {[number, number]} origin The ground's own x and z where a served position is 0.
 * @property {number} fog_end
 * @property {number} budget The most chunks to build for one frame.
 * @property {boolean} is_world An endless world has its own water and fog, and a map.
 * @property {[number, number]} [map_sizes] The least and the most metres across that.
 */

const EDGE_OF_PAGE = "A saved page ends here. Use show() or craton view to go on for ever.";
const RETRY_MS = 2000;
const EASING_MS = 500;

/** Metres from the page's origin past which a shader's floats would be a millimetre apart. */
const FARTHEST_FOCUS = 16_384;

export class EndlessTerrain {
  #client = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #sequence = 0;
  /** The request under way. There is one at most, and a frame starts the next. */
  #request = null;
  /** The chunk that held the focus when nothing was left to load. */
  #settledAt = null;
  #failedAt = -Infinity;
  #appliedAt = 0;
  #isDisposed = false;
  #notice = null;
  #noticeTimer = 0;

  /** @param {object} viewer @param {Settings} settings */
  constructor(viewer, settings) {
    Object.assign(this, { viewer, settings });
    const { spawn, sea_level: seaLevel } = viewer.description;
    const size = settings.chunk_size;
    this.focus = new THREE.Vector3(...spawn.slice(0, 3));
    this.makeGround = () => groundMaterial(settings.is_world, seaLevel);
    this.library = new Library(viewer);
    this.chunks = new Chunks(viewer, size, this.makeGround());
    this.group = new THREE.Group().add(this.chunks.group, this.chunks.standing);
    viewer.content.add(this.group);

    /** Metres from the focus within which there is no edge. */
    this.fogEnd = settings.fog_end;
    /** In a saved page, the nine chunks that have all their detail. */
    this.bounds = null;
    if (viewer.backend.live === false) {
      const corner = this.focus.clone().divideScalar(size).floor().multiplyScalar(size);
      this.bounds = new THREE.Box3(corner.clone(), corner.clone().addScalar(size));
      this.bounds.expandByScalar(0.9 * size);
      [this.bounds.min.y, this.bounds.max.y] = [-Infinity, Infinity];
      this.fogEnd -= Math.SQRT2 * size;
    }
  }

  /** Call it once a frame. In a saved page it moves `focus` back within the ground that it holds. */
  update(focus) {
    if (this.bounds && !this.bounds.containsPoint(focus)) {
      const ground = this.heightAt(focus.x, focus.z);
      focus.clamp(this.bounds.min, this.bounds.max);
      focus.y += this.heightAt(focus.x, focus.z) - ground || 0;
      this.#showNotice(EDGE_OF_PAGE);
    }
    this.focus.copy(focus);
    // Chunks meet only while all ease at one pace, so the next answer waits for that to end.
    if (this.chunks.morphs.length > 0) {
      this.chunks.ease(THREE.MathUtils.smoothstep(performance.now() - this.#appliedAt, 0, EASING_MS));
      this.viewer.invalidate();
    } else if (!this.#request && !this.isSettled && performance.now() > this.#failedAt + RETRY_MS) {
      this.#load().catch((error) => this.#showNotice(error.message));
    }
  }

  /** The move by whole chunks that brings a far focus back to the page's origin, or null. */
  shiftFor({ x, z }) {
    if (this.bounds || Math.max(Math.abs(x), Math.abs(z)) < FARTHEST_FOCUS) return null;
    const size = this.settings.chunk_size;
    return new THREE.Vector3(x, 0, z).divideScalar(-size).round().multiplyScalar(size);
  }

  /** @param {THREE.Vector3} by */
  shift(by) {
    this.focus.add(by);
    this.group.position.copy(this.chunks.shift.add(by));
  }

  /** The focus as Python counts it. */
  get servedFocus() {
    return this.focus.clone().sub(this.chunks.shift);
  }

  get isSettled() {
    return this.#isDisposed || this.#settledAt === this.#place();
  }

  /** Resolves when all the ground round the focus is loaded. */
  async settled() {
    while (this.#request || !this.isSettled) await (this.#request ?? this.#load());
    this.chunks.ease(1);
  }

  /** The y of the drawn triangles, or NaN where none is loaded. */
  heightAt(x, z) {
    return this.chunks.heightAt(x, z);
  }

  dispose() {
    this.#isDisposed = true;
    this.group.removeFromParent();
    for (const part of [this.chunks, this.library, this.chunks.material]) part.dispose();
    clearTimeout(this.#noticeTimer);
    this.#notice?.remove();
  }

  #place() {
    return this.bounds ? "start" : String(this.chunks.keyAt(this.focus.x, this.focus.z));
  }

  #load() {
    this.#request = this.#fetchChanges()
      .catch((error) => {
        if (this.#isDisposed) return;
        this.#failedAt = performance.now();
        throw error;
      })
      .finally(() => (this.#request = null));
    return this.#request;
  }

  async #fetchChanges() {
    const { viewer, library } = this;
    const place = this.#place();
    const { x, z } = this.servedFocus;
    const { budget } = this.settings;
    // If this answer is not applied, its number comes again, which tells Python to start afresh.
    const params = { client: this.#client, sequence: this.#sequence, x, z, budget };
    const request = this.bounds ? ["start", {}] : ["chunks", params];
    const answer = await viewer.requestPart(...request);
    if (!answer || this.#isDisposed) return;
    const { json, buffers } = answer;
    await library.add(json.models, buffers);
    const things = await Promise.all(
      json.chunks.map((header) => header.things && Things.load(library, header, buffers, this.makeGround)),
    );
    if (this.#isDisposed) {
      for (const part of [...things, library]) part?.dispose();
      return;
    }
    this.chunks.apply(json, buffers[0], things);
    this.#appliedAt = performance.now();
    this.#sequence++;
    this.#settledAt = json.pending ? null : place;
    const { lamps } = viewer.lighting;
    if (lamps.lamps.length > 0 || things.some((some) => some?.hasLamps)) lamps.adopt(this.chunks.standing);
    viewer.invalidate();
  }

  #showNotice(text) {
    if (!this.#notice) {
      this.#notice = Object.assign(document.createElement("div"), { role: "status" });
      this.#notice.style.cssText = `position: absolute; left: 50%; top: 22%; transform: translateX(-50%);
        padding: 8px 14px; border-radius: 8px; background: #14181ecc; color: white;
        font: 14px system-ui, sans-serif; text-align: center; pointer-events: none`;
    }
    this.#notice.textContent = text;
    this.viewer.element.append(this.#notice);
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => this.#notice.remove(), 4000);
  }
}
