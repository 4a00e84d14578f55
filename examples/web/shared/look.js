// The light, the sky and the water. Colours are linear RGB, as Craton's vertex colours are.

export const FIELD_OF_VIEW = 50; // Degrees, from top to bottom.
export const NEAR = 5;
export const FAR = 12000;

const TO_SUN = [-0.8, 0.48, 0.36];
export const LIGHTS = [
  { from: TO_SUN, color: [1.35, 1.12, 0.8] },
  { from: [0.48, 0.8, -0.36], color: [0.2, 0.27, 0.4] }, // The sky, which gives shape to the shade.
];
export const AMBIENT = [0.07, 0.1, 0.16];
export const HAZE = [0.36, 0.52, 0.72];

const ZENITH = [0.05, 0.18, 0.52];
const GLOW = [1, 0.93, 0.8];
const DEEP_WATER = [0.015, 0.09, 0.18];
const FAR_WATER = [0.1, 0.25, 0.42];

const mix = (from, to, t) => from.map((value, i) => value + (to[i] - value) * t);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Seen from inside. Its lowest degrees are plain haze, into which the farthest peaks fade. */
export function skyDome(radius) {
  return rings(64, (t, angle) => {
    const [across, y] = [Math.sin(Math.PI * t), -Math.cos(Math.PI * t)];
    const direction = [across * Math.cos(angle), y, across * Math.sin(angle)];
    const height = Math.max(y - 0.03, 0);
    const glow = Math.max(dot(direction, TO_SUN), 0) ** 24 * Math.min(4 * height, 1);
    const color = mix(mix(ZENITH, HAZE, Math.exp(-4 * height)), GLOW, glow);
    return { position: direction.map((value) => radius * value), color };
  });
}

/** Paler far off, where real water mirrors more of the sky. */
export function waterDisc(radius) {
  return rings(16, (t, angle) => ({
    position: [radius * t * Math.cos(angle), 0, radius * t * Math.sin(angle)],
    color: mix(DEEP_WATER, FAR_WATER, Math.min(2.5 * t, 1)),
  }));
}

/** Joins rings of vertices round the y axis, with t going from 0 on the first to 1 on the last. */
function rings(count, vertexAt) {
  const sides = 96;
  const vertices = [];
  const indices = [];
  for (let ring = 0; ring <= count; ring++) {
    for (let side = 0; side < sides; side++) {
      vertices.push(vertexAt(ring / count, (2 * Math.PI * side) / sides));
      const [here, next] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
      if (ring < count) indices.push(here, next, here + sides, next, next + sides, here + sides);
    }
  }
  return {
    positions: new Float32Array(vertices.flatMap(({ position }) => position)),
    normals: new Float32Array(vertices.flatMap(() => [0, 1, 0])),
    colors: new Float32Array(vertices.flatMap(({ color }) => [...color, 1])),
    indices: new Uint32Array(indices),
  };
}
