"""The WebAssembly module gives Python's results, bit for bit."""

import json
import runpy

import numpy as np
import pytest

import craton as ct
from craton import nodes as g
from support.babylon import Block, build_in_babylon
from support.common import ROOT, digest
from support.models import CHECKER, encoded, square_with
from support.wasm import evaluate
from support.worlds import quiet_world

LAND = (30 * ct.noise("perlin", seed=2**64 - 3, fractal="fbm") + ct.presets.hills()).warp(seed=9)
X, Y, Z = np.random.default_rng(1).uniform(-90, 90, (3, 50))
POINTS = {"x": X.tolist(), "y": Y.tolist(), "z": Z.tolist()}


def mesh_digest(mesh):
    names = "positions", "normals", "uvs", "colors", "surfaces", "tangents", "indices"
    parts = [getattr(mesh, name) for name in names]
    return digest(*(b"-" if part is None else part for part in parts))


def chunk_summary(chunk):
    return [*chunk.key, chunk.lod, chunk.origin.tolist(), mesh_digest(chunk.mesh)]


def test_noises_and_presets_take_options_by_name():
    types = ["simplex", "supersimplex", "perlin", "value", "value_cubic", "cellular"]
    presets = ["hills", "mountains", "dunes", "archipelago", "canyons"]
    found = evaluate(
        """
        const options = { fractal: "Ridged", octaves: 3, weightedStrength: 0.3, period: null };
        return [
          ...types.map((type) => craton.noise({ type, ...options })),
          ...presets.map((name) => craton[name]({ seed: "isle", height: 70 })),
          craton.noise(),
        ].map((field) => digest(field.grid(37, 21, { start: [-5, 10n ** 9n], step: 7.5 })));
        """,
        types=types,
        presets=presets,
    )
    fields = [
        *(ct.noise(kind, fractal="ridged", octaves=3, weighted_strength=0.3) for kind in types),
        *(getattr(ct.presets, name)(seed="isle", height=70) for name in presets),
        ct.noise(),
    ]
    assert found == [digest(field.grid(37, 21, start=(-5, 10**9), step=7.5)) for field in fields]


def test_seeds_mean_what_they_do_in_python():
    found = evaluate(
        r"""
        const large = [2 ** 53 - 1, 2n ** 63n + 1n, 2n ** 70n + 5n];
        const seeds = [7, "7", -1, ...large, "", "île 🌋", "a\0b"];
        return seeds.map((seed) => digest(craton.noise({ seed }).grid(8, 8)));
        """
    )
    seeds = [7, "7", -1, 2**53 - 1, 2**63 + 1, 2**70 + 5, "", "île 🌋", "a\0b"]
    assert found == [digest(ct.noise(seed=seed).grid(8, 8)) for seed in seeds]
    assert len(set(found)) == len(seeds)


def test_a_fields_recipe_reads_the_same_on_grids_and_points():
    found = evaluate(
        """
        const field = craton.fieldFromRecipe(recipe);
        const volume = field.grid3(5, 6, 7, { start: [1, 2, 3], step: [0.5, 1, 2] });
        const arrays = [field.grid(70, 3), volume, field.points(x, z), field.points(x, y, z)];
        return [digest(...arrays), field.valueAt(3, 4), field.valueAt(3, 0, 4), field.toRecipe()];
        """,
        recipe=LAND.to_json(),
        **POINTS,
    )
    volume = LAND.grid3(5, 6, 7, start=(1, 2, 3), step=(0.5, 1, 2))
    arrays = LAND.grid(70, 3), volume, LAND(X, Z), LAND(X, Y, Z)
    assert found == [digest(*arrays), LAND(3, 4), LAND(3, 0, 4), LAND.to_json()]


def test_a_recipe_may_be_text_bytes_or_parsed():
    field = LAND * ct.constant(-0.0)
    found = evaluate(
        """
        const bytes = new TextEncoder().encode(recipe);
        const forms = [recipe, bytes, bytes.buffer, Buffer.from(recipe), JSON.parse(recipe)];
        return forms.map((form) => digest(craton.fieldFromRecipe(form).grid(9, 9)));
        """,
        recipe=field.to_json(),
    )
    assert found == [digest(field.grid(9, 9))] * 5


def test_chunks_edits_and_queries():
    found = evaluate(
        """
        const options = { chunkSize: 50, resolution: 16, skirt: 2, colors: { snowLine: 20 } };
        const terrain = craton.terrain(craton.fieldFromRecipe(recipe), options);
        terrain.edit(5, 6, { brush: "crater", radius: 30 });
        const chunks = [
          terrain.chunk(0, 0), terrain.chunk(-3e9, 2, { lod: 1, neighborLods: [0, 2, 3, 1] }),
        ];
        return [
          chunks.map(({ x, z, lod, origin, mesh }) => [x, z, lod, origin, meshDigest(mesh)]),
          digest(terrain.heightsAt(x, z), terrain.normalsAt(x, z, 2)),
          [terrain.heightAt(1, 2, 1), terrain.normalAt(1, 2)],
          [terrain.chunkSize, terrain.resolution, terrain.maxLod, terrain.toRecipe()],
        ];
        """,
        recipe=LAND.to_json(),
        **POINTS,
    )
    terrain = ct.Terrain(LAND, 50, 16, skirt=2, colors={"snow_line": 20})
    terrain.edit("crater", 5, 6, radius=30)
    chunks = terrain.chunk(0, 0), terrain.chunk(-3 * 10**9, 2, 1, neighbor_lods=(0, 2, 3, 1))
    assert found == [
        [chunk_summary(chunk) for chunk in chunks],
        digest(terrain.height_at(X, Z), terrain.normal_at(X, Z, 2)),
        [terrain.height_at(1, 2, 1), terrain.normal_at(1, 2).tolist()],
        [50, 16, 4, terrain.to_json()],
    ]


def test_a_streamer_reports_the_same_changes():
    layers = [ct.Layer("#607a42"), ct.Layer("white", min_height=20)]
    terrain = ct.Terrain(LAND, 32, 8, layers=layers)
    walk = [(0, 0, 3), (0, 0, None), *((-40 * step, 25 * step, 6) for step in range(1, 8))]
    found = evaluate(
        """
        const streamer = craton.terrainFromRecipe(recipe).streamer(
          { loadRadius: 4, unloadRadius: 4.5, lodDistances: [1, 2] });
        const summary = ({ x, z, lod, origin, mesh, weights }) =>
          [x, z, lod, origin, meshDigest(mesh), digest(weights)];
        // Summed up afterwards, so that a later update must have left earlier chunks alone.
        return walk.map(([x, z, budget]) => ({
          ...streamer.update(x, z, { budget }),
          state: [streamer.chunkCount, streamer.fogDistance, streamer.heightAt(x, z)],
        })).map(({ added, updated, removed, pending, state }) => [
          added.map(summary), updated.map(summary), removed.map(({ key }) => key), pending, state,
        ]);
        """,
        recipe=terrain.to_json(),
        walk=walk,
    )
    streamer = terrain.streamer(4, 4.5, (1, 2))
    for (x, z, budget), (added, updated, removed, pending, state) in zip(walk, found, strict=True):
        changes = streamer.update(x, z, budget)
        for theirs, ours in (added, changes.added), (updated, changes.updated):
            assert theirs == [[*chunk_summary(chunk), digest(chunk.weights)] for chunk in ours]
        assert removed == [f"{cx},{cz}" for cx, cz in changes.removed]
        assert pending == changes.pending
        assert state == [len(streamer.chunks), streamer.fog_distance, streamer.height_at(x, z)]
    assert all(any(step[part] for step in found) for part in range(4))


def test_every_kind_of_recipe_builds_the_same_glb():
    fence = runpy.run_path(str(ROOT / "examples" / "graphs" / "fence.py"))["graph"].to_json()
    cases = [
        ("field", LAND.to_json(), {}),
        ("terrain", ct.Terrain(LAND, colors=True).to_json(), {"size": [100, 60]}),
        ("graph", fence, {"seed": "old"}),
        ("graph", fence, {"instances": True}),
        ("graph", build_in_babylon({"ring": Block("Torus")})["ring"].text, {}),
    ]
    found = evaluate(
        """
        return cases.map(([, recipe, { size, ...options }]) => {
          const scene = craton.build(recipe, { size, ...options });
          const files = [scene.toGLB(), scene.toGLB({ instancing: false, sun: true })];
          return [craton.kindOf(recipe), digest(...files), meshDigest(scene.toMesh())];
        });
        """,
        cases=cases,
    )
    for (kind, recipe, options), result in zip(cases, found, strict=True):
        scene = ct.build(recipe, **options)
        files = scene.to_glb(), scene.to_glb(instancing=False, sun=True)
        assert result == [kind, digest(*files), mesh_digest(scene.to_mesh())]


def test_a_graph_takes_every_type_of_parameter():
    def open_(name, kind):
        return g.parameter(name, type=kind)

    lift = g.sample(open_("ground", "field"), g.position) + g.parameter("lift", 2)
    paint = g.texture(open_("mask", "texture"), (0.4, 0.3)).rgb * g.parameter("tint", "#ffffff")
    part = open_("part", "geometry").transform(open_("shift", "vector3")).set_colors(paint)
    part = part.transform(matrix=open_("turn", "matrix"))
    graph = g.point_list(open_("spots", "points")).set_positions(g.position + lift)
    graph = part.instance_on_vertices(graph, scale=g.random(1, 2))
    box, spots = ct.shapes.box(), np.arange(12.0).reshape(4, 3) ** 2
    mask = np.arange(24, dtype=np.uint8).reshape(2, 3, 4) * 10
    turn = np.array([[0, 0, 1, 5], [0, 1, 0, 0], [-1, 0, 0, 2], [0, 0, 0, 1.0]])
    listed, mesh, scene, plain = evaluate(
        """
        const parameters = {
          ground: craton.noise({ seed: 4 }), tint: "#b9946a", shift: 3, part, spots, turn,
          mask: { width: 3, height: 2, data: Uint8ClampedArray.from(mask) }, lift: undefined,
        };
        return [
          craton.parametersOf(recipe),
          meshDigest(craton.build(recipe, { seed: 5, parameters }).toNodes()[1].mesh),
          digest(craton.build(recipe, { seed: 5, parameters, instances: true }).toGLB()),
          digest(craton.build(plain, { parameters: {} }).toGLB()),
        ];
        """,
        recipe=graph.to_json(),
        plain=g.box().to_json(),
        part={
            n: getattr(box, n).ravel().tolist() for n in ("positions", "normals", "uvs", "indices")
        },
        spots=spots.ravel().tolist(),
        turn=turn.ravel().tolist(),
        mask=mask.ravel().tolist(),
    )
    values = {"ground": ct.noise(seed=4), "tint": "#b9946a", "shift": 3, "part": box}
    values |= {"spots": spots, "turn": turn, "mask": mask}
    assert {each["name"]: each["type"] for each in listed} == graph.parameter_types
    optional = {each["name"]: each["default"] for each in listed if not each["required"]}
    assert optional == {"lift": 2, "tint": [1, 1, 1]}
    assert mesh == mesh_digest(graph.build(values, seed=5))
    assert scene == digest(graph.build_scene(values, seed=5).to_glb())
    assert plain == digest(ct.build(g.box().to_json()).to_glb())


def test_heights_beside_a_recipe_are_given_by_name(tmp_path):
    terrain = ct.Terrain(ct.heightmap(33, 33, seed=3, max=40), 16, 8)
    terrain.save(tmp_path / "île.json")
    (heights,) = tmp_path.glob("*.r32")
    *found, missing, short, changed = evaluate(
        """
        const recipe = readFileSync(`${folder}/île.json`);
        const bytes = readFileSync(`${folder}/${name}`);
        const fault = (files) => {
          try { craton.build(recipe, { files }); }
          catch (error) { return [error.code, error.message]; }
        };
        const files = { [name]: bytes };
        return [
          meshDigest(craton.terrainFromRecipe(recipe, { files }).chunk(1, 0).mesh),
          digest(craton.build(recipe, { files }).toGLB()),
          fault(), fault({ [name]: bytes.subarray(4) }),
          fault({ [name]: new Float32Array(33 * 33) }),
        ];
        """,
        folder=str(tmp_path),
        name=heights.name,
    )
    built = ct.build(tmp_path / "île.json")
    assert found == [mesh_digest(terrain.chunk(1, 0).mesh), digest(built.to_glb())]
    assert missing[0] == "file"
    assert f"it needs '{heights.name}': pass its bytes in `files`" in missing[1]
    assert "does not have the 4356 bytes" in short[1]
    assert "the heights have changed" in changed[1]


@pytest.fixture(scope="module")
def both_worlds():
    world = quiet_world("isle")
    found = evaluate(
        """
        const stages = new Set();
        const scene = craton.build(recipe, { onProgress: (stage) => void stages.add(stage) });
        const nodes = scene.toNodes().map((node) => ({
          ...node,
          parent: node.parent?.name ?? null,
          mesh: node.mesh && meshDigest(node.mesh),
          instances: node.instances && node.instances.length / 10,
          colliders: node.colliders.map(({ shape, offset, heightmap }) =>
            [shape, offset, heightmap && digest(heightmap.heights)]),
        }));
        return { glb: digest(scene.toGLB()), nodes, sky: scene.environment, stages: [...stages] };
        """,
        recipe=json.dumps(world.recipe),
    )
    return world.scene, found


def test_a_whole_world_has_the_same_glb(both_worlds):
    scene, found = both_worlds
    assert found["glb"] == digest(scene.to_glb())
    assert found["stages"]


def test_a_worlds_nodes_and_sky_are_pythons(both_worlds):
    scene, found = both_worlds
    assert found["sky"]["fogEnd"] == scene.environment.fog_end
    assert found["sky"]["sunColor"] == scene.environment.sun_color
    for node, theirs in zip(scene.walk(), found["nodes"], strict=True):
        assert (theirs["name"], theirs["parent"]) == (node.name, node.parent and node.parent.name)
        assert theirs["worldMatrix"] == node.matrix.T.ravel().tolist()
        assert theirs["mesh"] == (node.mesh and mesh_digest(node.mesh))
        assert theirs["instances"] == (None if node.instances is None else len(node.instances))
        light = theirs["light"] and (theirs["light"]["intensity"], theirs["light"]["color"])
        assert light == (node.light and (node.light.intensity, node.light.color))
        assert theirs["colliders"] == [
            [each.shape, list(each.offset), each.heightmap and digest(each.heightmap.heights)]
            for each in node.colliders
        ]
    for part in "instances", "light", "colliders":
        assert any(node[part] for node in found["nodes"])


def test_models_read_as_in_python(tmp_path):
    picture = encoded(CHECKER)
    scene = ct.read_scene(square_with(tmp_path, "d 0.5\nmap_Kd a.png", {"a.png": picture}))
    files = {path.name: list(path.read_bytes()) for path in tmp_path.iterdir()}
    expected = digest(scene.to_glb())
    scene.add(name="chest", kind="prop", extras={"loot": 3})
    found = evaluate(
        """
        for (const name in files) files[name] = new Uint8Array(files[name]);
        const fromObj = craton.readScene(files["a.obj"], { name: "a.obj", files });
        const [, square, { kind, extras }] = craton.readScene(new Uint8Array(glb)).toNodes();
        const [{ name, alphaMode, textures }] = square.materials;
        const picture = digest(textures.color.bytes);
        return [digest(fromObj.toGLB()), kind, extras, name, alphaMode, picture];
        """,
        files=files,
        glb=list(scene.to_glb()),
    )
    assert found == [expected, "prop", {"loot": 3}, "m", "blend", digest(picture)]


def test_a_guided_recipe_has_the_same_glb():
    ring, line = [(-250, -200), (260, -180), (240, 250), (-220, 230)], [(-200, 0), (190, 70)]
    guides = [
        ct.guides.Land(ring, holes=[[(150, 150), (200, 150), (170, 200)]]),
        ct.guides.Sea(np.eye(4), size=90, center=(-220, -180)),
        ct.guides.Ridge(line, height=50),
        ct.guides.Lake(ct.distance((100, -100)) < 35),
        ct.guides.River([(0, 20), (-20, -120), (0, -260)]),
        ct.guides.Village("Ashby", at=(-100, 140), houses=4),
        ct.guides.Site("keep", at=(60, 160), radius=20, road=True, model=ct.shapes.box(size=8)),
        ct.guides.Paint("conifer", [(-200, -150), (-60, -150), (-90, -40)]),
    ]
    world = quiet_world("isle", resolution=97, size=700, guides=guides, forests={"seed": 9})
    found = evaluate(
        "return digest(craton.build(JSON.parse(recipe)).toGLB());",
        recipe=world.to_json(),
    )
    assert found == digest(world.scene.to_glb())
