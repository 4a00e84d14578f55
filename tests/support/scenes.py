"""Scenes for tests."""

import numpy as np

import craton as ct

SAIL = [[0, 0, 0], [1, 0, 0.5], [0, 2, 0]]


def patchwork(colors, surfaces):
    """A row of loose triangles, with a colour and a gloss and glow for each."""
    positions = np.array(SAIL) + np.arange(len(colors))[:, None, None] * [2, 0, 0]
    return ct.Mesh(
        positions.reshape(-1, 3),
        colors=np.repeat(colors, 3, axis=0),
        surfaces=np.repeat(surfaces, 3, axis=0),
    )


def hamlet():
    """Something of everything that a scene can hold, from exact arithmetic."""
    walls = patchwork(
        [[0.8, 0.7, 0.6, 1], [0.5, 0.1, 0.1, 1], [1, 0.6, 0.2, 1], [0.5, 0.5, 1, 0.25]],
        [[0.05, 0], [0.3, 0], [0.5, 2.5], [0.9, 0]],
    )
    house = ct.Scene()
    house.add(walls, "walls", colliders=ct.Collider("box", size=(4, 3, 5), offset=(0, 1.5, 0)))
    house.add(ct.Light(color="#ffcc88", intensity=30, range=12), "lamp", position=(0, 3, 1))

    scene = ct.Scene("sunset")
    street = scene.add(name="street", position=(3, 0, -2), rotation=0.4, scale=(1, 2, 1))
    street.add(house, "inn", position=(10, 0, 0), rotation=(0.1, 1.2, -0.3))
    street.add(house, "forge", scale=(-1, 1, 1))
    trees = ct.instances([[0, 0, 9], [4, 0, 9], [8, 1, 9]], [0, 1, 2], [1, 1.5, 2])
    trunk = ct.Collider("capsule", radius=0.25, height=4, friction=0.9)
    street.add(ct.Mesh(SAIL), "trees", instances=trees, colliders=trunk)
    ground = ct.Heightmap(np.arange(6).reshape(2, 3) / 4, spacing=(2, 3))
    solids = [
        ct.Collider("heightfield", heightmap=ground, diagonal="northwest"),
        ct.Collider("mesh"),
        ct.Collider("sphere", radius=2, restitution=0.75),
    ]
    scene.add(ground.to_mesh(), "ground", colliders=solids)
    return scene


def triangles_of(mesh):
    return mesh.positions[mesh.indices]
