"""A hill with firs on its top and broadleaves below, all as true instances."""

import craton as ct
from craton import nodes as g

x, y, z = g.position
dome = g.position.xz.length().smoothstep(75, 0) * g.parameter("height", 24)
swell = ct.noise(seed=4, frequency=0.018, fractal="fbm", octaves=4)
patches = ct.noise(seed=5, frequency=0.035, fractal="fbm", octaves=3)
cover = (y / 14 + 0.9 * g.sample(patches, (x, z)) - 0.2).smoothstep(0, 0.6)

meadow = g.lerp("#7fa046", "#a9b356", g.sample(patches, (z, x)).smoothstep(-0.5, 0.6))
land = g.grid(420, subdivisions=180).displace(dome + swell * (2 + dome * 0.12))
land = land.set_colors(meadow.lerp("#46612f", cover))

trunk = g.cylinder(0.18, 3, segments=5).transform((0, 1, 0)).set_colors("#5b4330")
tier = g.cylinder(1.5, 2.6, top_radius=0, segments=7).shade(0)
needles = tier.instance_linear(4, (0, 1.15, 0), offset=(0, 2.5, 0), scale=1 - 0.17 * g.instance_id)
leaves = (
    g.icosphere(1.25, subdivisions=2)
    .shade(0)
    .instance_in_volume(g.sphere((1.4, 1.1, 1.4)), 7, offset=(0, 3.6, 0), scale=g.random(0.7, 1.1))
    .once()
)
firs = [trunk.merge(needles.set_colors(green)) for green in ("#27503a", "#35623a")]
oaks = [trunk.merge(leaves.set_colors(leaf)) for leaf in ("#5d8a35", "#7b9a38", "#a8923a")]

tree = g.pick(g.pick(firs), g.pick(oaks), index=y + g.random(-7, 7) < 11)
trees = tree.instance_on_vertices(
    land,
    density=(cover * 0.55 + 0.002) * g.parameter("density", 1),
    offset=g.random((-0.9, -0.3, -0.9), (0.9, -0.3, 0.9)),
    rotation=g.random(0, 6.28),
    scale=g.random(0.7, 1.3),
)
graph = land.merge(trees)

if __name__ == "__main__":
    graph.save("wooded_hill.json")
    hill = graph.build_scene(seed=1)
    hill.save("wooded_hill.glb")
    view = hill.render(1200, 750, position=(50, 30, 100), target=(0, 12, 0), environment="morning")
    view.save("wooded_hill.png")
