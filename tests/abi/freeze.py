"""Freezes the public surface for a release: `PYTHONPATH=tests python -m abi.freeze`."""

import argparse
import shutil
import sys

import craton as ct
from abi import c_surface, facts, javascript_surface, python_surface
from abi.facts import FROZEN, Facts
from craton.cli import _make_parser
from support.common import ROOT

HEADERS = ROOT / "include" / "craton"
DECLARATIONS = ROOT / "wasm" / "craton.d.ts"

LISTED = {
    "tables.txt": c_surface.table_facts,
    "python.txt": lambda: python_surface.package_facts(ct),
    "command-line.txt": lambda: python_surface.command_facts(_make_parser()),
}
PARTS = ["craton", DECLARATIONS.name, *LISTED]
"""The contents of `frozen/` that are compared with the product."""


def breaks_in(part: str) -> list[str]:
    return facts.breaks(*_frozen_and_current(part))


def _frozen_and_current(part: str) -> tuple[Facts, Facts]:
    if part == "craton":
        return c_surface.header_facts(FROZEN / part), c_surface.header_facts(HEADERS)
    if part == DECLARATIONS.name:
        old, new = (path.read_text("utf-8") for path in (FROZEN / part, DECLARATIONS))
        return javascript_surface.declaration_facts(old), javascript_surface.declaration_facts(new)
    return facts.read(part), LISTED[part]()


def freeze() -> None:
    listed = {name: find() for name, find in LISTED.items()}
    shutil.rmtree(FROZEN, ignore_errors=True)
    shutil.copytree(HEADERS, FROZEN / "craton", copy_function=shutil.copyfile)
    shutil.copyfile(DECLARATIONS, FROZEN / DECLARATIONS.name)
    for name, found in listed.items():
        facts.write(found, name)
    code = c_surface.code_in(HEADERS)
    for name, macro, items in (
        ("functions.inc", "FUNCTION", sorted(c_surface.prototypes(code))),
        ("topics.inc", "TOPIC", c_surface.option_topics(code)),
    ):
        (FROZEN / name).write_text("".join(f"{macro}({item})\n" for item in items), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--allow-breaks", action="store_true", help="for a new major version")
    if not parser.parse_args().allow_breaks and FROZEN.exists():
        broken = [line for part in PARTS for line in breaks_in(part)]
        if broken:
            sys.exit(
                "\n".join([*broken, "Nothing was frozen. Mend these, or pass --allow-breaks."])
            )
    freeze()


if __name__ == "__main__":
    main()
