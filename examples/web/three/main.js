// Endless terrain in three.js. Its axes, winding and linear vertex colours are Craton's own.
import * as THREE from "three";

import * as look from "../shared/look.js";
import { World, loadTerrain } from "../shared/world.js";

// With a half-float buffer and any tone mapping, fog is mixed in linear light, not in sRGB.
const canvas = document.querySelector("canvas");
const renderer = new THREE.WebGLRenderer({
  canvas,
  antialias: true,
  outputBufferType: THREE.HalfFloatType,
});
renderer.toneMapping = THREE.LinearToneMapping;

export const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(look.FIELD_OF_VIEW, 1, look.NEAR, look.FAR);

// A light of intensity π shows a white surface that faces it in the light's own colour.
for (const { from, color } of look.LIGHTS) {
  const light = new THREE.DirectionalLight(new THREE.Color(...color), Math.PI);
  light.position.set(...from);
  scene.add(light);
}
scene.add(new THREE.AmbientLight(new THREE.Color(...look.AMBIENT), Math.PI));

const materials = {
  ground: new THREE.MeshLambertMaterial({ vertexColors: true }),
  sky: new THREE.MeshBasicMaterial({ vertexColors: true, fog: false }),
};

export const world = new World(await loadTerrain(), {
  add({ positions, normals, colors, indices }, material) {
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
    geometry.setAttribute("normal", new THREE.BufferAttribute(normals, 3));
    geometry.setAttribute("color", new THREE.BufferAttribute(colors, 4));
    geometry.setIndex(new THREE.BufferAttribute(indices, 1));
    const mesh = new THREE.Mesh(geometry, materials[material]);
    scene.add(mesh);
    return mesh;
  },
  move(mesh, position) {
    mesh.position.set(...position);
  },
  remove(mesh) {
    scene.remove(mesh);
    mesh.geometry.dispose();
  },
  aimCamera(eye, target) {
    camera.position.set(...eye);
    camera.lookAt(...target);
  },
  setFog(density) {
    scene.fog = new THREE.FogExp2(new THREE.Color(...look.HAZE), density);
  },
});

function fitWindow() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
fitWindow();
addEventListener("resize", fitWindow);

renderer.setAnimationLoop(() => {
  world.update();
  renderer.render(scene, camera);
});
