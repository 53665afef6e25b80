"""A C++ source never seen before, from submit to verdict, against only compiling it."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from harness import PROGRAMS, Bench, Result, ratio, sums


def measure(bench: Bench) -> Iterator[Result]:
    problem = bench.problem("small", sums(10))
    text = (PROGRAMS / "containers.cpp").read_text()
    editions = itertools.count()

    def new_source() -> Path:
        return bench.write("new.cpp", f"{text}int edition = {next(editions)};\n")

    bench.configure("")
    bench.judge("prepare", "cpp")
    judged, compiled = bench.medians(
        lambda: bench.judge("submit", problem, new_source()),
        lambda: bench.run("g++", "-O2", "-std=gnu++20", "-o", "new", new_source()),
    )
    yield ratio("new C++ source, 10 tests / g++ alone", judged, compiled, 0.5)
