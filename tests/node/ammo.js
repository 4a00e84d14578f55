// Gives Ammo.js the heightfield in a JSON file, by the code in docs/collision.md. Casts the file's
// rays at it, and prints how far each went, or null.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import load from "ammojs-typed";

const Ammo = await load.call({});
const page = readFileSync(new URL("../../docs/collision.md", import.meta.url), "utf8");
const addGround = runInThisContext(`(${/^```js\n(.*?)^```/ms.exec(page)[1]})`);
const REACH = 200;

function newWorld() {
  const setup = new Ammo.btDefaultCollisionConfiguration();
  const dispatcher = new Ammo.btCollisionDispatcher(setup);
  const solver = new Ammo.btSequentialImpulseConstraintSolver();
  return new Ammo.btDiscreteDynamicsWorld(dispatcher, new Ammo.btDbvtBroadphase(), solver, setup);
}

function cast({ collider, origins, directions }) {
  const world = newWorld();
  addGround(Ammo, world, collider);
  return origins.map((origin, i) => {
    const from = new Ammo.btVector3(...origin);
    const to = new Ammo.btVector3(...origin.map((start, axis) => start + REACH * directions[i][axis]));
    const hit = new Ammo.ClosestRayResultCallback(from, to);
    world.rayTest(from, to, hit);
    return hit.hasHit() ? REACH * hit.get_m_closestHitFraction() : null;
  });
}

console.log(JSON.stringify(cast(JSON.parse(readFileSync(process.argv[2], "utf8")))));
