/** What walk mode draws: the capsule, and rings on the dungeon's doors. */
import * as THREE from "three";

import { HEIGHT, RADIUS } from "./walker-body.js";
import { DOOR_RADIUS } from "./walker-places.js";

/** A capsule with a visor, standing on its origin and facing +z. */
export function makeFigure() {
  // A little glow keeps it in sight at night and underground.
  const coat = { color: 0xe8622c, emissive: 0xe8622c, emissiveIntensity: 0.12, roughness: 0.55 };
  const trunk = new THREE.Mesh(
    new THREE.CapsuleGeometry(RADIUS, HEIGHT - 2 * RADIUS, 8, 20).translate(0, HEIGHT / 2, 0),
    new THREE.MeshStandardMaterial(coat),
  );
  const visor = new THREE.Mesh(
    new THREE.CapsuleGeometry(0.11, 0.26, 4, 12).rotateZ(Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: 0x1c2530, roughness: 0.2 }),
  );
  visor.position.set(0, HEIGHT - 0.38, RADIUS - 0.08);
  return new THREE.Group().add(trunk, visor);
}

/** @param {import("./walker-places.js").Doors} doors */
export function makeRings(doors) {
  const rings = new THREE.Group();
  for (const { from } of doors.list) {
    const ring = new THREE.Mesh(
      new THREE.TorusGeometry(DOOR_RADIUS, 0.035, 6, 40).rotateX(Math.PI / 2),
      new THREE.MeshBasicMaterial({ color: 0x8fe3ff }),
    );
    ring.position.copy(from.position).y += 0.15;
    rings.add(ring);
  }
  return rings;
}

/** @param {THREE.Object3D} group */
export function discard(group) {
  group.removeFromParent();
  group.traverse((part) => {
    part.geometry?.dispose();
    part.material?.dispose();
  });
}
