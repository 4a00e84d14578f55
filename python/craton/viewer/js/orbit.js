/** The orbiting camera: framing a subject, and the slow turn. */
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const FIELD_OF_VIEW = 45;
const SECONDS_A_TURN = 120;

/** Radians above the horizon, and the share of the distance at which all would just fit. */
const FRAMING = {
  object: { pitch: 0.35, closeness: 1.15 },
  land: { pitch: 0.48, closeness: 0.68 },
  village: { pitch: 0.42, closeness: 0.44 },
  island: { pitch: 0.32, closeness: 1.05 },
  level: { pitch: 1.2, closeness: 0.8 },
};

export class Orbit {
  /**
   * @param {THREE.PerspectiveCamera} camera
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onMove
   */
  constructor(camera, canvas, onMove) {
    this.camera = camera;
    camera.fov = FIELD_OF_VIEW;
    this.controls = new OrbitControls(camera, canvas);
    this.controls.autoRotateSpeed = 60 / SECONDS_A_TURN;
    this.controls.addEventListener("change", onMove);
    this.controls.addEventListener("start", () => {
      this.isTurning = false;
    });
    this.isTurning = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  get target() {
    return this.controls.target;
  }

  get distance() {
    return this.camera.position.distanceTo(this.target);
  }

  /**
   * Shows the whole subject, with the sun to one side so that its relief shows.
   * @param {import("./content.js").Extent} extent
   * @param {number} sunAzimuth
   */
  frame({ center, radius, height, kind }, sunAzimuth) {
    const { pitch, closeness } = FRAMING[kind];
    const rise = Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const wide = radius / Math.sin(Math.atan(rise * this.camera.aspect));
    const upright = radius * Math.sin(pitch) + (height / 2) * Math.cos(pitch);
    const tall = upright / rise + radius * Math.cos(pitch) * 0.6;
    const yaw = kind === "level" ? 0 : Math.PI - sunAzimuth + 1.05;
    this.lookAt(center, closeness * Math.max(wide, tall), pitch, yaw);
  }

  /** Sets how far the camera may go, for a subject of this extent. */
  confine({ ball, kind }) {
    Object.assign(this.controls, {
      minDistance: Math.min(2, ball.radius / 10),
      maxDistance: 12 * ball.radius,
      maxPolarAngle: kind === "object" ? Math.PI : Math.PI / 2 - 0.03,
      screenSpacePanning: kind === "object",
    });
  }

  /** A yaw of 0 looks north, along -z. */
  lookAt(target, distance, pitch, yaw) {
    this.target.copy(target);
    this.camera.position.setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw).add(target);
    this.controls.update();
  }

  /** Looks at another point from the same side. */
  moveTo(target) {
    this.camera.position.add(target).sub(this.target);
    this.target.copy(target);
    this.controls.update();
  }

  /** @param {(x: number, z: number) => number} heightAt Not finite where no ground is known. */
  keepAbove(heightAt) {
    const { position } = this.camera;
    const least = heightAt(position.x, position.z) + 0.08 * this.distance;
    if (!(position.y < least)) return;
    position.y = least;
    this.camera.lookAt(this.target);
  }

  update(seconds) {
    if (!this.isTurning) return;
    this.controls.autoRotate = true;
    this.controls.update(seconds);
    this.controls.autoRotate = false;
  }

  dispose() {
    this.controls.dispose();
  }
}
