/** How surfaces are shaded: the model of csrc/scene/render_trace.c, with depth maps for rays. */
import * as THREE from "three";

import { LAMPS_GLSL } from "./lamps.js";
import { SHADOWS_GLSL } from "./shadows.js";
import { SKY_GLSL } from "./sky.js";

const SURFACE_GLSL = /* glsl */ `
uniform vec3 fromAbove, fromAround, fromBelow;
uniform vec4 fogCenter; // And how much height counts in the distance from it.
uniform vec2 fogRange;
uniform vec4 rim; // The middle of a village's ground in x and z, and 1 over its half sides, or 0.
uniform vec4 lantern; // Position and strength.
uniform float hazeDistance, ripples, clock, rimStart;

float mirroredShare(float gloss, float cosine) {
  float headOn = 0.04 * min(4.0 * gloss, 1.0) + 0.2 * twice(fourth(gloss));
  float away = clamp(1.0 - cosine, 0.0, 1.0);
  return headOn + (gloss * gloss - headOn * gloss) * fourth(away) * away;
}

// Lambert's term, and a GGX highlight.
vec3 reflected(vec3 color, float gloss, vec3 normal, vec3 ray, vec3 toLight) {
  vec3 between = toLight - ray;
  float squared = dot(between, between) + 1e-6, spread = fourth(max(1.0 - gloss, 0.2));
  float offPeak = 1.0 + min(twice(dot(between, normal)) / squared, 1.0) * (spread - 1.0);
  float highlight = mirroredShare(gloss, 1.0) * spread / (twice(offPeak) * max(squared, 0.4));
  return (color + highlight) * max(dot(normal, toLight), 0.0);
}

// Waves too small for a pixel are left out, or they would glitter.
vec3 rippled(vec3 normal, vec3 point, float footprint, float sizes) {
  vec2 at = mat2(0.8, -0.6, 0.6, 0.8) * point.xz;
  float size = 0.5;
  for (float i = 0.0; i < sizes; i++, size *= 3.0) {
    float seen = 1.0 - smoothstep(0.3 * size, size, footprint);
    vec2 wave = at / vec2(size, 3.0 * size), drift = vec2(0.6 * clock / sqrt(size), 17.0 * i);
    vec2 tilt = vec2(valueNoise(wave + drift), valueNoise(wave - drift + 41.5));
    normal.xz += tilt * ripples * seen / (1.0 + 0.35 * i);
  }
  return normalize(normal);
}

vec3 ambient(vec3 point, vec3 normal) {
  vec3 sky = mix(fromAround, normal.y > 0.0 ? fromAbove : fromBelow, abs(normal.y));
  vec3 bounced = vec3(0.1, 0.11, 0.06) * sunLight * max(toSun.y, 0.0) * (1.0 - normal.y);
  vec3 lowSun = 0.04 * sunGlow * max(0.5 + 0.5 * dot(normal, toSun), 0.0);
  return (sky + bounced + lowSun) * mix(0.36, 1.0, skySeen(point, normal));
}

// Under a ceiling it takes the place of daylight, which would leak through every corner. It fades
// more slowly than a real lamp, so that a whole room can be read.
vec3 lanternLight(vec3 point, vec3 normal) {
  vec3 toLantern = lantern.xyz - point;
  float facing = 0.2 + 0.8 * max(dot(normal, normalize(toLantern)), 0.0);
  vec3 gloom = vec3(0.05, 0.065, 0.11) * (1.0 + dot(normal, vec3(0.3, 0.2, 0.1)));
  float fading = 1.0 + dot(toLantern, toLantern) / 14.0;
  return gloom + vec3(1.0, 0.66, 0.34) * lantern.w * facing / fading;
}

vec3 throughAir(vec3 light, vec3 point, vec3 ray, float away) {
  vec3 sky = clearSky(ray);
  if (hazeDistance > 0.0) {
    float haze = 1.0 - exp(-away / hazeDistance);
    light = mix(light, mix(0.9 * zenith, sky, 0.2 + 0.8 * haze), haze);
  }
  vec3 apart = (point - fogCenter.xyz) * vec3(1.0, fogCenter.w, 1.0);
  float fog = smoothstep(fogRange.x, fogRange.y, length(apart));
  // Mist closes round the ground's edge, but draws back from the eye.
  vec2 outward = abs(point.xz - rim.xy) * rim.zw;
  float edge = smoothstep(rimStart, 0.99, pow(dot(outward * outward, outward) + 1e-9, 1.0 / 3.0));
  fog = max(fog, edge * edge * smoothstep(8.0, 30.0, away));
  return mix(light, withClouds(sky, ray, fog > 0.0), fog);
}

vec3 shade(vec3 color, vec3 glow, float gloss, vec3 offset, vec3 face) {
  vec3 point = cameraPosition + offset, ray = normalize(offset);
  float footprint = sqrt(length(dFdx(offset)) * length(dFdy(offset)));
  bool isMirror = gloss > 0.6;
  bool isWater = isMirror && ripples > 0.0 && face.y > 0.97;
  vec3 normal = rippled(face, point, footprint, isWater ? 5.0 : 0.0);
  float mirrored = mirroredShare(gloss, -dot(ray, normal));
  vec3 light = glow, bounce = reflect(ray, normal);
  if (lantern.w > 0.0) {
    light += color * lanternLight(point, normal);
  } else {
    light += color * (1.0 - mirrored) * ambient(point, face);
    bounce.y = abs(bounce.y);
    // Far off, a pixel holds waves of every slope, which blur the clouds away.
    vec3 sky = clearSky(bounce);
    vec3 image = 0.85 * mix(sky, withClouds(sky, bounce, isMirror), 0.6 / (1.0 + 2.0 * footprint));
    light += mirrored * (isMirror ? image : fromAround);
    if (dot(normal, toSun) > 0.0)
      light += sunLight * reflected(color, gloss, normal, ray, toSun) * sunSeen(point, face);
  }
  for (int i = 0; i < lampCount; i++) {
    vec3 toLamp, shone = lampLight(i, point, toLamp);
    if (shone != vec3(0.0)) light += shone * reflected(color, gloss, normal, ray, toLamp);
  }
  return develop(throughAir(light, point, ray, length(offset)));
}
`;

// A third more glow stands in for the ray tracer's bloom.
const SHADE = /* glsl */ `
#ifdef STANDARD
  float gloss = 1.0 - roughnessFactor;
#else
  float gloss = 0.0;
#endif
outgoingLight = shade(diffuseColor.rgb, 1.33 * totalEmissiveRadiance, gloss,
                      -vViewPosition * mat3(viewMatrix), normal * mat3(viewMatrix));
#include <opaque_fragment>
`;

const REPLACED = /#include <(lights_fragment_(begin|maps|end)|lights_physical_fragment|fog_fragment)>/g;

/** The uniforms that only surfaces have. */
export function surfaceUniforms() {
  return {
    fogCenter: { value: new THREE.Vector4() },
    fogRange: { value: new THREE.Vector2() },
    rim: { value: new THREE.Vector4() },
    rimStart: { value: 0 },
    lantern: { value: new THREE.Vector4() },
    hazeDistance: { value: 0 },
    ripples: { value: 0 },
    clock: { value: 0 },
  };
}

const dressed = new WeakSet();

/**
 * Gives a lit material Craton's light in place of that of three.js, keeping its own changes.
 * @param {THREE.Material} material
 * @param {Record<string, THREE.IUniform>} uniforms
 */
export function dress(material, uniforms) {
  const isLit = material.isMeshStandardMaterial || material.isMeshLambertMaterial;
  if (!isLit || dressed.has(material)) return;
  dressed.add(material);
  const own = material.onBeforeCompile;
  const key = `craton ${material.customProgramCacheKey()}`;
  material.shadowSide = THREE.DoubleSide; // Ground has no underside to cast with.
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    own.call(material, shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.fragmentShader = shader.fragmentShader
      .replace(REPLACED, "")
      .replace("void main()", `${SKY_GLSL}${SHADOWS_GLSL}${LAMPS_GLSL}${SURFACE_GLSL}void main()`)
      .replace("#include <opaque_fragment>", SHADE);
  };
  material.needsUpdate = true;
}
