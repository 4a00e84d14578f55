/**
 * Reads colliders, drawn triangles and marks from a GLB. It goes by the file and not by the
 * objects made from it, which are renamed, split by material and rearranged for drawing.
 */
import * as THREE from "three";

import { shapeOfCollider } from "./collision-shapes.js";

const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};
const TRIANGLES = 4;
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 };
const [NO_MOVE, NO_TURN, NO_SCALE] = [
  [0, 0, 0],
  [0, 0, 0, 1],
  [1, 1, 1],
];

/**
 * @typedef {import("./collision-shapes.js").Shape} Shape
 * @typedef {import("./collision-bodies.js").Body} Body
 * @typedef {{ node: object, path: string, matrix: THREE.Matrix4 }} Placed
 */

/** Metres over the ground within which a road or a field is a covering of it. */
export const THICKEST_COVERING = 0.3;

const isField = ({ node }) => node.extras.kind === "plant" && node.name === "fields";
const isBareRoad = ({ node }) => node.extras.kind === "road" && !node.extras.colliders;
export const isCovering = (placed) => isBareRoad(placed) || isField(placed);
export const isWater = ({ node }) => node.extras.kind === "water";
export const isInstanced = ({ node }) => Boolean(node.extensions?.EXT_mesh_gpu_instancing);

export class SceneFile {
  #arrays = new Map();
  #shapes = new Map();

  /** @param {import("three/addons/loaders/GLTFLoader.js").GLTF} gltf */
  constructor({ parser }) {
    this.json = parser.json;
    this.binary = parser.extensions.KHR_binary_glTF?.body;
    /** @type {Placed[]} */
    this.nodes = [];
    const visit = (index, parent) => {
      const node = this.json.nodes[index];
      const own = node.matrix
        ? new THREE.Matrix4().fromArray(node.matrix)
        : compose(node.translation, node.rotation, node.scale, 0);
      const path = `${parent.path}/${node.name ?? ""}`;
      const placed = { node, path, matrix: own.premultiply(parent.matrix) };
      this.nodes.push(placed);
      for (const child of node.children ?? []) visit(child, placed);
    };
    const root = { path: "", matrix: new THREE.Matrix4() };
    for (const index of this.json.scenes[this.json.scene ?? 0].nodes ?? []) visit(index, root);
  }

  /**
   * The place of the first node whose path ends so. It faces its +z.
   * @param {string} ending
   * @returns {{ position: THREE.Vector3, yaw: number } | null}
   */
  mark(ending) {
    const matrix = this.nodes.find(({ path }) => path.endsWith(`/${ending}`))?.matrix;
    if (!matrix) return null;
    const yaw = Math.atan2(matrix.elements[8], matrix.elements[10]);
    return { position: new THREE.Vector3().setFromMatrixPosition(matrix), yaw };
  }

  /**
   * @param {Placed} placed
   * @returns {Body[]}
   */
  colliders(placed) {
    const shapes = (placed.node.extras?.colliders ?? []).map((collider) => this.#shape(collider));
    return this.#repeat(placed, shapes);
  }

  /**
   * @param {Placed} placed
   * @returns {Body[]}
   */
  drawn(placed) {
    const shapes = (this.json.meshes?.[placed.node.mesh]?.primitives ?? [])
      .filter(({ mode = TRIANGLES }) => mode === TRIANGLES)
      .map(({ attributes, indices }) =>
        this.#shape({ shape: "mesh", positions: attributes.POSITION, indices }),
      );
    return this.#repeat(placed, shapes);
  }

  /** @returns {Shape} */
  #shape(collider) {
    const { shape, positions, indices, offset = NO_MOVE } = collider;
    const key = JSON.stringify(shape === "mesh" ? [positions, indices, offset] : collider);
    if (!this.#shapes.has(key)) {
      const made = shapeOfCollider(collider, (accessor) => this.#read(accessor));
      this.#shapes.set(key, made);
    }
    return this.#shapes.get(key);
  }

  #repeat({ node, matrix }, all) {
    const shapes = all.filter(({ geometry }) => geometry.index.count > 0);
    const parts = node.extensions?.EXT_mesh_gpu_instancing?.attributes;
    if (!parts || shapes.length === 0) return shapes.map((shape) => ({ shape, matrix }));
    const [moves, turns, scales] = [parts.TRANSLATION, parts.ROTATION, parts.SCALE].map(
      (accessor) => this.#read(accessor),
    );
    const bodies = [];
    const { count } = this.json.accessors[Object.values(parts)[0]];
    for (let i = 0; i < count; i++) {
      const place = compose(moves, turns, scales, i).premultiply(matrix);
      for (const shape of shapes) bodies.push({ shape, matrix: place });
    }
    return bodies;
  }

  #read(index) {
    if (index === undefined) return undefined;
    if (!this.#arrays.has(index)) this.#arrays.set(index, this.#unpack(this.json.accessors[index]));
    return this.#arrays.get(index);
  }

  #unpack({ bufferView, byteOffset = 0, componentType, count, type, normalized }) {
    const view = this.json.bufferViews?.[bufferView];
    if (!view || this.json.buffers[view.buffer].uri) return [];
    const [Type, width] = [ARRAYS[componentType], WIDTHS[type]];
    const stride = view.byteStride ? view.byteStride / Type.BYTES_PER_ELEMENT : width;
    const start = (view.byteOffset ?? 0) + byteOffset;
    const stored = new Type(this.binary, start, (count - 1) * stride + width);
    if (stride === width && !normalized) return stored;
    const packed = new Float32Array(count * width);
    for (let at = 0; at < packed.length; at++) {
      const value = stored[Math.floor(at / width) * stride + (at % width)];
      packed[at] = normalized ? THREE.MathUtils.denormalize(value, stored) : value;
    }
    return packed;
  }
}

const [move, turn, scale] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3()];

function compose(moves, turns, scales, i) {
  move.fromArray(moves ?? NO_MOVE, 3 * i);
  turn.fromArray(turns ?? NO_TURN, 4 * i);
  scale.fromArray(scales ?? NO_SCALE, 3 * i);
  return new THREE.Matrix4().compose(move, turn, scale);
}
