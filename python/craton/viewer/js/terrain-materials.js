/** The materials of endless terrain. */
import * as THREE from "three";

import { GRASS_RADIUS } from "./terrain-grass.js";

/** Mottling, which gives the eye something nearer than the next vertex. It fades before it shimmers. */
const MOTTLE = `
  varying vec3 vGround;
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

export function groundMaterial() {
  return makeMaterial("ground", (shader) => {
    shader.vertexShader = `varying vec3 vGround;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nvGround = (modelMatrix * vec4(position, 1.0)).xyz;",
    );
    shader.fragmentShader = `${MOTTLE}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&
      vec2 across = mat2(0.8, 0.6, -0.6, 0.8) * vGround.xz + vec2(0.9, 0.5) * vGround.y;
      diffuseColor.rgb *= 1.0 + vec3(0.16, 0.11, 0.08) * mottle(0.035 * across)
        + vec3(0.12, 0.09, 0.08) * mottle(0.23 * across.yx) + 0.09 * mottle(2.3 * across);`,
    );
  });
}

export function plantMaterial() {
  return makeMaterial("plants", () => {});
}

/** Blades shrink to nothing towards the rim of the grass. @param {THREE.Vector3} focus */
export function grassMaterial(focus) {
  return makeMaterial("grass", (shader) => {
    shader.uniforms.focus = { value: focus };
    shader.vertexShader = `uniform vec3 focus;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&
      float fromFocus = distance(instanceMatrix[3].xz, focus.xz) / ${GRASS_RADIUS.toFixed(2)};
      transformed *= 1.0 - smoothstep(0.45, 1.0, fromFocus);`,
    );
  });
}
