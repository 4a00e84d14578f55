"""A mossy boulder: a ball that random planes cut back, as frost splits stone."""

import craton as ct
from craton import nodes as g

direction = g.position.normalize()
reach = g.constant(1.25)
for _ in range(26):
    facing = g.random((-1, -1, -1), 1, per="build").normalize()
    reach = reach.min(g.random(0.7, 1, per="build") / direction.dot(facing).max(0.01))

place = g.position + g.random((0, 0, 0), 100, per="build")
lumps = g.sample(ct.noise(seed=1, frequency=1.4, fractal="fbm", octaves=6, gain=0.55), place)
grain = g.sample(ct.noise(seed=2, frequency=9, fractal="fbm", octaves=3, gain=0.7), place)

stone = g.lerp("#5f5b57", "#a39b8e", (lumps + grain * 0.5).smoothstep(-0.8, 0.7))
damp = g.normal.y * 0.6 + lumps * 0.6 + grain * 0.25 + g.parameter("moss", 0.5)
moss = g.lerp("#3f5722", "#7d9138", grain.smoothstep(-0.6, 0.6))

graph = (
    g.icosphere(subdivisions=g.parameter("detail", 64))
    .set_positions(direction * (reach + lumps * 0.045) * g.parameter("size", (1.3, 0.85, 1)))
    .shade(0.6)
    .set_colors(stone.lerp(moss, damp.smoothstep(0.9, 1.05)))
    .transform((0, 0.45, 0))
)

if __name__ == "__main__":
    graph.save("rock.json")
    graph.build(seed=1).save("rock.glb")
    spots = [((0, 0, 0), 1.0), ((1.9, 0, 0.9), 0.45), ((-1.3, 0, 1.3), 0.3)]
    rocks = [graph.build(seed=n).transformed(at, n, size) for n, (at, size) in enumerate(spots, 1)]
    ground = g.grid(400).set_colors("#8d8a62").build()
    view = ct.merge([*rocks, ground]).render(1200, 750, position=(1.5, 2, 5), target=(0.2, 0.4, 0))
    view.save("rock.png")
