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
moss = g.lerp("#3d4d26", "#69783a", grain.smoothstep(-0.6, 0.6))

graph = (
    g.icosphere(subdivisions=g.parameter("detail", 64))
    .weld()
    .set_positions(direction * (reach + lumps * 0.045) * g.parameter("size", (1.3, 0.85, 1)))
    .shade(0.6)
    .set_colors(stone.lerp(moss, damp.smoothstep(0.9, 1.05)))
    .transform((0, 0.3, 0))
)

if __name__ == "__main__":
    graph.save("rock.json")
    graph.build(seed=1).save("rock.glb")
    spots = [((0, 0, 0), 1.0), ((1.9, 0, 0.9), 0.45), ((-1.3, 0, 1.3), 0.3)]
    rocks = [graph.build(seed=n).transformed(at, n, size) for n, (at, size) in enumerate(spots, 1)]
    ground = g.grid(400).set_colors("#9a9070")
    pebble = graph.build(detail=3, moss=-1)
    gravel = g.instance_on_faces(
        pebble, g.grid(30), 9000, scale=g.random(0.25, 0.55) ** 4, rotation=g.random(0, 6.28)
    )
    scene = g.merge(rocks, ground, gravel).build_scene()
    view = scene.render(
        1200, 750, position=(1.2, 2.1, 3.9), target=(0.2, 0.1, 0.3), environment="morning"
    )
    view.save("rock.png")
