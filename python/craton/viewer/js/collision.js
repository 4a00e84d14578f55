/** What is solid and what is wet in the thing shown. */
import { Bodies, SKY, boundsOf } from "./collision-bodies.js";
import { SceneFile, THICKEST_COVERING, isCovering, isInstanced, isWater } from "./collision-gltf.js";
import { TerrainCollision } from "./collision-terrain.js";

const isGround = ({ node }) => node.extras.kind === "ground";

/** The collision of a GLB. */
class SceneCollision {
  constructor(gltf, seaLevel) {
    const file = new SceneFile(gltf);
    const drawn = (nodes) => new Bodies(nodes.flatMap((placed) => file.drawn(placed)));
    const dry = file.nodes.filter((placed) => !isWater(placed));
    const single = dry.filter((placed) => !isInstanced(placed));
    this.file = file;
    this.water = drawn(file.nodes.filter(isWater));
    this.seaLevel = this.water.list.length > 0 ? -Infinity : seaLevel;
    this.scenery = drawn(single);
    this.coverings = drawn(single.filter(isCovering));
    this.colliders = new Bodies(file.nodes.flatMap((placed) => file.colliders(placed)));
    this.solid = this.colliders;
    if (this.colliders.list.length === 0) this.solid = drawn(dry);
    else if (!this.#hasGround()) {
      const bare = drawn(single.filter(({ node }) => !node.extras?.colliders));
      this.solid = new Bodies([...this.colliders.list, ...bare.list]);
    }
    this.bounds = this.solid.bounds;
  }

  /** False for houses and trees on a plain mesh: most of what is drawn has no collider under it. */
  #hasGround() {
    const areaOf = ({ min, max }) => (max.x - min.x) * (max.z - min.z);
    const covered = this.colliders.list.reduce((sum, body) => sum + areaOf(boundsOf(body)), 0);
    return this.scenery.list.length === 0 || covered >= 0.5 * areaOf(this.scenery.bounds);
  }

  mark(ending) {
    return this.file.mark(ending);
  }

  isLoaded() {
    return true;
  }

  within(area) {
    return this.solid.within(area);
  }

  /** Eaves and cave walls stand out from their colliders, so drawn triangles count too. */
  inSight(area) {
    return this.solid.within(area).concat(this.scenery.within(area));
  }

  /** Roads have no colliders, and stand in for the ground that they cover. */
  surfacesAt(x, y, z) {
    const found = this.solid.surfacesAt(x, y, z);
    const { floor: top } = this.coverings.surfacesAt(x, found.floor + THICKEST_COVERING, z);
    if (!(top > found.floor && top < found.ceiling)) return found;
    if (top <= y) return { ...found, floor: top };
    return { ...this.solid.surfacesAt(x, found.floor - 1e-4, z), ceiling: top, buried: true };
  }

  waterAt(x, z) {
    const { floor } = this.water.surfacesAt(x, SKY, z);
    return Math.max(floor, this.seaLevel);
  }
}

/** The drawn ground of a GLB alone, which is far quicker to read than all that is solid. */
export class Ground {
  constructor(gltf) {
    const file = new SceneFile(gltf);
    this.bodies = new Bodies(file.nodes.filter(isGround).flatMap((placed) => file.drawn(placed)));
  }

  /** Minus infinity beyond its edge. */
  heightAt(x, z) {
    return this.bodies.surfacesAt(x, SKY, z).floor;
  }
}

/** @typedef {SceneCollision | TerrainCollision} Collision */

const made = new WeakMap();

/**
 * The collision of what a viewer shows. It is read when first asked for.
 * @param {import("./main.js").Viewer} viewer
 * @returns {Collision}
 */
export function collisionOf({ terrain, gltf, description }) {
  const subject = terrain ?? gltf;
  const Kind = terrain ? TerrainCollision : SceneCollision;
  if (!made.has(subject)) made.set(subject, new Kind(subject, description.sea_level ?? -Infinity));
  return made.get(subject);
}
