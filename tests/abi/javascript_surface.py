"""What craton.d.ts declares. `make test-wasm` holds the module itself to that file."""

import re
from collections.abc import Iterator

from abi.facts import Facts, needs

BLOCK = re.compile(r"^export (?:interface|class) (\w+)(.*?) {\n(.*?)^}", re.DOTALL | re.MULTILINE)
LITERALS = re.compile(r'(\|? ?"\w+" ?)+')


def declaration_facts(text: str) -> Facts:
    code = re.sub(r"/\*.*?\*/|///[^\n]*", "", text, flags=re.DOTALL)
    facts: dict[str, str] = {}
    for name, heritage, body in BLOCK.findall(code):
        members = _statements(body)
        facts[name] = heritage.strip() or "declared"
        facts |= (fact for member in members for fact in _member_facts(name, member))
        if name.endswith("Options"):
            facts[f"{name} members"] = needs(re.findall(r"^(\w+):", "\n".join(members), re.M))
    for statement in _statements(BLOCK.sub("", code)):
        if alias := re.fullmatch(r"export type (\w+) = (.*)", statement):
            facts |= _type_facts(alias[1], alias[2])
        else:
            facts[statement] = "declared"
    return facts


def _statements(code: str) -> list[str]:
    return [" ".join(part.split()) for part in code.split(";\n") if part.strip()]


def _member_facts(owner: str, member: str) -> Iterator[tuple[str, str]]:
    if found := re.fullmatch(r"((?:readonly )?\w+\??): (.*)", member):
        yield from _type_facts(f"{owner}.{found[1]}", found[2])
    else:
        yield f"{owner}.{member}", "declared"  # A method. Each overload is a fact of its own.


def _type_facts(name: str, declared: str) -> Iterator[tuple[str, str]]:
    if LITERALS.fullmatch(declared):
        yield from ((f"{name} {choice}", "choice") for choice in re.findall(r'"\w+"', declared))
    else:
        yield name, declared
