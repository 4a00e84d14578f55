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

/** A zoom to within this share of the distance picks a place, as a move does. */
const CLOSE_LOOK = 0.5;
/** The line of sight is searched for the ground in steps of this share of the distance. */
const SIGHT_STEP = 1 / 64;

export class Orbit {
  /** The target and distance of `frame`. */
  #whole = { target: new THREE.Vector3(), distance: 0 };
  /** Those, or the walker's place at any distance. */
  #place = this.#whole;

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

  /** As `lookAt` takes it. */
  get yaw() {
    const { x, z } = this.camera.position.clone().sub(this.target);
    return Math.atan2(x, z);
  }

  /** Whether the user has picked a place since `markPlace` or `frame`. Turning picks none. */
  get hasLeftPlace() {
    const { target, distance } = this.#place;
    const hasMoved = target.distanceTo(this.target) > 0.01 * this.distance;
    return hasMoved || this.distance < CLOSE_LOOK * distance;
  }

  /** The target is where the walker is. */
  markPlace() {
    this.#place = { target: this.target.clone(), distance: 0 };
  }

  /** There is a new walker, which has not been there. */
  unmarkPlace() {
    this.#place = this.#whole;
  }

  /**
   * The ground in the middle of the picture, which may lie before or behind the target.
   * @param {{heightAt: (x: number, z: number) => number}} ground
   */
  groundInView(ground) {
    const along = (share) => this.camera.position.clone().lerp(this.target, share);
    const isUnder = ({ x, y, z }) => y < ground.heightAt(x, z);
    for (let share = SIGHT_STEP; share <= 4; share += SIGHT_STEP) {
      if (!isUnder(along(share))) continue;
      for (let back = SIGHT_STEP / 2; back > SIGHT_STEP / 256; back /= 2) {
        if (isUnder(along(share - back))) share -= back;
      }
      return along(share);
    }
    return this.target;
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
    this.#place = this.#whole = { target: center.clone(), distance: this.distance };
  }

  /** Sets how far the camera may go, for a subject of this extent. */
  setLimits({ ball, kind }) {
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

  /** The page's origin has moved. */
  shift(by) {
    for (const { target } of new Set([this.#whole, this.#place, this])) target.add(by);
    this.camera.position.add(by);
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
