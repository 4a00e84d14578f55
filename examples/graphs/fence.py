"""A weathered picket fence, as long as you ask, in which no two boards are alike."""

import craton as ct
from craton import nodes as g

bays, bay, height = g.parameter("bays", 4), 1.8, g.parameter("height", 1.1)
length = bays * bay
wood = g.parameter("wood", "#b9946a")
weathered = (wood * g.random(0.6, 1.1, per="instance")).lerp(
    "#9a958c", g.random(0, 0.5, per="instance")
)


def board(width: float, depth: float, point: float) -> ct.Graph:
    """One metre tall, standing on the ground, with a pointed top."""
    x, y, z = g.position
    peak = (y > 0) * point * (1 - abs(x) / (width / 2))
    blank = g.box((width, 1, depth), subdivisions=(2, 1, 1))
    return blank.set_positions((x, y + 0.5 + peak, z)).shade(0).set_colors(weathered)


pickets = board(0.11, 0.02, 0.07).instance_linear(
    bays * 11,
    (bay / 11, 0, 0),
    offset=(bay / 22, 0.05, 0.09),
    rotation=g.random((-0.015, -0.1, -0.025), (0.015, 0.1, 0.025)),
    scale=(1, height * g.random(0.93, 1), 1),
)
posts = board(0.13, 0.13, 0.03).instance_linear(bays + 1, (bay, 0, 0), scale=(1, height + 0.2, 1))
rail = g.box((length, 0.08, 0.04)).set_colors(wood * 0.7)
rails = rail.instance_linear(2, (0, height / 2, 0), offset=(length / 2, height / 4, 0.06))

blade = g.cylinder(0.012, 1, top_radius=0, segments=3, caps=False).transform((0, 0.5, 0))
grass = blade.set_colors("#6f9a3c").instance_on_faces(
    g.grid((length + 0.4, 0.5)).transform((length / 2, 0, 0.05)),
    bays * 500,
    rotation=g.random((-0.4, 0, -0.4), 0.4),
    scale=(1, g.random(0.3, 1) ** 2 * (0.36 - abs(g.position.z)), 1),
)

graph = g.merge(posts, rails, pickets, grass).transform((-length / 2, 0, 0))

if __name__ == "__main__":
    graph.save("fence.json")
    graph.build(seed=1).save("fence.glb")
    lawn = g.grid(400).set_colors("#627f3c")
    tufts = blade.set_colors("#7a9c45").instance_on_faces(
        g.grid(16),
        60000,
        rotation=g.random((-0.5, 0, -0.5), 0.5),
        scale=(1, g.random(0.03, 0.1), 1),
    )
    scene = graph.merge(lawn, tufts).build_scene(seed=1)
    light = ct.Environment("morning", sun_azimuth=2.7, sun_elevation=0.6, fog_start=7, fog_end=30)
    view = scene.render(
        1200, 750, position=(-4.3, 1.3, 2.6), target=(-1.7, 0.6, 0), environment=light
    )
    view.save("fence.png")
