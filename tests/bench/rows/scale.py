"""Ten times the tests should take ten times as long."""

from collections.abc import Iterator

from harness import PROGRAMS, Bench, Result, ratio, sums


def measure(bench: Bench) -> Iterator[Result]:
    source = PROGRAMS / "sum.c"
    large, small = bench.problem("large", sums(10_000)), bench.problem("small", sums(1_000))
    many, few = bench.medians(
        lambda: bench.judge("submit", large, source),
        lambda: bench.judge("submit", small, source),
    )
    yield ratio("10,000 tests / 1,000 tests", many, few, 11)
