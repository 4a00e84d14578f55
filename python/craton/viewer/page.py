"""The viewer as one HTML file."""

import base64
import gzip
import html
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import modules
from .subject import Subject

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
html, body {{ height: 100%; margin: 0; overflow: hidden; background: #14171c }}
body {{ display: flex; flex-direction: column }}
#viewer {{ flex: 1; min-height: 0; height: 100% }}
</style>
</head>
<body>
<div id="viewer"></div>
{data}
<script type="module">
{script}</script>
</body>
</html>
"""


def pack(answers: Iterable[tuple[Mapping[str, Any], Sequence[bytes]]]) -> bytes:
    """Answers, each some fields and its buffers, as js/backends.js reads them."""
    header = []
    buffers: list[bytes] = []
    for fields, own in answers:
        header.append({**fields, "sizes": [memoryview(buffer).nbytes for buffer in own]})
        buffers += own
    text = json.dumps(header, allow_nan=False).encode()
    return b"".join([len(text).to_bytes(4, "little"), text, *buffers])


def _page(title: str, **data: bytes) -> bytes:
    # All of a user's text but the title is inside base64, where it cannot be taken for markup.
    blocks = [
        f'<script type="text/plain" id="{name}">{base64.b64encode(content).decode()}</script>'
        for name, content in ({"modules": modules.bundle()} | data).items()
    ]
    script = modules.with_loader("boot.js")
    page = _PAGE.format(title=html.escape(title), data="\n".join(blocks), script=script)
    return page.encode(errors="replace")


def served_page(subject: Subject) -> bytes:
    """A page that asks its server for everything."""
    return _page(subject.title)


def saved_page(subject: Subject) -> bytes:
    """A page that holds all that it shows."""
    answers = []
    for name, params in subject.stored():
        content, buffers = subject.answer(name, params)
        if name == "describe":
            content = content | {"seed": None, "revision": None}
        answers.append(({"name": name, "params": params, "json": content}, buffers))
    return _page(subject.title, answers=gzip.compress(pack(answers), 4, mtime=0))
