"""A world in a few words."""

from typing import TYPE_CHECKING

from .._core.library import lib

if TYPE_CHECKING:
    from .world import World


def _counted(count: int, thing: str, things: str | None = None) -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def contents(world: "World") -> list[str]:
    ground, (across, down), stages = world._ground, world.size, world.stages
    samples = f"{lib.craton_heightmap_width(ground)} x {lib.craton_heightmap_height(ground)}"
    parts = [f"{across:,.0f} x {down:,.0f} m in {samples} samples"]
    if "water" in stages:
        parts += _counted(len(world.rivers), "river"), _counted(len(world.lakes), "lake")
    if "villages" in stages:
        parts.append(_counted(len(world.villages), "village"))
    if "roads" in stages:
        parts += _counted(len(world.roads), "road"), _counted(len(world.bridges), "bridge")
    if "forests" in stages:
        count = lib.craton_buffer_size(world._buffer("SPECIES"))
        parts.append(_counted(count, "plant or rock", "plants and rocks"))
    if world.entrance is not None:
        parts.append("a dungeon")
    return parts
