/** Walk mode: it joins the keys, the body, the figure and the camera. */
import * as THREE from "three";

import { SKY } from "./collision-bodies.js";
import { collisionOf } from "./collision.js";
import { FollowCamera } from "./follow-camera.js";
import { Body, STEP, TICK } from "./walker-body.js";
import { discard, makeFigure, makeRings } from "./walker-figure.js";
import { Input } from "./walker-input.js";
import { Doors, freePlace, openGround, startingPlace } from "./walker-places.js";

/** Metres below the lowest solid at which it has fallen off the world. */
const KILL_DEPTH = 25;
/** It is put back between one and two times this far from where it fell. */
const SAFE_SPACING = 1.5;
/** Metres from the camera within which the figure would hide the view, and is not drawn. */
const NEAREST_SEEN = 1.6;

/**
 * @typedef {object} Pose Where a walker stands, and how its camera looks on.
 * @property {THREE.Vector3} position
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} distance
 */

export class Walker {
  /** @type {Body | null} */
  body = null;
  /** @type {FollowCamera | null} */
  follow = null;
  #input = null;
  #giveCameraBack = null;
  #drawn = new THREE.Group();
  #figure = null;
  #doors = null;
  #spareTime = 0;
  #previous = new THREE.Vector3();
  #safe = [];
  #heading = 0;
  /** It was put where no chunk had come yet, and must be set on the ground when one does. */
  #waiting = false;
  #inherited;

  /**
   * Nothing is read until it first walks.
   * @param {import("./main.js").Viewer} viewer
   * @param {Pose | null} [pose] Of the walker in the subject before this one.
   */
  constructor(viewer, pose = null) {
    this.viewer = viewer;
    this.#inherited = pose;
  }

  /** @returns {Pose | null} Null if it has never been anywhere. */
  get pose() {
    if (!this.body) return this.#inherited;
    const { yaw, pitch, distance } = this.follow;
    return { position: this.body.position.clone(), yaw, pitch, distance };
  }

  get #sky() {
    return this.viewer.ceilings.underLid ?? SKY;
  }

  /** Of its feet. */
  get position() {
    return this.#prepared().position;
  }

  get grounded() {
    return this.#prepared().grounded;
  }

  get swimming() {
    return this.#prepared().swimming;
  }

  #prepared() {
    if (this.body) return this.body;
    const { viewer } = this;
    const collision = collisionOf(viewer);
    this.body = new Body(collision);
    this.follow = new FollowCamera(viewer.camera, collision);
    this.#doors = new Doors(collision);
    this.#figure = makeFigure();
    viewer.prepare(this.#figure);
    this.#drawn.add(this.#figure, makeRings(this.#doors));
    const resumed = this.#inherited && this.#resume(this.#inherited);
    const start = resumed ?? startingPlace(collision, viewer.description.spawn);
    if (!resumed && viewer.terrain) start.position.add(viewer.terrain.chunks.shift);
    this.#goTo(start);
    return this.body;
  }

  /** The same place on ground that may have risen or sunk, or null if none is left there. */
  #resume({ position, yaw, pitch, distance }) {
    const { collision } = this.body;
    Object.assign(this.follow, { pitch, distance });
    const { x, y, z } = position;
    if (!collision.isLoaded(x, z)) return { position, yaw };
    const { floor, buried } = collision.surfacesAt(x, y + STEP, z);
    if (buried) return { position, yaw };
    return floor > -Infinity ? { position: new THREE.Vector3(x, floor, z), yaw } : null;
  }

  /** Stands it on the open ground nearest to a point of the map. */
  dropNear(x, z, yaw) {
    const { collision } = this.#prepared();
    const { center, radius, isEndless } = this.viewer.extent;
    const reach = radius + Math.hypot(x - center.x, z - center.z);
    const position = isEndless
      ? new THREE.Vector3(x, collision.isLoaded(x, z) ? -SKY : center.y, z)
      : openGround(collision, x, z, reach, this.#sky);
    if (position) this.#goTo({ position, yaw });
  }

  /** Starts at the spawn, or where it last stood. */
  enter() {
    if (this.#input) return;
    const { element, renderer, scene } = this.viewer;
    this.#prepared();
    this.#giveCameraBack = this.follow.borrow();
    this.#input = new Input(element, renderer.domElement, this.follow);
    scene.add(this.#drawn);
    this.#show(0);
  }

  leave() {
    if (!this.#input) return;
    this.#input.dispose();
    this.#input = null;
    this.#giveCameraBack();
    this.#drawn.removeFromParent();
  }

  /**
   * Puts its feet at a place, or on open ground nearby if that is within something solid.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @param {number} [yaw] 0 faces +z, and a quarter turn +x.
   */
  teleport(x, y, z, yaw) {
    this.#prepared();
    this.#goTo({ position: new THREE.Vector3(x, y, z), yaw: yaw ?? this.follow.yaw });
    if (this.#input) this.#show(0);
  }

  /** The page's origin has moved. @param {THREE.Vector3} by */
  shift(by) {
    const own = this.body ? [this.body.position, this.#previous, this.#figure.position, ...this.#safe] : [];
    for (const point of [...own, this.#inherited?.position]) point?.add(by);
  }

  /** @param {number} seconds */
  update(seconds) {
    if (!this.#input) return;
    this.#spareTime += seconds;
    for (; this.#spareTime >= TICK - 1e-9; this.#spareTime -= TICK) this.#tick();
    this.#show(seconds);
  }

  dispose() {
    this.leave();
    discard(this.#drawn);
  }

  /** @param {import("./walker-places.js").Place} place */
  #goTo({ position, yaw }) {
    const { body } = this;
    this.#waiting = !body.collision.isLoaded(position.x, position.z);
    body.place(freePlace(body.collision, position, this.#sky));
    this.#previous.copy(body.position);
    this.#safe = [body.position.clone(), body.position.clone()];
    this.#doors.arrive(body.position);
    this.#figure.rotation.y = this.#heading = yaw;
    this.follow.cut(yaw);
  }

  #tick() {
    const { body, follow } = this;
    const { position, collision } = body;
    if (this.#waiting && collision.isLoaded(position.x, position.z)) {
      this.#goTo({ position: position.clone().setY(-SKY), yaw: follow.yaw });
    }
    const intent = this.#input.take(follow.yaw);
    if (intent.x || intent.z) this.#heading = Math.atan2(intent.x, intent.z);
    this.#previous.copy(position);
    body.tick(intent);
    if (body.grounded && position.distanceTo(this.#safe[1]) > SAFE_SPACING) {
      this.#safe = [this.#safe[1], position.clone()];
    }
    const beyondDoor = this.#doors.destination(position);
    if (beyondDoor) this.#goTo(beyondDoor);
    else if (position.y < collision.bounds.min.y - KILL_DEPTH) this.#putBack();
  }

  #putBack() {
    const { collision } = this.body;
    const [{ x, y, z }] = this.#safe;
    const hasFloor = collision.surfacesAt(x, y + 0.1, z).floor > -Infinity;
    const safe = { position: this.#safe[0], yaw: this.follow.yaw };
    this.#goTo(hasFloor ? safe : startingPlace(collision, null));
  }

  /** Draws it between its last two ticks, so that it moves evenly at any frame rate. */
  #show(seconds) {
    const figure = this.#figure;
    const share = Math.max(this.#spareTime / TICK, 0);
    const feet = this.#previous.clone().lerp(this.body.position, share);
    const gap = this.#heading - figure.rotation.y;
    const turn = Math.atan2(Math.sin(gap), Math.cos(gap)) * (1 - Math.exp(-14 * seconds));
    const moved = !feet.equals(figure.position) || Math.abs(turn) > 1e-4;
    figure.position.copy(feet);
    figure.rotation.y += turn;
    if (this.follow.update(feet, seconds) || moved) this.viewer.invalidate();
    figure.visible = this.follow.reach > NEAREST_SEEN;
  }
}
