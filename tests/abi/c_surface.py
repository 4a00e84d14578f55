"""What the C headers declare, and what the library's tables say."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cffi

from abi.facts import AT_LEAST, AT_MOST, Facts, accepts, needs
from craton._core.library import ffi, lib, text_of

PROTOTYPE = re.compile(r"CRATON_API ([^(;#]*\b(craton_\w+)\([^;]*\));")
STRUCT = re.compile(r"typedef struct (\w+) {(.*?)}", re.DOTALL)


def code_in(folder: Path) -> str:
    """All the headers as one text, each after those that it includes, with no comments."""
    seen = set()

    def expand(name: str) -> str:
        if name in seen:
            return ""
        seen.add(name)
        code = re.sub(r"/\*.*?\*/", "", (folder / name).read_text("utf-8"), flags=re.DOTALL)
        return re.sub(r'#include "(.+)"', lambda included: expand(included[1]), code)

    return expand("craton.h")


def prototypes(code: str) -> dict[str, str]:
    """With their parameters' names, so that two of one type cannot swap unnoticed."""
    return {name: _tidy(text) for text, name in PROTOTYPE.findall(code)}


def option_topics(code: str) -> list[str]:
    return sorted(re.findall(r"\bcraton_(\w+)_options_table\(", code))


def header_facts(folder: Path) -> Facts:
    code = code_in(folder)
    facts = {header.name: "header" for header in folder.glob("*.h")} | prototypes(code)
    for text in re.findall(r"typedef [^;{]*;", code):
        facts[re.findall(r"\(\*(\w+)\)|(\w+);", text)[0][0] or text.split()[-1][:-1]] = _tidy(text)
    for name, value in re.findall(r"#define (CRATON_\w+) +([\d(].*)", code):
        if not name.startswith("CRATON_VERSION_"):
            facts[name] = AT_LEAST * name.startswith("CRATON_MAX_") + value.strip()
    for members in re.findall(r"enum {(.*?)}", code, re.DOTALL):
        for member in members.split(","):
            name, value = member.split("=")  # Every value is written out.
            facts[name.strip()] = value.strip()
    return facts | dict(_layouts(code))


def _tidy(text: str) -> str:
    return " ".join(text.split()).replace("( ", "(")


def _layouts(code: str) -> Iterator[tuple[str, str]]:
    parser = cffi.FFI()
    parser.cdef(re.sub(r"^#.*", "", PROTOTYPE.sub("", code), flags=re.MULTILINE))
    for name, _ in STRUCT.findall(code):
        members = dict(parser.typeof(name).fields)
        yield f"sizeof {name}", AT_LEAST * ("struct_size" in members) + str(parser.sizeof(name))
        for member, layout in members.items():
            if member != "reserved":
                yield f"{name}.{member}", f"{layout.type.cname} at {layout.offset}"


def table_facts() -> Facts:
    """Defaults, ranges and choices: of every option, and of every port of a graph's nodes."""
    facts: dict[str, str] = {}
    for function in dir(lib):
        if function.endswith("_options_table"):
            table = getattr(lib, function)()
            for row in table.options[0 : table.count]:
                choices = row.choices[0 : int(row.max) + 1] if row.choices else []
                facts |= _row_facts(f"options {text_of(table.name)}", row, row.count, choices)
    index = 0
    while operation := lib.craton_graph_operation_at(index):
        facts |= _node_facts(operation)
        index += 1
    return facts


def _node_facts(operation: Any) -> Facts:
    node = f"node {text_of(operation.name)}"
    ports = operation.ports[0 : operation.port_count] if operation.port_count else []
    facts = {node: needs([text_of(p.name) for p in ports if not (p.default_count or p.optional)])}
    for port in ports:
        choices: list[Any] = []
        while port.choices and port.choices[len(choices)] != ffi.NULL:
            choices.append(port.choices[len(choices)])
        facts |= _row_facts(node, port, port.default_count, choices)
        types = [str(bit) for bit in range(32) if port.types >> bit & 1]
        facts[f"{node}.{text_of(port.name)} types"] = accepts(types + ["many"] * port.repeats)
    return facts


def _row_facts(owner: str, row: Any, count: int, choices: Any) -> Facts:
    name = f"{owner}.{text_of(row.name)}"
    facts = {name: f"default {list(row.defaults[0:count])}"}
    if choices:
        return facts | {f"{name} {text_of(text)}": f"choice {i}" for i, text in enumerate(choices)}
    return facts | {f"{name} min": f"{AT_MOST}{row.min}", f"{name} max": f"{AT_LEAST}{row.max}"}
