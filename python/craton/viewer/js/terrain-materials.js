/** The materials of endless terrain. */
import * as THREE from "three";

/** Mottling, which gives the eye something nearer than the next vertex. It fades before it shimmers. */
const MOTTLE = `
  float cornerOf(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x2c1b3c6du, 0x297a2d39u);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ (mixed >> 15)) * 0x2c1b3c6du) >> 16) / 32768.0 - 1.0;
  }
  float mottle(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    float value = mix(mix(cornerOf(cell), cornerOf(cell + vec2(1, 0)), t.x),
                      mix(cornerOf(cell + vec2(0, 1)), cornerOf(cell + 1.0), t.x), t.y);
    return value * smoothstep(1.0, 0.3, length(fwidth(at)));
  }`;

/** @param {string} name @param {(shader: object) => void} change */
function makeMaterial(name, change) {
  const material = new THREE.MeshStandardMaterial({ name, vertexColors: true, roughness: 1 });
  material.onBeforeCompile = change;
  material.customProgramCacheKey = () => name;
  return material;
}

// A bed that lies exactly at the sea's level, as after `max(0)`, stands for open water.
const SEA_VERTEX = `
  vGround = (modelMatrix * vec4(position, 1.0)).xyz;
  vDepth = position.y == seaLevel ? 12.0 : max(seaLevel - position.y, -1e4);
  transformed.y = max(position.y, seaLevel);`;

const GROUND_FRAGMENT = `
  vec2 across = mat2(0.8, 0.6, -0.6, 0.8) * vGround.xz + vec2(0.9, 0.5) * vGround.y;
  float patches = mottle(0.23 * across.yx), grain = mottle(2.3 * across);
  diffuseColor.rgb *= 1.0 + vec3(0.16, 0.11, 0.08) * mottle(0.035 * across)
    + vec3(0.12, 0.09, 0.08) * patches + 0.09 * grain;
  float wet = smoothstep(-0.5, 0.5, vDepth / max(fwidth(vDepth), 0.02)), depth = max(vDepth, 0.0);
  vec3 water = mix(vec3(0.008, 0.06, 0.15), vec3(0.03, 0.27, 0.3), exp(-depth / 9.0));
  water = mix(water, vec3(0.33, 0.43, 0.33), exp(-depth / 1.2));
  water = mix(water, vec3(0.8), 0.7 * smoothstep(0.14, 0.0, depth + 0.05 * (patches + grain)));
  diffuseColor.rgb = mix(diffuseColor.rgb, water, wet);`;

const LEVEL_WATER = `
  roughnessFactor = mix(roughnessFactor, 0.12, wet);
  normal = normalize(mix(normal, viewMatrix[1].xyz, wet));`;

/**
 * The sea is the ground itself, lifted to its level and coloured by its depth. So it needs no
 * mesh, and has no shore on which two surfaces flicker.
 * @param {boolean} isWorld A world has water of its own.
 * @param {number | null} seaLevel
 */
export function groundMaterial(isWorld, seaLevel) {
  if (isWorld) return makeMaterial("world", () => {});
  return makeMaterial("ground", (shader) => {
    const shared = "varying vec3 vGround;\nvarying float vDepth;\n";
    shader.uniforms.seaLevel = { value: seaLevel ?? -1e30 };
    shader.vertexShader = `uniform float seaLevel;\n${shared}${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&${SEA_VERTEX}`,
    );
    shader.fragmentShader = `#define HAS_SEA\n${shared}${MOTTLE}\n${shader.fragmentShader}`
      .replace("#include <color_fragment>", `$&${GROUND_FRAGMENT}`)
      .replace("#include <normal_fragment_maps>", `$&${LEVEL_WATER}`);
  });
}
