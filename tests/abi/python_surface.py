"""What the Python package and the command line offer."""

import argparse
import dataclasses
import enum
import inspect
import re
from collections.abc import Iterator
from pathlib import PurePath
from types import ModuleType
from typing import Any

from abi.facts import CALLED, Facts, needs

OPERATOR = re.compile(
    r"__(r?(add|sub|mul|matmul|truediv|floordiv|mod|pow|and|or|xor)|neg|pos|abs|invert|[lg][te]"
    r"|call|len|iter|getitem|setitem|contains|enter|exit|array)__"
)


def package_facts(module: ModuleType, prefix: str = "ct") -> Facts:
    facts: dict[str, str] = {}
    for name in module.__all__:
        thing, path = getattr(module, name), f"{prefix}.{name}"
        if inspect.ismodule(thing):
            facts |= package_facts(thing, path)
        elif inspect.isclass(thing):
            facts |= _class_facts(thing, path)
        else:
            facts[path] = _call(thing) if inspect.isroutine(thing) else type(thing).__name__
    return facts


def _call(function: Any) -> str:
    signature = inspect.signature(function)
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in signature.parameters.items()
        if name != "self" and not name.startswith("_")
    ]
    return f"{CALLED}{signature.replace(parameters=parameters, return_annotation=signature.empty)}"


def _class_facts(cls: type, path: str) -> Iterator[tuple[str, str]]:
    for base in cls.__mro__[1:-1]:
        is_ours = base.__module__ == "craton"
        if (is_ours or base.__module__ == "builtins") and not base.__name__.startswith("_"):
            yield f"{path} is a {base.__name__}", "base"
    if issubclass(cls, enum.Enum):
        yield from ((f"{path}.{member.name}", repr(member.value)) for member in cls)
        return
    yield path, "exception" if issubclass(cls, BaseException) else _call(cls)
    if hasattr(cls, "_fields"):
        yield f"{path} unpacks", " ".join(cls._fields)  # One more would break `a, b = result`.
    for owner in reversed(cls.__mro__):
        if owner.__module__.partition(".")[0] == "craton":
            yield from _member_facts(owner, path)


def _member_facts(owner: type, path: str) -> Iterator[tuple[str, str]]:
    members = dict.fromkeys(_instance_attributes(owner)) | dict(vars(owner))
    for name, member in members.items():
        if name.startswith("_") and not OPERATOR.fullmatch(name):
            continue
        if isinstance(member, classmethod | staticmethod):
            yield f"{path}.{name} needs no instance", "yes"
        if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield f"{path}.{name}", _call(getattr(owner, name))
        elif member is not None or not name.startswith("_"):
            yield f"{path}.{name}", "attribute"
        if isinstance(member, property) and member.fset:
            yield f"{path}.{name} can be set", "yes"


def _instance_attributes(owner: type) -> list[str]:
    names = list(inspect.get_annotations(owner))
    start = inspect.unwrap(vars(owner).get("__init__", None))
    if inspect.isfunction(start) and not dataclasses.is_dataclass(owner):
        for targets in re.findall(r"^ +(self\.[^=(]+) = ", inspect.getsource(start), re.MULTILINE):
            names += re.findall(r"self\.(\w+)", targets)
    return names


def command_facts(parser: argparse.ArgumentParser, path: str = "craton") -> Facts:
    facts: dict[str, str] = {}
    required, position = [], 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                facts |= command_facts(command, f"{path} {name}")
            continue
        position += not action.option_strings
        names = action.option_strings or [f"<{position}>"]
        required += names[-1:] * action.required
        default = str(action.default) if isinstance(action.default, PurePath) else action.default
        count = 1 if action.nargs is None else action.nargs
        for name in names:
            given = "" if default in (None, argparse.SUPPRESS) else f", default {default!r}"
            facts[f"{path} {name}"] = f"takes {count}{given}"
        facts |= {f"{path} {names[-1]} {choice}": "choice" for choice in action.choices or ()}
    return facts | {path: needs(required)}
