// Endless terrain in PlayCanvas. Its axes, winding and linear vertex colours are Craton's own.
import * as pc from "playcanvas";

import * as look from "../shared/look.js";
import { World, loadTerrain } from "../shared/world.js";

export const app = new pc.Application(document.querySelector("canvas"));
app.graphicsDevice.maxPixelRatio = devicePixelRatio;
app.setCanvasFillMode(pc.FILLMODE_FILL_WINDOW);
app.setCanvasResolution(pc.RESOLUTION_AUTO);

// Only vertex colours are linear here. Those of lights and fog are sRGB.
const toSrgb = (linear) => new pc.Color(...linear).gamma();

const camera = new pc.Entity("camera");
camera.addComponent("camera", { fov: look.FIELD_OF_VIEW, nearClip: look.NEAR, farClip: look.FAR });
app.root.addChild(camera);

// A light shines down its entity's y axis.
for (const { from, color } of look.LIGHTS) {
  const light = new pc.Entity("light");
  light.addComponent("light", { type: "directional", color: toSrgb(color) });
  light.setRotation(new pc.Quat().setFromDirections(pc.Vec3.UP, new pc.Vec3(from)));
  app.root.addChild(light);
}
app.scene.ambientLight = toSrgb(look.AMBIENT);

const unlit = {
  useLighting: false,
  useFog: false,
  diffuse: pc.Color.BLACK,
  emissive: pc.Color.WHITE,
};
const materials = {
  ground: Object.assign(new pc.StandardMaterial(), { diffuseVertexColor: true }),
  sky: Object.assign(new pc.StandardMaterial(), unlit, { emissiveVertexColor: true }),
};
for (const material of Object.values(materials)) material.update();

export const world = new World(await loadTerrain(), {
  add({ positions, normals, colors, indices }, material) {
    const mesh = new pc.Mesh(app.graphicsDevice);
    mesh.setPositions(positions);
    mesh.setNormals(normals);
    mesh.setColors(colors);
    mesh.setIndices(indices);
    mesh.update();
    const entity = new pc.Entity(material);
    entity.addComponent("render", {
      meshInstances: [new pc.MeshInstance(mesh, materials[material])],
    });
    app.root.addChild(entity);
    return entity;
  },
  move(entity, position) {
    entity.setPosition(...position);
  },
  remove(entity) {
    entity.destroy(); // Its mesh goes with its last instance.
  },
  aimCamera(eye, target) {
    camera.setPosition(...eye);
    camera.lookAt(...target);
  },
  setFog(density) {
    Object.assign(app.scene.fog, { type: pc.FOG_EXP2, color: toSrgb(look.HAZE), density });
  },
});

addEventListener("resize", () => app.resizeCanvas());

app.on("update", () => world.update());
app.start();
