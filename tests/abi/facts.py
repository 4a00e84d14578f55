"""A public surface as named facts, and what counts as breaking one."""

import ast
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

FROZEN = Path(__file__).with_name("frozen")

Facts: TypeAlias = Mapping[str, str]
"""Each value must stay as it is, but for those that start with one of the words below."""

AT_LEAST = "at least "
AT_MOST = "at most "
CALLED = "called as "
"""With a Python parameter list, which may change in ways that no caller can notice."""
NEEDS = "needs "
"""With the names that a caller must give, which may only become fewer."""
ACCEPTS = "accepts "
"""With what a caller may give, which may only become more."""


def write(facts: Facts, name: str) -> None:
    lines = (f"{key}: {value}\n" for key, value in sorted(facts.items()))
    (FROZEN / name).write_text("".join(lines), "utf-8")


def read(name: str) -> Facts:
    return dict(line.split(": ", 1) for line in (FROZEN / name).read_text("utf-8").splitlines())


def breaks(frozen: Facts, current: Facts) -> list[str]:
    """A line for each frozen fact that no longer holds."""
    found = []
    for key, before in frozen.items():
        if key not in current:
            found.append(f"{key} is gone")
        elif current[key] != before:
            found += [f"{key} {change}" for change in _changes(before, current[key])]
    return found


def _changes(before: str, now: str) -> list[str]:
    def both(word: str) -> list[str]:
        return [text.removeprefix(word) for text in (before, now) if text.startswith(word)]

    if len(pair := both(CALLED)) == 2:
        return list(_call_changes(_Parameters(pair[0]), _Parameters(pair[1])))
    if len(pair := both(NEEDS)) == 2:
        old, new = (set(names.strip("[]").split()) for names in pair)
        return [f"now needs {name}" for name in sorted(new - old)]
    if len(pair := both(ACCEPTS)) == 2:
        old, new = (set(names.strip("[]").split()) for names in pair)
        return [f"no longer accepts {name}" for name in sorted(old - new)]
    for word, sign in (AT_LEAST, 1), (AT_MOST, -1):
        if len(pair := both(word)) == 2 and sign * float(pair[1]) >= sign * float(pair[0]):
            return []
    return [f"was `{before}`, and is `{now}`"]


def needs(names: list[str]) -> str:
    return f"{NEEDS}[{' '.join(names)}]"


def accepts(names: list[str]) -> str:
    return f"{ACCEPTS}[{' '.join(names)}]"


class _Parameters:
    def __init__(self, text: str) -> None:
        function = ast.parse(f"def _{text}: ...").body[0]
        assert isinstance(function, ast.FunctionDef)
        given = function.args
        in_order = [*given.posonlyargs, *given.args]
        self.positions = {each.arg: index for index, each in enumerate(in_order)}
        self.keywords = {each.arg for each in [*given.args, *given.kwonlyargs]}
        self.rest = len(in_order) if given.vararg else math.inf
        self.takes_any_keyword = given.kwarg is not None
        defaults = [None] * (len(in_order) - len(given.defaults)) + given.defaults
        self.defaults = {
            each.arg: default and ast.unparse(default)
            for each, default in zip(
                in_order + given.kwonlyargs, defaults + given.kw_defaults, strict=True
            )
        }


def _call_changes(old: _Parameters, new: _Parameters) -> Iterator[str]:
    for name, default in old.defaults.items():
        if name not in new.defaults:
            yield f"has lost {name}"
        elif name in old.positions and new.positions.get(name) != old.positions[name]:
            yield f"has moved {name}"
        elif name in old.keywords - new.keywords:
            yield f"no longer takes {name} by name"
        elif default not in (None, new.defaults[name]):
            yield f"has changed the default of {name} from {default} to {new.defaults[name]}"
    for name, default in new.defaults.items():
        if default is None and name not in old.defaults:
            yield f"now needs {name}"
    if old.rest not in (math.inf, new.rest):
        yield "has lost or moved its *arguments"
    if old.takes_any_keyword and not new.takes_any_keyword:
        yield "has lost its **keywords"
