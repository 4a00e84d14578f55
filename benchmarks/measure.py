"""Timing, memory and the printing of rows."""

import time
from collections.abc import Callable
from typing import TypeAlias

from craton._core.calls import context
from craton._core.library import lib

Work: TypeAlias = Callable[[], object]

races: list[str] = []
"""A row for each comparison with a peer so far."""


def best_times(*works: Work, seconds: float = 1.5, fewest_rounds: int = 3) -> list[float]:
    """The best time of each, run in turn so that a drifting machine treats them alike."""
    best = [float("inf")] * len(works)
    deadline = time.perf_counter() + seconds
    rounds = 0
    while rounds < fewest_rounds or time.perf_counter() < deadline:
        for index, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - start)
        rounds += 1
    return best


def peak_memory(work: Work) -> int:
    """The most bytes that the library holds during the work, beyond what it held before."""
    before = lib.craton_context_memory_used(context)
    lib.craton_context_take_memory_peak(context)
    work()
    return int(lib.craton_context_take_memory_peak(context) - before)


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:7.2f} µs"
    return f"{seconds * 1e3:7.2f} ms" if seconds < 1 else f"{seconds:7.2f} s "


def report(name: str, result: str) -> None:
    print(f"  {name:<46}{result}", flush=True)


def compare(name: str, ours: float, peer_name: str, theirs: float | None, target: float) -> None:
    """Prints our time beside the peer's, or says that the peer was skipped."""
    if theirs is None:
        report(name, f"{duration(ours)}   {peer_name} skipped")
        races.append(f"| {name} | {duration(ours).strip()} | {peer_name} skipped | | {target:g} |")
        return
    ratio = theirs / ours
    verdict = "met" if ratio >= target else "MISSED"
    races.append(
        f"| {name} | {duration(ours).strip()} | {peer_name}: {duration(theirs).strip()}"
        f" | {ratio:.2f} | {target:g}, {verdict} |"
    )
    report(
        name,
        f"{duration(ours)}   {peer_name} {duration(theirs)}  {ratio:6.2f}x"
        f"  (target {target:g}x: {verdict})",
    )
