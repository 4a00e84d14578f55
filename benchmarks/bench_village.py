"""Time and memory, which should grow in step with the number of houses."""

from functools import partial

import craton as ct

from .measure import Work, best_times, duration, growing_times, peak_memory, report


def show_growth(name: str, small: Work, large: Work) -> None:
    times = growing_times(small, large, 10)
    memories = [peak_memory(work) / 2**20 for work in (small, large)]
    report(f"{name}, 1,000 houses", f"{duration(times[0])} {memories[0]:7.1f} MiB")
    report(
        f"{name}, 10,000 houses",
        f"{duration(times[1])} {memories[1]:7.1f} MiB"
        f"   ({times[1] / times[0]:.1f}x the time, {memories[1] / memories[0]:.1f}x the memory)",
    )


def run() -> None:
    report("the default village", duration(best_times(ct.village, seconds=0.3)[0]))
    for layout in ("rings", "street"):
        small, large = (partial(ct.village, layout=layout, houses=n) for n in (1000, 10_000))
        show_growth(layout, small, large)
    few, many = ct.village(houses=1000), ct.village(houses=10_000)
    show_growth("merged to one mesh", few.to_mesh, many.to_mesh)
    show_growth("as GLB bytes", few.to_glb, many.to_glb)
