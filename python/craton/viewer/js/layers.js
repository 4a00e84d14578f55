/** A material's detail layers, drawn by the method of csrc/render/layers.c. */
import * as THREE from "three";

const MOST_LAYERS = 8;
const [LEAST_SIDE, MOST_SIDE] = [64, 1024];

const LAYERS_GLSL = /* glsl */ `
uniform highp sampler2DArray layerPictures;
uniform sampler2D layerMap;
uniform int layerCount;
uniform vec4 layers[${MOST_LAYERS}]; // Size, relief, tint and variation.
uniform vec3 layerColors[${MOST_LAYERS}];
varying vec2 vLayerUv;

struct Place { vec3 point, dx, dy, planes; float footprint; };
struct Probe { vec3 color; float height; vec3 slope; };

vec2 warpCorner(ivec2 cell) {
  uint bits = uint(cell.x) * 374761393u + uint(cell.y) * 668265263u;
  bits = (bits ^ (bits >> 13)) * 1274126177u;
  return vec2(bits >> 24, (bits >> 16) & 255u) / 127.5 - 1.0;
}

vec2 warp(vec2 at) {
  ivec2 cell = ivec2(floor(at));
  vec2 t = smoothstep(0.0, 1.0, fract(at));
  return mix(mix(warpCorner(cell), warpCorner(cell + ivec2(1, 0)), t.x),
             mix(warpCorner(cell + ivec2(0, 1)), warpCorner(cell + 1), t.x), t.y);
}

// Colour over the mean, and height less the mean.
vec4 layerTexel(vec3 at, vec2 dx, vec2 dy, vec4 mean) {
  vec4 texel = textureGrad(layerPictures, at, dx, dy);
  vec3 ratio = (texel.rgb + 1e-3) / mean.rgb;
  return vec4(ratio, mean.a > 0.99 ? 0.5 * (dot(ratio, vec3(0.25, 0.625, 0.125)) - 1.0) : texel.a - mean.a);
}

Probe probeScale(int layer, bool isLarge, float strength, Place at, vec4 mean) {
  vec4 look = layers[layer];
  float size = look.x * (isLarge ? 7.3 : 1.0), width = at.footprint / size;
  float reach = max(width, 1.0 / float(textureSize(layerPictures, 0).x));
  vec3 shares = at.planes * (1.0 - smoothstep(0.03, 0.16, width));
  Probe sum = Probe(vec3(1.0), 0.0, vec3(0.0));
  while (strength * dot(shares, vec3(1.0)) > 0.0) {
    int plane = shares.y > 0.0 ? 1 : shares.x > 0.0 ? 0 : 2;
    float share = shares[plane];
    shares[plane] = 0.0;
    vec3 right = plane == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0), down = plane == 1 ? vec3(0, 0, 1) : vec3(0, -1, 0);
    vec2 turn = !isLarge ? vec2(1, 0) : plane == 1 ? vec2(0.8, 0.6) : vec2(0.995, -0.1);
    mat2x3 axes = mat2x3(turn.x * right + turn.y * down, turn.x * down - turn.y * right);
    vec2 uv = at.point * axes / size, dx = at.dx * axes / size, dy = at.dy * axes / size;
    vec3 place = vec3(fract(uv + 0.22 * look.w * warp(0.4 * uv)), layer);
    vec4 texel = layerTexel(place, dx, dy, mean);
    vec2 rise = vec2(layerTexel(place + vec3(reach, 0, 0), dx, dy, mean).a,
                     layerTexel(place + vec3(0, reach, 0), dx, dy, mean).a) - texel.a;
    sum.color += share * strength * (texel.rgb - 1.0);
    sum.height += share * texel.a;
    sum.slope += share * strength * look.y / (look.x * reach) * (axes * rise);
  }
  return sum;
}

Probe probeLayer(int layer, Place at, vec3 surface, vec3 blend, float crispness) {
  vec4 look = layers[layer];
  vec4 mean = textureLod(layerPictures, vec3(0.5, 0.5, layer), 16.0) + vec4(vec3(1e-3), 0.0);
  float strength = look.w * mix(0.35, 1.0, smoothstep(0.0, 0.03, at.footprint / look.x));
  Probe small = probeScale(layer, false, 1.0, at, mean), large = probeScale(layer, true, strength, at, mean);
  vec3 own = mix(vec3(1.0), (layerColors[layer] + 1e-3) / (blend + 1e-3), 0.8 * crispness);
  return Probe(mix(mean.rgb, surface * own, look.z) * small.color * large.color,
               small.height + large.height, small.slope + large.slope);
}

// The two heaviest layers and the second's share, and the blend of all their colours.
float chooseLayers(out ivec2 chosen, out vec3 blend) {
  vec4 low = vec4(0.0), high = vec4(0.0);
  ivec2 last = textureSize(layerMap, 0) - 1;
  vec2 cell = clamp(vLayerUv, 0.0, 1.0) * vec2(last);
  for (int i = 0; i < 4; i++) {
    ivec2 side = ivec2(i & 1, i >> 1);
    int code = int(255.0 * texelFetch(layerMap, min(ivec2(cell) + side, last), 0).r + 0.5);
    vec2 nearness = mix(1.0 - fract(cell), fract(cell), vec2(side));
    vec2 shares = nearness.x * nearness.y * vec2(6 - (code >> 6), code >> 6) / 6.0;
    ivec2 pair = min(ivec2(code, code >> 3) & 7, layerCount - 1);
    for (int k = 0; k < 2; k++) {
      low += shares[k] * vec4(equal(ivec4(pair[k]), ivec4(0, 1, 2, 3)));
      high += shares[k] * vec4(equal(ivec4(pair[k]), ivec4(4, 5, 6, 7)));
    }
  }
  vec3 top = vec3(0.0);
  chosen = ivec2(0);
  blend = vec3(0.0);
  for (int i = 0; i < ${MOST_LAYERS}; i++) {
    float weight = (i < 4 ? low : high)[i & 3];
    blend += weight * layerColors[i];
    chosen = weight > top.x ? ivec2(i, chosen.x) : weight > top.y ? ivec2(chosen.x, i) : chosen;
    top = max(top, vec3(weight, min(top.xy, weight)));
  }
  return (top.y - top.z) / (top.x + top.y - 2.0 * top.z + 1e-6);
}

void applyLayers(inout vec3 color, inout vec3 normal, vec3 offset) {
  vec3 planes = normal * normal * normal * normal, dx = dFdx(offset), dy = dFdy(offset), blend;
  planes = max(planes - 0.12 * dot(planes, vec3(1.0)), 0.0);
  Place at = Place(cameraPosition + offset, dx, dy, planes / dot(planes, vec3(1.0)), sqrt(length(cross(dx, dy))));
  ivec2 chosen;
  float share = chooseLayers(chosen, blend), crispness = 1.0 - smoothstep(0.3, 3.0, at.footprint);
  Probe shown, other;
  for (int i = share > 0.0 ? 1 : 0; i >= 0; i--) {
    shown = probeLayer(chosen[i], at, color, blend, crispness);
    if (i == 1) other = shown;
  }
  if (share > 0.0) {
    vec2 levels = max(0.7 + vec2(shown.height, other.height), 0.05);
    levels *= levels * levels * vec2(1.0 - share, share);
    share = mix(share, smoothstep(0.35, 0.65, levels.y / (levels.x + levels.y)), crispness);
    shown.color = mix(shown.color, other.color, share);
    shown.slope = mix(shown.slope, other.slope, share);
  }
  color = clamp(shown.color, 0.0, 1.0);
  normal = normalize(normal - shown.slope + normal * dot(shown.slope, normal));
}
`;

/**
 * Gives each material with layers its `layerSources` and `layerMap`, which only Craton's keys name.
 * @param {import("three/addons/loaders/GLTFLoader.js").GLTF} gltf
 */
export async function loadLayers({ scene, parser }) {
  const load = (index) => (index === undefined ? null : parser.getDependency("texture", index));
  const materials = new Set(scene.getObjectsByProperty("isMesh", true).map((mesh) => mesh.material));
  for (const material of materials) {
    const { layers, layer_map: map } = material.userData.craton ?? {};
    if (!layers) continue;
    material.layerSources = await Promise.all(layers.map((layer) => load(layer.texture)));
    material.layerMap = await load(map);
  }
}

/** The pictures as one array, at the size of the largest. */
function stack(renderer, pictures, anisotropy) {
  const longest = Math.max(...pictures.flatMap(({ width, height }) => [width, height]));
  const side = THREE.MathUtils.clamp(THREE.MathUtils.ceilPowerOfTwo(longest), LEAST_SIDE, MOST_SIDE);
  const target = new THREE.WebGLArrayRenderTarget(side, side, pictures.length, { depthBuffer: false });
  Object.assign(target.texture, {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    anisotropy,
  });
  const source = { value: null };
  const material = new THREE.ShaderMaterial({
    uniforms: { source },
    vertexShader: "varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }",
    fragmentShader: "uniform sampler2D source; varying vec2 at; void main() { gl_FragColor = texture(source, at); }",
    blending: THREE.NoBlending,
  });
  const sheet = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  sheet.frustumCulled = false;
  for (const [index, picture] of pictures.entries()) {
    source.value = Object.assign(picture.clone(), { colorSpace: THREE.SRGBColorSpace });
    renderer.setRenderTarget(target, index);
    renderer.render(sheet, new THREE.OrthographicCamera());
    source.value.dispose();
  }
  renderer.setRenderTarget(null);
  for (const part of [material, sheet.geometry]) part.dispose();
  target.texture.addEventListener("dispose", () => target.dispose());
  return target.texture;
}

/**
 * Gives a material the `applyLayers` that its shading calls, if it has layers.
 * @param {THREE.Material} material
 * @param {THREE.WebGLRenderer} renderer
 * @param {number} anisotropy
 */
export function adoptLayers(material, renderer, anisotropy) {
  const layers = material.userData.craton?.layers;
  if (!layers) return;
  // On the material, where `release` finds it.
  material.layerPictures = stack(renderer, material.layerSources, anisotropy);
  const padded = Array.from({ length: MOST_LAYERS }, (_, index) => layers[index] ?? layers[0]);
  const uniforms = {
    layerPictures: { value: material.layerPictures },
    layerMap: { value: material.layerMap },
    layerCount: { value: layers.length },
    layers: { value: padded.flatMap(({ size, relief, tint, variation }) => [size, relief, tint, variation]) },
    layerColors: { value: padded.map(({ color }) => new THREE.Color(color)) },
  };
  material.layerUniforms = uniforms;
  drawLayers(material, uniforms);
}

/**
 * Gives a material the layers that `source` has adopted, laid by a map of its own.
 * @param {THREE.Material} material
 * @param {THREE.Material} source
 * @param {THREE.DataTexture} map
 */
export function shareLayers(material, source, map) {
  material.layerMap = Object.assign(map, { needsUpdate: true });
  drawLayers(material, { ...source.layerUniforms, layerMap: { value: map } });
}

function drawLayers(material, uniforms) {
  const [own, key] = [material.onBeforeCompile, `layers ${material.customProgramCacheKey()}`];
  material.customProgramCacheKey = () => key;
  material.defines = { ...material.defines, HAS_LAYERS: true };
  material.onBeforeCompile = (shader) => {
    own(shader);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = `varying vec2 vLayerUv;\n${shader.vertexShader}`.replace(
      "#include <uv_vertex>",
      "$&\nvLayerUv = uv;",
    );
    shader.fragmentShader = shader.fragmentShader.replace("void main()", `${LAYERS_GLSL}void main()`);
  };
}
