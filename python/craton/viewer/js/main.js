/** The viewer: it loads what a backend describes, and draws it when something changes. */
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// import { EndlessTerrain } from "./terrain.js";
// import { Walker } from "./walker.js";

export class Viewer {
  constructor(element, backend) {
    Object.assign(this, { element, backend, mode: "orbit", ready: false, autoRotate: false });
    Object.assign(this, { walker: null, terrain: null, gltf: null, content: null });
    this.renderer = new THREE.WebGLRenderer({ antialias: true });
    this.renderer.setSize(element.clientWidth || 640, element.clientHeight || 400);
    element.tabIndex = 0;
    element.append(this.renderer.domElement);
    this.scene = new THREE.Scene();
    this.scene.background = new THREE.Color(0xd2e0ee);
    const sun = new THREE.DirectionalLight(0xffffff, 3);
    sun.position.set(1, 2, 1);
    this.scene.add(sun, new THREE.HemisphereLight(0xaaccff, 0x445533, 1.5));
    const { width, height } = this.renderer.domElement;
    this.camera = new THREE.PerspectiveCamera(50, width / height, 0.2, 20000);
    this.controls = new OrbitControls(this.camera, this.renderer.domElement);
    this.controls.addEventListener("change", () => this.invalidate());
    let last = performance.now();
    this.renderer.setAnimationLoop((now) => {
      if (this.ready && !this.paused) this.step(Math.min(Math.max(now - last, 0) / 1000, 0.1));
      last = now;
      if (this.stale && !this.paused) this.draw();
    });
  }

  async reload() {
    this.ready = false;
    this.setMode("orbit");
    this.walker?.dispose();
    this.terrain?.dispose();
    this.content?.removeFromParent();
    this.description = (await this.backend.request("describe", {})).json;
    this.gltf = this.terrain = null;
    if (this.description.kind === "terrain") {
      this.content = new THREE.Group();
      this.scene.add(this.content);
      // this.terrain = new EndlessTerrain(this, this.description.terrain);
      this.camera.position.set(100, 150, 200);
    } else {
      const { buffers } = await this.backend.request("scene", {});
      this.gltf = await new GLTFLoader().parseAsync(buffers[0], "");
      this.content = this.gltf.scene;
      this.scene.add(this.prepare(this.content));
      const ball = new THREE.Box3().setFromObject(this.content).getBoundingSphere(new THREE.Sphere());
      this.controls.target.copy(ball.center);
      this.camera.position.set(0.8, 0.9, 1.2).multiplyScalar(ball.radius).add(ball.center);
    }
    this.controls.update();
    // this.walker = new Walker(this);
    this.ready = true;
    this.invalidate();
  }

  prepare(object) {
    return object;
  }

  invalidate() {
    this.stale = true;
  }

  setMode(mode) {
    if (mode === this.mode) return;
    this.mode = mode;
    this.controls.enabled = mode === "orbit";
    if (mode === "walk") this.walker.enter();
    else this.walker.leave();
    this.invalidate();
  }

  step(seconds) {
    if (this.mode === "walk") this.walker.update(seconds);
    this.terrain?.update(this.mode === "walk" ? this.walker.position : this.controls.target);
  }

  draw() {
    this.stale = false;
    this.renderer.render(this.scene, this.camera);
  }

  dispose() {
    this.walker?.dispose();
    this.terrain?.dispose();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.domElement.remove();
  }
}

export async function mount(element, backend) {
  const viewer = new Viewer(element, backend);
  element.viewer = viewer;
  backend.onChange(() => viewer.reload());
  await viewer.reload();
  return viewer;
}
