/**
 * Three depth maps: the sun's shadows near the focus, its shadows over the whole subject, and a
 * view from straight above that says how much sky a point sees. Each is drawn again only when
 * what it holds has changed, so orbiting costs one pass.
 */
import * as THREE from "three";

const UP = new THREE.Vector3(0, 1, 0);
const NOWHERE = new THREE.Vector3(1e7, 1e7, 1e7);

export const SHADOWS_GLSL = /* glsl */ `
uniform mat4 toDepthMap[3];
uniform float depthTexel[3]; // Metres.
uniform float occlusionReach;
uniform int skyProbes;

#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS >= 3
vec3 inMap(int map, vec3 point) { return (toDepthMap[map] * vec4(point, 1.0)).xyz; }

float wellInside(vec3 at) {
  return 1.0 - smoothstep(0.42, 0.495, max(abs(at.x - 0.5), abs(at.y - 0.5)));
}

float softened(sampler2DShadow map, vec3 at) {
  vec3 one = vec3(0.9, 0.35, 0.0) / float(textureSize(map, 0).x), other = vec3(-one.y, one.x, 0.0);
  at.z = min(at.z, 1.0);
  return 0.25 * (textureLod(map, at + one, 0.0) + textureLod(map, at - one, 0.0) +
                 textureLod(map, at + other, 0.0) + textureLod(map, at - other, 0.0));
}

float sunSeen(vec3 point, vec3 normal) {
  vec3 lift = 1.7 * normal + toSun;
  vec3 near = inMap(0, point + lift * depthTexel[0]), far = inMap(1, point + lift * depthTexel[1]);
  float share = wellInside(near), seen = 1.0;
  if (share < 1.0) seen = mix(1.0, softened(directionalShadowMap[1], far), wellInside(far));
  if (share > 0.0) seen = mix(seen, softened(directionalShadowMap[0], near), share);
  return seen;
}

// Probes on a spiral over the surface: one with anything above it counts as hidden sky.
float skySeen(vec3 point, vec3 normal) {
  float share = wellInside(inMap(2, point)), seen = 0.0, turn = 6.2832 * pixelRank();
  if (skyProbes == 0) return 0.8 + 0.15 * normal.y; // What such a surface sees as a rule.
  if (share == 0.0) return 1.0;
  vec2 spoke = vec2(cos(turn), sin(turn));
  for (int i = 0; i < skyProbes; i++) {
    float reach = occlusionReach * (float(i) + 1.0) / float(skyProbes);
    vec3 way = vec3(spoke.x, 0.0, spoke.y);
    way += normal * (0.35 + max(-dot(way, normal), 0.0)) + vec3(0.0, 0.3, 0.0);
    vec3 probe = inMap(2, point + way * reach + normal * depthTexel[2]);
    seen += textureLod(directionalShadowMap[2], vec3(probe.xy, min(probe.z, 1.0)), 0.0);
    spoke = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * spoke;
  }
  return mix(1.0, seen / float(skyProbes), share);
}
#else
float sunSeen(vec3 point, vec3 normal) { return 1.0; }
float skySeen(vec3 point, vec3 normal) { return 1.0; }
#endif
`;

class DepthMap {
  /** @param {number} size In texels. */
  constructor(size) {
    // Surfaces work out their own light; this one is here for three.js to draw its map.
    this.light = new THREE.DirectionalLight(0xffffff, 1);
    this.light.castShadow = true;
    this.light.shadow.mapSize.setScalar(size);
    this.light.shadow.autoUpdate = false;
    this.light.shadow.needsUpdate = true;
    this.texel = 1;
  }

  /** Looks at empty space, which costs nothing to draw. */
  rest() {
    this.cover(NOWHERE, 1, UP, 1);
  }

  /** Covers a ball, moving by whole texels so that edges do not crawl. */
  cover(center, radius, toward, depth) {
    const { position, target, shadow } = this.light;
    this.texel = (2 * radius) / shadow.mapSize.x;
    const stride = radius / 32;
    shadow.camera.up.set(0, 0, -1);
    if (Math.abs(toward.y) < 0.99) shadow.camera.up.copy(UP);
    const turn = new THREE.Matrix4().lookAt(toward, new THREE.Vector3(), shadow.camera.up);
    const middle = center.clone().applyMatrix4(turn.clone().transpose());
    middle.divideScalar(stride).round().multiplyScalar(stride).applyMatrix4(turn);
    const from = middle.clone().addScaledVector(toward, depth);
    if (from.equals(position) && radius === shadow.camera.right) return;
    position.copy(from);
    target.position.copy(middle);
    target.updateMatrixWorld();
    const sides = { left: -radius, right: radius, top: radius, bottom: -radius };
    Object.assign(shadow.camera, sides, { near: 0, far: 2 * depth }).updateProjectionMatrix();
    shadow.needsUpdate = true;
  }
}

export class Shadows {
  /** @param {THREE.Scene} scene @param {boolean} isPlain Coarser, and with no hidden sky. */
  constructor(scene, isPlain) {
    this.isPlain = isPlain;
    this.maps = (isPlain ? [1024, 1024, 1] : [3072, 2048, 1024]).map((size) => new DepthMap(size));
    scene.add(...this.maps.map((map) => map.light));
    this.uniforms = {
      toDepthMap: { value: this.maps.map((map) => map.light.shadow.matrix) },
      depthTexel: { value: [1, 1, 1] },
      occlusionReach: { value: 1 },
      skyProbes: { value: isPlain ? 0 : 12 },
    };
  }

  /** Something has moved near the focus or, with `everywhere`, anywhere. */
  invalidate(everywhere = false) {
    const [near, far, above] = this.maps;
    for (const map of everywhere ? [near, far, above] : [near, above]) {
      map.light.shadow.needsUpdate = true;
    }
  }

  /**
   * @param {THREE.Vector3} toSun
   * @param {THREE.Sphere} whole All that casts shadows.
   * @param {THREE.Vector3} focus
   * @param {number} reach Metres round the focus that are seen closely.
   */
  fit(toSun, whole, focus, reach) {
    const [near, far, above] = this.maps;
    const widest = 1.15 * whole.radius;
    // In steps, so that zooming seldom changes the texels.
    const radius = Math.min(widest, 2 ** (Math.ceil(2 * Math.log2(reach)) / 2));
    const center = radius < widest ? focus : whole.center;
    near.cover(center, radius, toSun, 2 * widest);
    if (radius < widest) far.cover(whole.center, widest, toSun, 2 * widest);
    else far.rest();
    if (this.isPlain) above.rest();
    else above.cover(center, radius, UP, 2 * widest);
    this.uniforms.depthTexel.value = this.maps.map((map) => map.texel);
    this.uniforms.occlusionReach.value = Math.max(Math.min(3, widest / 3), 8 * above.texel);
  }

  dispose() {
    for (const map of this.maps) map.light.dispose();
  }
}
