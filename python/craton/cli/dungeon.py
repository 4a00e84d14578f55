"""Makes rooms and corridors from a seed, and prints them or writes a file.

examples:
  craton dungeon --seed 7
  craton dungeon --seed crypt --size 100x60 --loops 0.3 -o crypt.tmj
"""

from argparse import ArgumentParser, Namespace

from .._tiles.generate import DUNGEON, dungeon
from . import levels

_HELPS = {
    "attempts": "rooms to try",
    "min_room_size": "in cells",
    "max_room_size": "in cells",
    "loops": "extra corridors for each room",
    "doors": "leave the doorways open",
}


def add_arguments(parser: ArgumentParser) -> None:
    levels.add_arguments(parser, DUNGEON, _HELPS)


def run(options: Namespace) -> str:
    return levels.run(options, dungeon, DUNGEON)
