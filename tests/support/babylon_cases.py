"""Node Geometry graphs that between them use every deterministic block, and others from a seed."""

import random

import numpy as np

from support.babylon import (
    COLOR,
    FACE_ID,
    INSTANCE_ID,
    LOOP_ID,
    NORMAL,
    POSITION,
    TANGENT,
    UV,
    VERTEX_ID,
    Block,
    constant,
    integer,
)

ADD, SUBTRACT, MULTIPLY, DIVIDE, MAX, MIN = range(6)
LESS = 2


def math(operation, left, right):
    return Block("Math", operation=operation, left=left, right=right)


def trigonometry(operation, value):
    return Block("GeometryTrigonometry", operation=operation, input=value)


def vector(output="xyz", **parts):
    return Block("VectorConverter", **parts)[output]


def as_float(value):
    return Block("IntFloatConverter", int=value)


def mesh_block(name="patch", side=5, **settings):
    """An uneven sheet with every attribute, and no symmetry that could hide a mirrored axis."""
    rng = np.random.default_rng(side)
    x, z = np.meshgrid(*[np.linspace(-0.8, 0.8, side)] * 2)
    positions = np.stack([x, 0 * x, z], -1).reshape(-1, 3) + rng.uniform(-0.12, 0.12, (side**2, 3))
    normals, tangents = rng.normal(size=(2, side**2, 3))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True)
    corners = np.arange(side**2).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    data = {
        "positions": positions,
        "normals": normals,
        "uvs": rng.random((side**2, 2)),
        "colors": rng.random((side**2, 4)),
        "indices": corners + np.array([0, 1, side, 1, side + 1, side]),
    }
    if settings.pop("tangents", False):
        data["tangents"] = np.c_[tangents, np.ones(side**2)]
    data = {key: values.ravel().tolist() for key, values in data.items()}
    return Block("Mesh", name, **{"vertexData": data, "serializedCachedData": True, **settings})


PATCH, TILE = mesh_block(), mesh_block("tile", 2)
X, Y, Z = (vector(axis, xyz=POSITION) for axis in "xyz")
U = vector("x", xy=UV)
TEXELS = np.random.default_rng(0).random((3, 5, 4))
TEXTURE = Block("GeometryTexture", "picture", texels=TEXELS, serializedCachedData=True)


def moved(offset, geometry=PATCH, **settings):
    return Block(
        "SetPositions", geometry=geometry, positions=math(ADD, POSITION, offset), **settings
    )


def moved_by_matrix(matrix):
    return Block("GeometryTransform", value=PATCH, matrix=matrix)


def moved_flat(offset):
    return moved(vector(xy=offset))


def _numbers():
    small = math(MULTIPLY, POSITION, 0.7)
    for operation in range(6):
        yield f"math {operation}", moved(math(operation, POSITION, math(ADD, U, 1)))
        yield f"int math {operation}", moved(math(operation, math(SUBTRACT, VERTEX_ID, 9), 2.5))
    special = dict.fromkeys((7, 8, 16), math(ADD, U, 0.1))
    special |= dict.fromkeys((4, 5, 6, 19), math(MULTIPLY, POSITION, 4))
    for operation in range(21):
        value = special.get(operation, small)
        yield f"trigonometry {operation}", moved(trigonometry(operation, value))
    yield "halves round up", moved(trigonometry(4, constant([-1.5, 0.5, 2.5])))
    for test in range(9):
        left, right = (trigonometry(4, math(MULTIPLY, axis, 2)) for axis in (X, Z))
        for epsilon in (0, 1):
            choice = Block("Condition", test=test, epsilon=epsilon, left=left, right=right)
            yield f"condition {test} within {epsilon}", moved(choice)
    share = math(DIVIDE, as_float(VERTEX_ID), 24)
    for curve in range(27):
        yield f"curve {curve}", moved(Block("GeometryCurve", type=curve, input=share))
        if curve != 2:  # Babylon's default ease gives nothing.
            yield f"ease {curve}", moved(Block("GeometryEase", type=curve, input=share))
    yield "curve of a vector", moved(Block("GeometryCurve", type=8, input=POSITION))
    yield "ease of a vector", moved(Block("GeometryEase", type=20, input=POSITION))
    yield "map range", moved(Block("MapRange", value=X, fromMin=-2, fromMax=0.5, toMin=Z, toMax=3))
    yield "map ints", moved(Block("MapRange", value=VERTEX_ID, fromMax=7.3))
    yield "clamp", moved(Block("GeometryClamp", value=POSITION, min=-0.3, max=U))
    for kind in ("GeometryLerp", "GeometryNLerp"):
        yield kind, moved(Block(kind, left=POSITION, right=NORMAL, gradient=X))
        yield f"{kind} of numbers", moved(Block(kind, left=X, right=Z, gradient=0.3))
    yield "step", moved(Block("GeometryStep", value=POSITION, edge=0.1))
    yield "smooth step", moved(Block("GeometrySmoothStep", value=POSITION, edge0=0.6, edge1=-0.5))
    yield "modulo", moved(Block("GeometryMod", left=POSITION, right=[0.3, -0.2, 0.7]))
    yield "power", moved(Block("GeometryPow", value=U, power=X))
    yield "power below zero", moved(Block("GeometryPow", value=X, power=3))
    yield "arc tangent", moved(Block("GeometryArcTan2", x=POSITION, y=NORMAL))
    yield "posterize", moved(Block("GeometryPosterize", value=X, steps=4))
    yield "posterize a vector", moved(Block("GeometryPosterize", value=POSITION, steps=[4, 3, 2]))
    yield "to int", moved(Block("IntFloatConverter", float=math(MULTIPLY, X, 3))["int"])
    yield "noise", moved(Block("Noise"))
    yield "rough noise", moved(Block("Noise", offset=NORMAL, scale=7, octaves=3.4, roughness=U))
    yield "noise past its limits", moved(Block("Noise", octaves=-2, roughness=3))


def _vectors():
    for kind in ("GeometryCross", "GeometryDot", "GeometryDistance"):
        yield kind, moved(Block(kind, left=POSITION, right=NORMAL))
    yield "length", moved(Block("GeometryLength", value=COLOR))
    yield "normalize", moved(Block("NormalizeVector", input=POSITION))
    yield "normalize nothing", moved(Block("NormalizeVector", input=[0, 0, 0]))
    yield "rotate 2d", moved_flat(Block("GeometryRotate2d", input=UV, angle=Z))
    yield "desaturate", moved(Block("GeometryDesaturate", color=vector(xyzw=COLOR), level=0.4))
    replace = {"value": POSITION, "reference": [0.2, 0, 0.3], "replacement": NORMAL}
    yield "replace color", moved(Block("GeometryReplaceColor", distance=0.6, **replace))
    yield "converter", moved_flat(vector("zw", x=Z, w=X, zw=UV, xyz=NORMAL))
    for mapping in range(3):
        uvs = Block(
            "Mapping", mapping=mapping, position=POSITION, normal=NORMAL, center=[0.1, 0.2, 0.3]
        )
        yield f"mapping {mapping}", Block("SetUVs", geometry=PATCH, uvs=uvs)
    for axis in "XYZ":
        yield f"rotation {axis}", moved_by_matrix(Block(f"Rotation{axis}", angle=0.7))
    shift = Block("Translation", translation=constant([1, 2, 3]))
    turn = Block("Align", source=[1, 2, 3], target=[-2, 0.5, 1])
    yield "compose", moved_by_matrix(Block("MatrixCompose", matrix0=shift, matrix1=turn))
    yield "align opposites", moved_by_matrix(Block("Align", source=[1, 0, 0], target=[-1, 0, 0]))
    yield "mirror", moved_by_matrix(Block("Scaling", scale=constant([2, -2, 2])))
    stored = constant([0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 4, 5, 6, 1], "placement")
    yield "stored matrix", moved_by_matrix(stored)
    placing = {
        "translation": [1, 2, 3],
        "rotation": NORMAL,
        "scaling": [1, 2, 0.5],
        "pivot": [0.3, 0.1, -1],
    }
    yield "transform a point", moved(Block("GeometryTransform", value=POSITION, **placing))
    yield "transform 2", moved_flat(Block("GeometryTransform", value=UV, **placing))
    yield (
        "transform 4",
        moved_flat(
            vector(
                "zw", xyzw=Block("GeometryTransform", value=vector("xyzw", xyz=POSITION), **placing)
            )
        ),
    )
    for clamps in (False, True):
        for blends in (False, True):
            at = math(MULTIPLY, vector("xy", x=X, y=Z), 1.7)
            fetch = Block(
                "GeometryTextureFetch",
                texture=TEXTURE,
                coordinates=at,
                clampCoordinates=clamps,
                interpolation=blends,
            )
            yield (
                f"fetch {clamps} {blends}",
                Block("SetColors", geometry=moved(fetch["g"]), colors=fetch),
            )


def _geometry():
    yield "normals", Block("SetNormals", geometry=PATCH, normals=POSITION)
    yield "uvs", Block("SetUVs", geometry=PATCH, uvs=vector("xy", x=Z, y=U))
    yield "colors of 3", Block("SetColors", geometry=PATCH, colors=vector(xy=UV, z=0.5))
    yield (
        "tangents",
        Block("SetTangents", geometry=PATCH, tangents=vector("xyzw", xyz=NORMAL, w=-1)),
    )
    yield "read tangents", moved(vector(xyzw=TANGENT), mesh_block(tangents=True))
    yield "material", Block("SetMaterialID", geometry=PATCH, id=2)
    for name, source in {"loop": LOOP_ID, "face": FACE_ID, "instance": INSTANCE_ID}.items():
        yield f"{name} id of a vertex", moved(source)
    placed = Block(
        "GeometryTransform",
        value=TILE,
        translation=[1, 2, 3],
        rotation=[0.3, 0.5, 0.9],
        scaling=[2, 2, 2],
        pivot=[0.5, 0, 1],
    )
    null = Block("Null")
    yield "merge", Block("MergeGeometry", geometry0=PATCH, geometry1=null, geometry4=placed)
    yield "collection of one", Block("GeometryCollection", geometry1=null, geometry3=placed)
    bounds, info = Block("Bounding", geometry=placed), Block("GeometryInfo", geometry=PATCH)
    yield "bounds", moved(math(MULTIPLY, bounds["min"], math(ADD, bounds["max"], POSITION)))
    yield (
        "info",
        moved(vector(x=as_float(info["verticesCount"]), z=as_float(info["facesCount"])), info),
    )
    cut = Block("Condition", test=LESS, left=Z, right=0.2, ifTrue=POSITION, ifFalse=null["vector"])
    yield "null removes vertices", Block("SetPositions", geometry=PATCH, positions=cut)
    piped = Block(
        "GeometryInterceptor", input=Block("Debug", input=Block("GeometryElbow", input=NORMAL))
    )
    yield "plumbing", moved(Block("TeleportOut", entryPoint=Block("TeleportIn", input=piped)))
    yield "parameters", moved(math(MULTIPLY, constant([1, 2, 3], "push"), integer(2, "times")))


def _instances():
    step = as_float(INSTANCE_ID)
    along = vector(x=step, y=0.5, z=as_float(LOOP_ID))
    turn = Block("RotationX", angle=step)
    repeat = {"instance": TILE, "count": 4}
    yield (
        "repeat",
        Block("Instantiate", position=along, rotation=along, scaling=math(ADD, step, 1), **repeat),
    )
    yield "repeat by matrix", Block("Instantiate", matrix=turn, position=[1, 2, 3], **repeat)
    steps = {"rotation": [0.1, 0.2, 0.3], "scaling": [0.2, 0.2, 0.2]}
    yield "linear", Block("InstantiateLinear", direction=[1, 0.5, 2], **steps, **repeat)
    yield (
        "radial",
        Block(
            "InstantiateRadial",
            radius=3,
            angleStart=0.4,
            angleEnd=4,
            transform=[0.1, 0.5, 0.2],
            **repeat,
        ),
    )
    yield "radial and turning", Block("InstantiateRadial", radius=2, **steps, **repeat)
    yield (
        "radial and uneven",
        Block("InstantiateRadial", radius=2, angleStart=math(MULTIPLY, step, step), **repeat),
    )
    on = {"geometry": PATCH, "instance": TILE}
    yield (
        "on vertices",
        Block("InstantiateOnVertices", offset=NORMAL, rotation=POSITION, scaling=U, **on),
    )
    yield (
        "on vertices by matrix",
        Block("InstantiateOnVertices", matrix=Block("Align", target=NORMAL), **on),
    )
    twice = Block("MergeGeometry", geometry0=TILE, geometry1=TILE, geometry2=PATCH)
    ids = vector(x=as_float(VERTEX_ID), y=step, z=as_float(LOOP_ID))
    for removes in (False, True):
        yield (
            f"duplicates {removes}",
            Block(
                "InstantiateOnVertices",
                geometry=twice,
                instance=TILE,
                offset=ids,
                removeDuplicatedPositions=removes,
            ),
        )
    dense = Block("Condition", test=LESS, left=X, right=0.1)
    yield "density of 0 or 1", Block("InstantiateOnVertices", density=dense, offset=ids, **on)
    either = Block("Condition", test=LESS, left=Z, ifTrue=TILE, ifFalse=mesh_block("other", 3))
    yield "either instance", Block("InstantiateOnVertices", geometry=PATCH, instance=either)
    some = Block("Condition", test=LESS, left=Z, ifTrue=TILE, ifFalse=Block("Null"))
    yield (
        "some instances",
        Block("InstantiateOnVertices", geometry=PATCH, instance=some, offset=ids),
    )
    for afresh in (False, True):
        bent = moved(math(MULTIPLY, NORMAL, step), TILE, evaluateContext=afresh)
        yield f"evaluate context {afresh}", Block("InstantiateLinear", instance=bent, count=3)
    row = Block("Instantiate", instance=TILE, count=2, position=along)
    yield "nested", Block("Instantiate", instance=row, count=3, rotation=along)


def _normals():
    """Babylon's normals have any length, and lean. Each case moves vertices along them."""
    uneven = {"scaling": [2, 0.5, -1.3], "rotation": [0.3, 0.5, 0.9]}
    stretched = Block("GeometryTransform", value=PATCH, **uneven)
    ball = Block("Sphere", diameterX=2, diameterY=0.5, segments=3)
    row = Block("InstantiateLinear", instance=TILE, count=3, scaling=[0.5, 0, 1])
    surfaces = {
        "scaled": Block("GeometryTransform", value=PATCH, scaling=[3, 3, 3]),
        "stretched": stretched,
        "stretched twice": Block("GeometryTransform", value=moved(X, stretched), **uneven),
        "set": Block("SetNormals", geometry=PATCH, normals=POSITION),
        "computed": Block("ComputeNormals", geometry=stretched),
        "instanced": row,
        "merged": Block("MergeGeometry", geometry0=stretched, geometry1=row),
        "subdivided": Block("Subdivide", geometry=stretched),
        "subdivided flat": Block("Subdivide", geometry=stretched, flatOnly=True),
        "sphere": ball,
        "icosphere": Block("IcoSphere", radiusX=2, radiusY=0.5, subdivisions=2),
        "cone": Block("Cylinder", diameterTop=0.3, tessellation=5),
        "capsule": Block("Capsule", height=2, radius=0.4, tessellation=5),
        "torus": Block("Torus", tessellation=5),
    }
    for name, surface in surfaces.items():
        yield f"along normals, {name}", moved(NORMAL, surface)
    yield (
        "instances along normals",
        Block("InstantiateOnVertices", geometry=stretched, instance=TILE, offset=NORMAL),
    )


CASES = {
    name: graph
    for cases in (_numbers, _vectors, _geometry, _instances, _normals)
    for name, graph in cases()
}


class Composer:
    """Graphs from a seed. Their values are continuous and modest, so rounding cannot grow."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def pick(self, depth, leaves, branches):
        return self.rng.choice(branches if depth > 0 and self.rng.random() < 0.85 else leaves)()

    def triple(self):
        return [round(self.rng.uniform(-1, 1), 3) for _ in range(3)]

    def number(self, depth, sources):
        rng = self.rng

        def number():
            return self.number(depth - 1, sources)

        def point():
            return self.point(depth - 1, sources)

        leaves = [lambda: constant(rng.uniform(-1, 1)), lambda: rng.choice(sources)]
        return self.pick(
            depth,
            leaves,
            [
                lambda: math(rng.choice([ADD, SUBTRACT, MULTIPLY, MAX, MIN]), number(), number()),
                lambda: trigonometry(rng.choice([0, 1, 2, 10, 14, 15]), number()),
                lambda: Block(
                    rng.choice(["GeometryDot", "GeometryDistance"]), left=point(), right=point()
                ),
                lambda: Block("GeometryClamp", value=number(), min=-0.5, max=number()),
                lambda: Block("GeometrySmoothStep", value=number(), edge0=-1),
                lambda: Block(
                    "GeometryEase",
                    type=rng.randrange(3, 18),
                    input=Block("GeometryClamp", value=number()),
                ),
                lambda: Block("MapRange", value=number(), fromMin=-2, toMax=number()),
                lambda: vector(rng.choice("xyz"), xyz=point()),
            ],
        )

    def point(self, depth, sources):
        rng = self.rng

        def number():
            return self.number(depth - 1, sources)

        def point():
            return self.point(depth - 1, sources)

        leaves = [
            lambda: constant(self.triple()),
            lambda: vector(x=number(), y=number(), z=number()),
        ]
        return self.pick(
            depth,
            leaves,
            [
                leaves[1],
                lambda: math(
                    rng.choice([ADD, SUBTRACT, MULTIPLY, MAX, MIN]),
                    point(),
                    rng.choice([point, number])(),
                ),
                lambda: Block("GeometryCross", left=point(), right=point()),
                lambda: Block("GeometryLerp", left=point(), right=point(), gradient=number()),
                lambda: Block(
                    "GeometryTransform", value=point(), rotation=point(), pivot=self.triple()
                ),
                lambda: Block("TeleportOut", entryPoint=Block("TeleportIn", input=point())),
            ],
        )

    def geometry(self, depth):
        rng = self.rng
        of_vertex = [X, Y, Z, U, vector("y", xyz=NORMAL), Block("Noise", scale=rng.uniform(0.5, 2))]
        of_copy = [as_float(INSTANCE_ID), as_float(LOOP_ID)]

        def geometry():
            return self.geometry(depth - 1)

        def gentle(sources):
            return trigonometry(1, self.point(2, sources))

        def copies(kind, **settings):
            return Block(kind, instance=geometry(), count=rng.randint(1, 3), **settings)

        return self.pick(
            depth,
            [lambda: TILE, lambda: PATCH],
            [
                lambda: moved(gentle(of_vertex), geometry(), evaluateContext=rng.random() < 0.7),
                lambda: Block(
                    "SetUVs", geometry=geometry(), uvs=vector("xy", xyz=gentle(of_vertex))
                ),
                lambda: Block(
                    "SetColors", geometry=geometry(), colors=trigonometry(2, gentle(of_vertex))
                ),
                lambda: Block(
                    "GeometryTransform",
                    value=geometry(),
                    translation=self.triple(),
                    rotation=self.triple(),
                    scaling=[rng.uniform(0.5, 1.5)] * 3,
                ),
                lambda: Block("MergeGeometry", geometry0=geometry(), geometry2=geometry()),
                lambda: copies("Instantiate", position=gentle(of_copy), rotation=gentle(of_copy)),
                lambda: copies(
                    "InstantiateLinear", direction=self.triple(), rotation=self.triple()
                ),
                lambda: copies(
                    "InstantiateRadial", radius=rng.randint(1, 2), rotation=self.triple()
                ),
                lambda: Block(
                    "InstantiateOnVertices",
                    geometry=TILE,
                    instance=geometry(),
                    rotation=gentle(of_vertex + of_copy),
                    scaling=[0.5] * 3,
                ),
            ],
        )
