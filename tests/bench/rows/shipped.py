"""The judge's own memory while it compiles and grades each shipped problem's reference."""

from collections.abc import Iterator

from harness import ROOT, Bench, Result, memory


def measure(bench: Bench) -> Iterator[Result]:
    for source in sorted(ROOT.glob("solutions/*/accepted/reference.c")):
        problem = source.parents[1].name
        yield memory(f"grading {problem}", bench.peak_mib("submit", problem, source))
