"""Examples from Hypothesis, drawn ahead so that a crash in one loses none of the others."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from arguments.workshop import EFFORT


def drawn_from(strategy, count=6):
    examples = []

    @settings(max_examples=count * EFFORT, phases=[Phase.generate])
    @given(strategy)
    def keep(example):
        examples.append(example)

    keep()
    return examples


def numbers_within(low, high, usual, whole=False):
    """Ranges span many powers of ten, so half of the draws stay within `usual` of 0 or `low`."""
    near = max(low, -usual), min(high, max(low, 0) + usual)
    if whole:
        return st.integers(*map(int, near)) | st.integers(int(low), int(high))
    return st.floats(*near) | st.floats(low, high)
