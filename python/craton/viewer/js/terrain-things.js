/** What stands on a chunk, and the models that chunks share. See parcel.py for their bytes. */
import * as THREE from "three";

import { release } from "./content.js";
import { kindOf, parse } from "./gltf.js";
import { shareLayers } from "./layers.js";
import { adoptMaterials } from "./materials.js";

/**
 * @typedef {{ model: string, offset: number, count: number }} BatchHeader
 *
 * @typedef {object} ThingsHeader
 * @property {BatchHeader[]} batches Copies of shared models.
 * @property {number} [file] The buffer that holds the rest, as a GLB.
 * @property {{ model: string, offset: number, shape: number[] }} [ground] Its layers and their map.
 */

const INSTANCE_FLOATS = 10;

/** From this LOD on, a shadow is smaller than a texel of the map that would hold it. */
const FIRST_SHADOWLESS_LOD = 3;

const meshesOf = (root) => root.getObjectsByProperty("isMesh", true);

/** @param {BatchHeader} header */
function readMatrices({ offset, count }, bytes) {
  const values = new Float32Array(bytes, offset, count * INSTANCE_FLOATS);
  const matrices = new Float32Array(16 * count);
  const [move, turn, scale] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3()];
  const matrix = new THREE.Matrix4();
  for (let i = 0, at = 0; i < count; i++, at += INSTANCE_FLOATS) {
    move.fromArray(values, at);
    turn.fromArray(values, at + 3);
    scale.fromArray(values, at + 7);
    matrix.compose(move, turn, scale).toArray(matrices, 16 * i);
  }
  return matrices;
}

export class Library {
  #models = new Map();
  /** Far water would otherwise have a material for each of a thousand chunks. */
  #materials = new Map();

  /** @param {import("./main.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
  }

  /** @param {{ name: string, file: number }[]} models @param {ArrayBuffer[]} buffers */
  async add(models, buffers) {
    for (const { name, file } of models) {
      if (this.#models.has(name)) continue;
      const gltf = await parse(buffers[file]);
      adoptMaterials(gltf.scene, this.viewer);
      this.#models.set(name, gltf);
    }
  }

  get(name) {
    return this.#models.get(name);
  }

  /** Gives the meshes that have no texture the materials of earlier ones like them. */
  shareMaterials({ scene, parser }) {
    if (parser.json.textures) return false;
    for (const mesh of meshesOf(scene)) {
      const { material } = mesh;
      const stored = parser.json.materials?.[parser.associations.get(material)?.materials];
      const { vertexColors, flatShading, defines } = material;
      const key = JSON.stringify([stored, vertexColors, flatShading, defines, kindOf(mesh)]);
      if (!this.#materials.has(key)) this.#materials.set(key, material);
      mesh.material = this.#materials.get(key);
    }
    return true;
  }

  dispose() {
    for (const { scene } of this.#models.values()) release(scene);
    for (const material of this.#materials.values()) material.dispose();
  }
}

export class Things {
  /** In metres from its chunk's origin. */
  group = new THREE.Group();
  gltf = null;
  /** @type {{ model: object, matrices: Float32Array }[]} */
  batches = [];
  /** The ground's own material, if it has one. */
  ground = null;
  hasLamps = false;
  #hasSharedMaterials = false;

  /**
   * @param {Library} library
   * @param {{ things: ThingsHeader, origin: number[], lod: number }} header Of its chunk.
   * @param {ArrayBuffer[]} buffers
   * @param {() => THREE.Material} makeGround
   */
  static async load(library, { things: { batches, file, ground }, origin, lod }, buffers, makeGround) {
    const things = new Things();
    if (file) things.#addFile(library, await parse(buffers[file]));
    for (const batch of batches) {
      things.#addBatch(library.get(batch.model), readMatrices(batch, buffers[0]));
    }
    if (ground) {
      const [rows, columns] = ground.shape;
      const codes = new Uint8Array(buffers[0], ground.offset, rows * columns).slice();
      const [{ material: source }] = meshesOf(library.get(ground.model).scene);
      things.ground = makeGround();
      shareLayers(things.ground, source, new THREE.DataTexture(codes, columns, rows, THREE.RedFormat));
    }
    library.viewer.prepare(things.group).position.set(origin[0], 0, origin[1]);
    things.group.traverse((node) => {
      node.updateMatrix();
      node.matrixAutoUpdate = false;
      node.castShadow &&= lod < FIRST_SHADOWLESS_LOD;
    });
    return things;
  }

  #addFile(library, gltf) {
    this.gltf = gltf;
    adoptMaterials(gltf.scene, library.viewer);
    this.#hasSharedMaterials = library.shareMaterials(gltf);
    this.hasLamps = Boolean(gltf.scene.getObjectByProperty("isLight", true));
    this.group.add(gltf.scene);
  }

  #addBatch(model, matrices) {
    this.batches.push({ model, matrices });
    for (const { geometry, material, customDepthMaterial } of meshesOf(model.scene)) {
      const mesh = new THREE.InstancedMesh(geometry, material, 0);
      mesh.instanceMatrix = new THREE.InstancedBufferAttribute(matrices, 16);
      this.group.add(Object.assign(mesh, { count: matrices.length / 16, customDepthMaterial }));
    }
  }

  dispose() {
    this.group.removeFromParent();
    if (this.gltf) {
      if (this.#hasSharedMaterials) for (const mesh of meshesOf(this.gltf.scene)) mesh.material = [];
      release(this.gltf.scene);
    }
    for (const mesh of this.group.children) mesh.dispose();
    this.ground?.layerMap.dispose();
    this.ground?.dispose();
  }
}
