"""What Python tells a page about endless terrain."""

import json

import numpy as np
import pytest

import craton as ct
from craton._scene.instances import INSTANCE
from craton.cli.view import subject_for
from craton.viewer.streamed import BUDGET, MOST_CLIENTS
from craton.viewer.terrain import TerrainSubject


class Page:
    """Keeps chunks as the viewer does."""

    def __init__(self, subject, name="page"):
        self.subject, self.name, self.sequence = subject, name, 0
        self.chunks, self.patterns, self.models = {}, {}, []

    def ask(self, x, z, budget=BUDGET):
        params = {"client": self.name, "sequence": self.sequence, "x": x, "z": z, "budget": budget}
        answer, (data, *_) = self.subject.answer("chunks", params)
        answer = json.loads(json.dumps(answer))
        self.sequence += 1
        for key in list(self.chunks) if answer["reset"] else answer["removed"]:
            del self.chunks[tuple(key)]
        for pattern in answer["patterns"]:
            indices = np.frombuffer(data, "<u2", pattern["count"], pattern["offset"])
            self.patterns[pattern["name"]] = indices
        self.models += [model["name"] for model in answer["models"]]
        for chunk in answer["chunks"]:
            side = chunk["cells"] + 1
            steps = np.frombuffer(data, "u1", 10 * side**2, chunk["offset"])
            planes = steps.cumsum(dtype="u1").reshape(10, -1)
            heights = planes[:4].T.copy().view("<f4").reshape(side, side)
            key = tuple(chunk["key"])
            if things := chunk["things"]:
                batches = things["batches"]
                plants = [np.frombuffer(data, INSTANCE, b["count"], b["offset"]) for b in batches]
            else:
                plants = self.chunks[key]["plants"]
            color = planes[7:].mean(axis=1)
            self.chunks[key] = chunk | {"heights": heights, "plants": plants, "color": color}
        return answer

    def settle(self, x, z):
        while self.ask(x, z)["pending"]:
            pass
        return self

    def plants(self, lods=range(9)):
        """Their x, y and z."""
        found = [
            batch["position"] + np.insert(chunk["origin"], 1, 0)
            for chunk in self.chunks.values()
            for batch in chunk["plants"]
            if chunk["lod"] in lods
        ]
        return np.concatenate([np.empty((0, 3)), *found]).T


def near(field, **options):
    return TerrainSubject(ct.Terrain(field), **{"view_distance": 300, "start": (0, 0)} | options)


@pytest.mark.parametrize("start", [(0, 0), (3e9, -7e8)])
@pytest.mark.parametrize(("size", "cells"), [(64, 64), (44.8, 50), (400, 20), (8, 32)])
def test_a_page_gets_the_terrain_s_own_heights(start, size, cells):
    terrain = ct.Terrain(ct.presets.hills(2), size, cells, skirt=3)
    terrain.edit("crater", *start, radius=30, amount=9)
    subject = TerrainSubject(terrain, start=start, view_distance=1)
    origin = subject.describe()["terrain"]["origin"]
    assert np.abs(subject.spawn[::2]).max() < 500
    chunk = Page(subject).settle(*subject.spawn[::2]).chunks[0, 0]
    steps = np.linspace(0, chunk["span"][0], chunk["cells"] + 1)
    x, z = np.add(origin, chunk["origin"])
    assert np.allclose(
        chunk["heights"], terrain.height_at(x + steps, z + steps[:, None]), atol=1e-3
    )


def test_no_answer_opens_a_crack_or_breaks_the_budget():
    page = Page(near(ct.presets.hills(1), view_distance=500, trees=0))
    for step in range(40):
        before = {key: chunk["lod"] for key, chunk in page.chunks.items()}
        answer = page.ask(20.0 * step, 0, budget=5)
        assert sum(before.get(tuple(c["key"])) != c["lod"] for c in answer["chunks"]) <= 5
        for (x, z), chunk in page.chunks.items():
            if east := page.chunks.get((x + 1, z)):
                assert edge(page, chunk, chunk["cells"]) == edge(page, east, 0)


def edge(page, chunk, column):
    cells = chunk["cells"]
    rows = np.flatnonzero(np.bincount(page.patterns[chunk["pattern"]])[column :: cells + 1])
    return (rows / cells).tolist(), chunk["heights"][rows, column].tolist()


def test_pages_are_followed_apart_and_forgotten_ones_start_again():
    subject = near(ct.presets.hills(1), trees=0)
    first = Page(subject).settle(0, 0)
    keys = set(first.chunks)
    other = Page(subject, "other").settle(1280, 0)
    assert set(other.chunks) == {(x + 10, z) for x, z in keys}
    assert first.ask(0, 0)["chunks"] == []

    first.sequence -= 1  # An answer was lost.
    assert first.ask(0, 0)["reset"]
    for number in range(3 * MOST_CLIENTS):
        Page(subject, str(number)).ask(0, 0, budget=1)
    assert len(subject._clients) == MOST_CLIENTS
    assert first.ask(0, 0)["reset"]
    assert set(first.settle(0, 0).chunks) == keys


def test_plants_stand_on_the_drawn_ground_and_out_of_the_sea():
    terrain = ct.Terrain(ct.presets.archipelago(7) + 300)
    subject = TerrainSubject(terrain, view_distance=300, sea_level=300)
    assert subject.spawn[1] > 300
    page = Page(subject).settle(*subject.spawn[::2])
    assert min(chunk["heights"].min() for chunk in page.chunks.values()) < 300
    x, y, z = page.plants(lods=[0])
    assert len(x) > 200
    assert len(set(zip(x, z, strict=True))) == len(x)
    ground = terrain.height_at(x, z)
    assert ground.min() > 300
    assert (y - ground).max() < 0.2
    assert np.median(ground - y) < 0.3
    assert len(set(page.models)) == len(page.models)


def test_the_style_colours_a_terrain_whatever_it_was_made_from():
    def color(**options):
        subject = near(ct.presets.dunes(3, height=12), view_distance=1, trees=0, **options)
        return Page(subject).settle(0, 0).chunks[0, 0]["color"]

    assert np.argmax(color()) == 1
    assert np.argmax(color(style="desert")) == 0


def test_a_terrain_s_own_paint_is_kept_unless_a_style_is_given():
    terrain = ct.Terrain(ct.constant(0), resolution=4, layers=[ct.Layer("blue")])
    for style, strongest in (None, 2), ("temperate", 1):
        page = Page(TerrainSubject(terrain, view_distance=1, style=style))
        page.ask(0, 0, budget=1)
        assert np.argmax(page.chunks[0, 0]["color"]) == strongest


def test_trees_is_the_share_of_plants_that_stand():
    def places(trees):
        page = Page(near(ct.presets.hills(1), view_distance=1, trees=trees))
        page.ask(0, 0, budget=9)
        return set(map(tuple, page.plants().T))

    whole, some = places(1), places(0.3)
    assert some < whole
    assert len(some) / len(whole) == pytest.approx(0.3, abs=0.08)
    assert not places(0)


@pytest.mark.unsanitized
def test_an_endless_world_is_viewed_from_its_name_or_its_recipe(tmp_path):
    land = ct.EndlessWorld("skye", style=["arctic", "desert"])
    land.save(tmp_path / "land.json")
    named = subject_for("endless", "skye", ["arctic", "desert"]).answer("describe", {})[0]
    loaded = subject_for(str(tmp_path / "land.json"), None).answer("describe", {})[0]
    assert named | {"title": "land.json"} == loaded
    assert loaded["seed"] == "skye"
    assert loaded["terrain"]["fog_end"] >= 10_000


@pytest.mark.parametrize(
    "bad",
    [
        {"client": 5},
        {"client": "a" * 65},
        {"sequence": -1},
        {"budget": 0},
        {"budget": BUDGET + 1},
        {"x": None},
        {"x": "far"},
        {"z": float("nan")},
        {"z": 1e300},
    ],
)
def test_a_bad_request_is_refused_by_name(bad):
    params = {"client": "a", "sequence": 0, "x": 0, "z": 0, "budget": 1} | bad
    with pytest.raises(ct.ArgumentError, match=f"^{next(iter(bad))} "):
        near(ct.constant(0)).answer("chunks", params)


@pytest.mark.parametrize(
    "bad",
    [
        {"start": (1, 2, 3)},
        {"view_distance": -1},
        {"trees": 2},
        {"style": "moss"},
        {"sea_level": "low"},
    ],
)
def test_a_bad_option_is_refused_by_name(bad):
    with pytest.raises(ct.ArgumentError, match=next(iter(bad))):
        near(ct.constant(0), **bad)


def test_a_saved_page_is_a_few_megabytes_and_takes_options(tmp_path):
    terrain = ct.Terrain(ct.presets.hills(3))
    terrain.save(tmp_path / "far.html")
    terrain.save(tmp_path / "near.html", view_distance=400, trees=0)
    assert (tmp_path / "near.html").stat().st_size < (tmp_path / "far.html").stat().st_size < 7e6
    with pytest.raises(ct.ArgumentError, match="only of an"):
        terrain.save(tmp_path / "recipe.json", trees=0)
