/**
 * How the walker moves. Its feet follow the floor straight under its axis, so they are on the
 * drawn ground on any slope. Walls meet a cylinder that starts a step above the feet: a kerb
 * passes under it, and ground steeper than a step over a radius pushes it back as a wall does.
 */
import * as THREE from "three";

import { columnAt } from "./collision-bodies.js";
import { pushOut } from "./collision-triangles.js";

export const RADIUS = 0.35;
export const HEIGHT = 1.8;
export const STEP = 0.45;
/** Seconds. At a run a tick covers a fifth of the radius, so no wall is thin enough to miss. */
export const TICK = 1 / 120;

const STEEPEST = STEP / RADIUS;
const SPEEDS = { walk: 4.5, run: 9, inWater: 0.55, fall: 50 };
/** The share of the gap to the wanted speed that is closed in a second, were it kept up. */
const ACCELERATION = { ground: 14, air: 4 };
const GRAVITY = 22;
const JUMP_SPEED = 7.3;
const WADING_DEPTH = 0.4;
const SWIMMING_DEPTH = 1.2;

/**
 * @typedef {{ x: number, z: number, run: boolean, jump: boolean }} Intent
 *   x and z are a direction, whose length is the share of the speed.
 */

export class Body {
  position = new THREE.Vector3();
  velocity = new THREE.Vector3();
  grounded = false;
  swimming = false;
  /** Metres of water over the feet. */
  depth = 0;

  /** @param {import("./collision.js").Collision} collision */
  constructor(collision) {
    this.collision = collision;
  }

  /** Stands it at a place, or lets it fall from there if no floor is within a step. */
  place(position) {
    this.position.copy(position);
    this.velocity.set(0, 0, 0);
    this.grounded = this.collision.isLoaded(position.x, position.z);
    if (this.grounded) this.#moveVertically();
  }

  /** @param {Intent} intent */
  tick(intent) {
    const { position, velocity } = this;
    if (!this.collision.isLoaded(position.x, position.z)) return;
    const supported = this.grounded || this.swimming;
    const speed =
      (intent.run ? SPEEDS.run : SPEEDS.walk) * (this.depth > WADING_DEPTH ? SPEEDS.inWater : 1);
    const blend = (supported ? ACCELERATION.ground : ACCELERATION.air) * TICK;
    velocity.x += (intent.x * speed - velocity.x) * blend;
    velocity.z += (intent.z * speed - velocity.z) * blend;
    const stops = !intent.x && !intent.z && Math.hypot(velocity.x, velocity.z) < 0.05;
    if (stops) velocity.x = velocity.z = 0;
    if (intent.jump && supported) {
      velocity.y = JUMP_SPEED;
      this.grounded = this.swimming = false;
    }
    this.#moveLevel();
    this.#moveVertically();
  }

  #moveLevel() {
    const { position, velocity, collision } = this;
    const [low, high, reach] = [position.y + STEP, position.y + HEIGHT - 0.01, RADIUS + 0.1];
    const to = { x: position.x + velocity.x * TICK, z: position.z + velocity.z * TICK };
    const near = collision.within(columnAt(to.x, to.z, reach, low, high));
    for (let tries = 0; tries < 4; tries++) {
      const push = pushOut(near, to, RADIUS, low, high);
      if (!push) break;
      to.x += push.x;
      to.z += push.z;
    }
    // A gap that narrows would let it wedge itself ever deeper, and at last through.
    const overlap = (at) => {
      const push = pushOut(near, at, RADIUS, low, high);
      return push ? Math.hypot(push.x, push.z) : 0;
    };
    const left = overlap(to);
    if (left > 0.02 && left > overlap(position)) return;
    if (collision.isLoaded(to.x, to.z)) position.set(to.x, position.y, to.z);
  }

  #moveVertically() {
    const { position, velocity, collision } = this;
    const { x, y, z } = position;
    const { floor, slope, ceiling } = collision.surfacesAt(x, y + STEP, z);
    const water = collision.waterAt(x, z);
    // A dungeon may lie below the sea: water beyond a ceiling does not count.
    const level = water < ceiling ? water : -Infinity;
    const afloat = level - SWIMMING_DEPTH;
    const rest = Math.max(floor, afloat);
    const firm = slope <= STEEPEST || afloat > floor;

    velocity.y = Math.max(velocity.y - GRAVITY * TICK, -SPEEDS.fall);
    let next = y + velocity.y * TICK;
    if (next > y && next + HEIGHT > ceiling) {
      next = Math.min(y, ceiling - HEIGHT);
      velocity.y = 0;
    }
    const follows = (this.grounded || this.swimming) && firm && y - rest <= STEP;
    const rests = follows || next <= rest;
    position.y = rests ? rest : next;
    // Steep ground gives no footing, but for the bottom of a gully, where it can slide no further.
    const supported = rests && velocity.y <= 0 && (firm || Math.abs(rest - y) < 1e-6);
    if (rests) velocity.y = Math.max(velocity.y, 0);
    this.swimming = supported && afloat > floor;
    this.grounded = supported && !this.swimming;
    this.depth = Math.max(level - position.y, 0);
  }
}
