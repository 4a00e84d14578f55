// Endless terrain in Babylon.js, which must be told Craton's handedness and winding.
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { Scene } from "@babylonjs/core/scene.js";

import * as look from "../shared/look.js";
import { World, loadTerrain } from "../shared/world.js";

const engine = new Engine(document.querySelector("canvas"), true, { adaptToDeviceRatio: true });

export const scene = new Scene(engine);
scene.useRightHandedSystem = true; // Left-handed, as it is by default, it would mirror the world.

const camera = new TargetCamera("camera", Vector3.Zero(), scene);
camera.fov = (look.FIELD_OF_VIEW * Math.PI) / 180;
camera.minZ = look.NEAR;
camera.maxZ = look.FAR;

// A light of intensity π shows a white surface that faces it in the light's own colour.
for (const { from, color } of look.LIGHTS) {
  const light = new DirectionalLight("light", new Vector3(...from).negate(), scene);
  light.diffuse = new Color3(...color);
  light.intensity = Math.PI;
}
scene.ambientColor = new Color3(...look.AMBIENT);

// PBRMaterial takes vertex colours as linear. StandardMaterial would show them too dark.
const matte = { metallic: 0, roughness: 1, metallicF0Factor: 0, ambientColor: Color3.White() };
const materials = {
  ground: Object.assign(new PBRMaterial("ground", scene), matte),
  sky: Object.assign(new PBRMaterial("sky", scene), { unlit: true, fogEnabled: false }),
};

export const world = new World(await loadTerrain(), {
  add({ positions, normals, colors, indices }, material) {
    const mesh = new Mesh(material, scene);
    Object.assign(new VertexData(), { positions, normals, colors, indices }).applyToMesh(mesh);
    mesh.sideOrientation = Material.CounterClockWiseSideOrientation;
    mesh.material = materials[material];
    return mesh;
  },
  move(mesh, position) {
    mesh.position.set(...position);
  },
  remove(mesh) {
    mesh.dispose();
  },
  aimCamera(eye, target) {
    camera.position.set(...eye);
    camera.setTarget(new Vector3(...target));
  },
  setFog(density) {
    scene.fogMode = Scene.FOGMODE_EXP2;
    scene.fogColor = new Color3(...look.HAZE).toGammaSpace();
    scene.fogDensity = density / Math.sqrt(2.2); // PBRMaterial raises fog to the power 2.2.
  },
});

addEventListener("resize", () => engine.resize());

engine.runRenderLoop(() => {
  world.update();
  scene.render();
});
