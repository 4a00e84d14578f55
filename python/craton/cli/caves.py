"""Makes caves from a seed, and prints them or writes a file.

examples:
  craton caves --seed 7
  craton caves --seed grotto --size 120x80 --tunnel -o grotto.glb
"""

from argparse import ArgumentParser, Namespace

from .._tiles.generate import CAVES, caves
from . import levels

_HELPS = {
    "fill_chance": "that a cell starts as wall",
    "steps": "of smoothing",
    "birth_limit": "a floor with more walls round it becomes wall",
    "death_limit": "a wall with fewer becomes floor",
    "keep_largest": "keep the small caves too",
    "tunnel": "join all the caves with corridors",
}


def add_arguments(parser: ArgumentParser) -> None:
    levels.add_arguments(parser, CAVES, _HELPS)


def run(options: Namespace) -> str:
    return levels.run(options, caves, CAVES)
