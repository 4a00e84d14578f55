/** Joins the sky, the shadows, the lamps and the air, and fits them to each picture. */
import * as THREE from "three";

import { Lamps } from "./lamps.js";
import { Shadows } from "./shadows.js";
import { Sky } from "./sky.js";
import { patchMaterial, surfaceUniforms } from "./surface.js";

/** A fog that is still its preset's is pushed back until a large subject is only this deep in it. */
const DEEPEST_IN_FOG = 0.36;
const NO_FOG = [1e17, 1e18];
const NO_RIM = { plot: [0, 0, 0, 0], start: 0.5 };

/** Endless terrain's fog starts at this share of its end. */
const CLEAR_SHARE = 0.4;

/** Metres round the focus within which endless ground casts shadows, unless it is seen from afar. */
const SHADOW_REACH = 1200;

/** More sky light stands in for what a level's pale walls throw into its corridors. */
const LEVEL_BOUNCE = 2;

/** Metres round a walker with fine shadows. */
const WALKER_REACH = 45;
const LANTERN = { height: 2, strength: 1.6 };

export class Lighting {
  /** @param {import("./main.js").Viewer} viewer @param {boolean} isPlain There is no GPU. */
  constructor(viewer, isPlain) {
    this.viewer = viewer;
    this.sky = new Sky();
    this.shadows = new Shadows(viewer.scene, isPlain);
    this.lamps = new Lamps();
    const parts = [this.sky, this.shadows, this.lamps];
    this.uniforms = Object.assign(surfaceUniforms(), ...parts.map((part) => part.uniforms));
    this.backdrop = new THREE.Group().add(this.sky.mesh, this.lamps.halos);
    viewer.scene.add(this.backdrop);
  }

  /** @param {THREE.Object3D} object */
  prepare(object) {
    object.traverse((node) => {
      if (!node.isMesh) return;
      const materials = [node.material].flat();
      node.castShadow = materials.some((material) => !material.transparent);
      node.receiveShadow = true;
      for (const material of materials) patchMaterial(material, this.uniforms);
    });
  }

  /** @param {import("./sky.js").Environment} environment */
  set(environment) {
    this.environment = environment;
    const bounce = this.viewer.extent.kind === "level" ? LEVEL_BOUNCE : 1;
    this.sky.set({ ...environment, sky_intensity: bounce * environment.sky_intensity });
    const rim = (environment.fog_end > 0 && this.viewer.extent.rim) || NO_RIM;
    this.uniforms.rim.value.fromArray(rim.plot);
    this.uniforms.rimStart.value = rim.start;
    this.uniforms.hazeDistance.value = environment.haze ?? 0;
    this.uniforms.ripples.value = environment.ripples ?? 0;
    const daylight = environment.sun_intensity * Math.sin(environment.sun_elevation);
    const darkness = THREE.MathUtils.clamp(1 - 1.7 * daylight, 0, 0.7);
    this.lamps.halos.material.uniforms.darkness.value = darkness;
  }

  /** Moves the ripples on. */
  advance(seconds) {
    this.uniforms.clock.value += seconds;
  }

  /** @param {THREE.Vector3} focus */
  fit(focus) {
    const { camera, renderer, terrain, extent, ceilings, mode } = this.viewer;
    const isWalking = mode === "walk";
    const reach = isWalking ? WALKER_REACH : 1.1 * camera.position.distanceTo(focus);
    const shaded = SHADOW_REACH * 2 ** Math.max(Math.ceil(Math.log2((4 * reach) / SHADOW_REACH)), 0);
    const whole = terrain ? new THREE.Sphere(focus, Math.min(terrain.fogEnd, shaded)) : extent.ball;
    this.shadows.fit(this.uniforms.toSun.value, whole, focus, reach);
    this.lamps.choose(focus);
    this.lamps.halos.material.uniforms.pixelsHigh.value = renderer.domElement.height;
    const strength = isWalking && ceilings.cover(focus) ? LANTERN.strength : 0;
    this.uniforms.lantern.value.set(focus.x, focus.y + LANTERN.height, focus.z, strength);

    // Terrain's fog lies round the focus, so that it hides the edge from any height.
    const { fogCenter, fogRange } = this.uniforms;
    fogCenter.value.set(...(terrain ? focus : camera.position), terrain ? 0 : 1);
    if (terrain) fogRange.value.fromArray(this.#fogOfTerrain(terrain));
    else fogRange.value.fromArray(this.#fog(camera.position.distanceTo(whole.center), whole));
  }

  /** A world's own fog may be thicker than that which hides the edge. */
  #fogOfTerrain({ fogEnd, settings }) {
    const { fog_start: start, fog_end: end, is_preset_fog: isPreset } = this.environment;
    const isOwn = settings.is_world && !isPreset && end > 0 && end < fogEnd;
    return isOwn ? [Math.min(start, 0.999 * end), end] : [CLEAR_SHARE * fogEnd, fogEnd];
  }

  #fog(distance, whole) {
    const { fog_start: start, fog_end: end, is_preset_fog: isPreset } = this.environment;
    if (end === 0) return NO_FOG;
    const stretch = isPreset ? Math.max(1, (distance + whole.radius) / (DEEPEST_IN_FOG * end)) : 1;
    return [Math.min(start, 0.999 * end) * stretch, end * stretch];
  }

  dispose() {
    for (const part of [this.sky, this.shadows, this.lamps]) part.dispose();
  }
}
