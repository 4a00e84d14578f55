/** Where the walker starts, and the doors between a world and its dungeon. */
import * as THREE from "three";

import { SKY, columnAt } from "./collision-bodies.js";
import { pushOut } from "./collision-triangles.js";
import { HEIGHT, RADIUS, STEP } from "./walker-body.js";

/**
 * @typedef {import("./collision.js").Collision} Collision
 * @typedef {{ position: THREE.Vector3, yaw: number }} Place
 */

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const TRIES = 400;
/** Metres from the floor of a world's dungeon to just over its roof. */
const DUNGEON_HEIGHT = 4.1;

/** Whether the walker would touch something with this much room round it. */
function isObstructed(collision, { x, y, z }, room) {
  const [low, high] = [y + STEP + (room - RADIUS) * 0.6, y + HEIGHT];
  const near = collision.within(columnAt(x, z, room, low, high));
  return pushOut(near, { x, z }, room, low, high) !== null;
}

/**
 * The nearest dry, gentle ground under the sky with room to move, along a spiral.
 * Failing that it is any surface at all, and failing that null.
 * @param {Collision} collision
 * @param {number} x
 * @param {number} z
 * @param {number} reach How far to look.
 * @param {number} [sky] The height to look down from.
 * @returns {THREE.Vector3 | null}
 */
export function openGround(collision, x, z, reach, sky = SKY) {
  let fallback = null;
  for (let i = 0; i < TRIES; i++) {
    const [out, angle] = [reach * (i / TRIES) ** 1.5, i * GOLDEN_ANGLE];
    const at = new THREE.Vector3(x + out * Math.sin(angle), 0, z + out * Math.cos(angle));
    const { floor, slope, buried } = collision.surfacesAt(at.x, sky, at.z);
    if (floor === -Infinity || buried) continue;
    at.y = floor;
    fallback ??= at;
    if (slope > 0.5 || collision.waterAt(at.x, at.z) > floor) continue;
    if (!isRoof(collision, at) && !isObstructed(collision, at, 1)) return at;
  }
  return fallback;
}

/** A roof has a floor somewhere below it. So has the ground over a world's dungeon, far down. */
function isRoof(collision, { x, y, z }) {
  if (collision.groundAt) return y > collision.groundAt(x, z) + STEP;
  const dungeon = collision.mark("dungeon/level")?.position.y ?? -Infinity;
  const { floor } = collision.surfacesAt(x, y - 0.01, z);
  if (floor <= dungeon + DUNGEON_HEIGHT) return false;
  // The lowest surface may be only the underside of a slab of ground.
  const below = collision.surfacesAt(x, floor - 1e-4, z);
  return below.buried || below.floor > -Infinity;
}

/**
 * The given place if the walker can be there, or else open ground near it.
 * @param {Collision} collision
 * @param {THREE.Vector3} position
 * @param {number} sky As for `openGround`.
 */
export function freePlace(collision, position, sky) {
  const { x, y, z } = position;
  if (!collision.isLoaded(x, z)) return position;
  const { floor, buried } = collision.surfacesAt(x, y + STEP, z);
  if (!buried) return floor > y ? new THREE.Vector3(x, floor, z) : position;
  const top = new THREE.Vector3(x, collision.surfacesAt(x, SKY, z).floor, z);
  return isRoof(collision, top) ? (openGround(collision, x, z, 60, sky) ?? top) : top;
}

/**
 * The subject's spawn, a dungeon's start, or open ground near the middle.
 * @param {Collision} collision
 * @param {number[] | null} spawn x, y, z and yaw.
 * @returns {Place}
 */
export function startingPlace(collision, spawn) {
  if (spawn) return { position: new THREE.Vector3(...spawn.slice(0, 3)), yaw: spawn[3] };
  const marked = collision.mark("spawn");
  if (marked) return marked;
  const start = collision.mark("dungeon/level") ? null : collision.mark("start");
  if (start) return start;
  const { x, z } = collision.bounds.getCenter(new THREE.Vector3());
  const size = collision.bounds.getSize(new THREE.Vector3());
  const reach = Math.min(Math.max(size.x, size.z) / 2, 5000);
  const position = openGround(collision, x, z, reach) ?? new THREE.Vector3(x, 0, z);
  return { position, yaw: Math.atan2(x - position.x, z - position.z) };
}

export const DOOR_RADIUS = 0.8;

/** The threshold leads down to the level's start. The start and the exit lead back up. */
export class Doors {
  /** The door that the walker was put on, which does nothing until it has been left. */
  #resting = null;

  /** @param {Collision} collision */
  constructor(collision) {
    const [threshold, start, exit] = ["entrance/threshold", "level/start", "level/exit"].map(
      (name) => collision.mark(`dungeon/${name}`),
    );
    /** @type {{ from: Place, to: Place }[]} */
    this.list = [
      { from: threshold, to: start },
      { from: start, to: threshold },
      { from: exit, to: threshold },
    ].filter(({ from, to }) => from && to);
  }

  #at(position, radius) {
    return this.list.find(({ from }) => from.position.distanceTo(position) < radius) ?? null;
  }

  /** @param {THREE.Vector3} position */
  arrive(position) {
    this.#resting = this.#at(position, DOOR_RADIUS);
  }

  /**
   * @param {THREE.Vector3} position
   * @returns {Place | null} Where a walker that has come here is taken.
   */
  destination(position) {
    if (!this.#resting) return this.#at(position, DOOR_RADIUS)?.to ?? null;
    this.#resting = this.#at(position, DOOR_RADIUS + RADIUS);
    return null;
  }
}
