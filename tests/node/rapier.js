// Gives Rapier the colliders in a JSON file, casts the file's rays at them, and prints how far each
// went, or null.
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier3d-compat";

await RAPIER.init();

const vector = ([x, y, z]) => ({ x, y, z });

function describe({ counts, heights, scale, vertices, indices }) {
  if (heights) return RAPIER.ColliderDesc.heightfield(...counts, new Float32Array(heights), vector(scale));
  return RAPIER.ColliderDesc.trimesh(new Float32Array(vertices), new Uint32Array(indices));
}

function cast({ collider, origins, directions }) {
  const world = new RAPIER.World(vector([0, 0, 0]));
  const ground = world.createCollider(describe(collider).setTranslation(...collider.position));
  return origins.map((origin, i) => {
    const distance = ground.castRay(new RAPIER.Ray(vector(origin), vector(directions[i])), 1e4, true);
    return distance >= 0 ? distance : null;
  });
}

console.log(JSON.stringify(cast(JSON.parse(readFileSync(process.argv[2], "utf8")))));
