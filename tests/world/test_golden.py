"""Worlds, and those that users stored, give the hashes in tests/c/golden/worlds.inc."""

import pytest

from support import world_hashes
from support.common import SIMD_LEVELS, configured


@pytest.mark.parametrize("name", [name for name in world_hashes.RECIPES if "full/" not in name])
def test_golden_hashes(name):
    table = world_hashes.table()
    expected = {part: table[part] for part in table if part.startswith(f"{name}/")}
    # The golden program runs its own worlds on every level.
    levels = SIMD_LEVELS[-1:] if name.startswith("world/") else SIMD_LEVELS
    for simd in levels:
        for threads in 1, 4:
            with configured(simd=simd, threads=threads):
                found = world_hashes.hashes_of(name)
            assert world_hashes.changes(expected, found) == [], f"{simd} with {threads} threads"


@pytest.mark.unsanitized
def test_the_default_worlds_golden_hashes():
    assert world_hashes.hashes_of("full/default").items() <= world_hashes.table().items()


def test_the_table_holds_no_other_world():
    worlds = {"/".join(part.split("/")[:2]) for part in world_hashes.table()}
    assert worlds == set(world_hashes.RECIPES)
