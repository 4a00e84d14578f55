"""Peers that run in Node.js and answer one line with another."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

NODE = Path(__file__).parents[1] / "tests" / "node"


@contextmanager
def node_peer(script: str) -> Iterator[Callable[..., str] | None]:
    """A function from a request's words to the answer, or None where the peer is not installed."""
    node = shutil.which("node")
    if not node or not (NODE / "node_modules").is_dir():
        yield None
        return
    command = [node, str(NODE / script)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def ask(*words: object) -> str:
            assert peer.stdin
            assert peer.stdout
            print(*words, file=peer.stdin, flush=True)
            return peer.stdout.readline()

        yield ask
