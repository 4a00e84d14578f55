/** How surfaces are shaded: the model of csrc/render/shade.c, with depth maps for rays. */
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

struct Surface {
  vec3 color, glow;
  float gloss, metallic;
  float openness; // The share of ambient light that an occlusion texture leaves.
  vec3 face, normal; // Without and with a normal texture.
};

// What a rough metal gives back in all directions.
float metalScatter(Surface surface) { return 0.65 * twice(1.0 - surface.gloss); }

// Lambert's term, and a GGX highlight, which a metal tints.
vec3 reflected(Surface surface, vec3 ray, vec3 toLight) {
  vec3 between = toLight - ray;
  float squared = dot(between, between) + 1e-6, spread = fourth(max(1.0 - surface.gloss, 0.2));
  float offPeak = 1.0 + min(twice(dot(between, surface.normal)) / squared, 1.0) * (spread - 1.0);
  float lobe = spread / (twice(offPeak) * max(squared, 0.4));
  vec3 paint = surface.color + mirroredShare(surface.gloss, 1.0) * lobe;
  vec3 metal = surface.color * (metalScatter(surface) + lobe);
  return mix(paint, metal, surface.metallic) * max(dot(surface.normal, toLight), 0.0);
}

bool isWater(Surface surface) { return surface.gloss > 0.6 && ripples > 0.0 && surface.face.y > 0.97; }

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

// The sky that a surface mirrors. Below the horizon a metal shows a guess at the ground.
vec3 mirrorImage(Surface surface, vec3 ray, float footprint) {
  vec3 bounce = reflect(ray, surface.normal);
  float ground = surface.metallic * smoothstep(0.0, 0.1, -bounce.y);
  bounce.y = abs(bounce.y);
  // Far off, a pixel holds waves of every slope, which blur the clouds away.
  vec3 sky = clearSky(bounce);
  vec3 image = 0.85 * mix(sky, withClouds(sky, bounce, surface.gloss > 0.6), 0.6 / (1.0 + 2.0 * footprint));
  return mix(image, 0.2 * (fromAbove + sunLight * max(toSun.y, 0.0)), ground);
}

vec3 shade(Surface surface, vec3 offset) {
  vec3 point = cameraPosition + offset, ray = normalize(offset);
#ifdef IS_UNLIT
  return develop(throughAir(surface.color, point, ray, length(offset)));
#endif
  float footprint = sqrt(length(dFdx(offset)) * length(dFdy(offset)));
  bool isMirror = surface.gloss > 0.6;
  vec3 unrippled = surface.normal;
#ifndef IS_STILL
  surface.normal = rippled(surface.normal, point, footprint, isWater(surface) ? 5.0 : 0.0);
#endif
  float mirrored = mirroredShare(surface.gloss, -dot(ray, surface.normal));
  vec3 light = surface.glow;
  if (lantern.w > 0.0) {
    light += surface.color * surface.openness * lanternLight(point, surface.normal);
  } else {
    vec3 albedo = surface.color * (1.0 - mirrored), image = mirrorImage(surface, ray, footprint);
    float tinted = isMirror ? surface.metallic * (1.0 - metalScatter(surface)) : 0.0;
    light += surface.openness * (albedo * mix(ambient(point, unrippled), image, tinted) +
                                 mirrored * (isMirror ? image : fromAround));
    if (dot(surface.normal, toSun) > 0.0)
      light += sunLight * reflected(surface, ray, toSun) * sunSeen(point, surface.face);
  }
  for (int i = 0; i < lampCount; i++) {
    vec3 toLamp, shone = lampLight(i, point, toLamp);
    if (shone != vec3(0.0)) light += shone * reflected(surface, ray, toLamp);
  }
  return develop(throughAir(light, point, ray, length(offset)));
}
`;

// A third more glow stands in for the ray tracer's bloom.
const SHADE = /* glsl */ `
vec3 facing = normalize(normal * mat3(viewMatrix));
Surface surface = Surface(diffuseColor.rgb, 1.33 * totalEmissiveRadiance, 0.0, 0.0, 1.0, facing, facing);
#ifdef STANDARD
  surface.gloss = 1.0 - roughnessFactor;
  surface.metallic = metalnessFactor;
#endif
#ifdef USE_NORMALMAP
  surface.face = nonPerturbedNormal * mat3(viewMatrix);
#endif
#ifdef HAS_LAYERS
  applyLayers(surface.color, surface.normal, -vViewPosition * mat3(viewMatrix));
  #ifdef HAS_SEA
    surface.color = mix(surface.color, diffuseColor.rgb, wet);
    surface.normal = normalize(mix(surface.normal, facing, wet));
  #endif
#endif
#ifdef USE_AOMAP
  surface.openness = mix(1.0, texture(aoMap, vAoMapUv).r, aoMapIntensity);
#endif
#ifdef OPAQUE
  diffuseColor.a = 1.0;
#elif !defined(IS_STILL)
  // Less of the bed shows through water at a slant.
  float clear = 1.0 - diffuseColor.a, up = normalize(vViewPosition * mat3(viewMatrix)).y;
  if (isWater(surface)) diffuseColor.a = 1.0 - clear * (1.0 - fourth(1.0 - abs(up)) * (1.0 - twice(clear)));
#endif
gl_FragColor = vec4(shade(surface, -vViewPosition * mat3(viewMatrix)), diffuseColor.a);
`;

/** All the lighting of three.js. */
const LIGHTING = /#include <lights_(physical|lambert)_fragment>[^]*#include <opaque_fragment>/;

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

// three.js takes a tangent's handedness as it is, which turns a mirrored node's bumps upside down.
const MIRROR_BUMPS = /* glsl */ `
#if defined(USE_TANGENT) && !defined(FLAT_SHADED)
  if (determinant(mat3(modelMatrix)) < 0.0) vBitangent = -vBitangent;
#endif`;

const patched = new WeakSet();

/**
 * Gives a lit material Craton's light in place of that of three.js, keeping its own changes.
 * @param {THREE.Material} material
 * @param {Record<string, THREE.IUniform>} uniforms
 */
export function patchMaterial(material, uniforms) {
  const isLit = material.isMeshStandardMaterial || material.isMeshLambertMaterial;
  if (!isLit || patched.has(material)) return;
  patched.add(material);
  const own = material.onBeforeCompile;
  const key = `craton ${material.customProgramCacheKey()}`;
  material.shadowSide = THREE.DoubleSide; // Ground has no underside to cast with.
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    own.call(material, shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader.replace("#include <normal_vertex>", `$&${MIRROR_BUMPS}`);
    shader.fragmentShader = shader.fragmentShader
      .replace("#include <fog_fragment>", "")
      .replace("void main()", `${SKY_GLSL}${SHADOWS_GLSL}${LAMPS_GLSL}${SURFACE_GLSL}void main()`)
      .replace(LIGHTING, SHADE);
  };
  material.needsUpdate = true;
}
