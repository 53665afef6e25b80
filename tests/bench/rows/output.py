"""Checking 100 MB of right output, from a program that prints as fast as it can."""

from collections.abc import Iterator

from harness import PROGRAMS, Bench, Result, memory, ratio


def measure(bench: Bench) -> Iterator[Result]:
    source = PROGRAMS / "flood.c"
    binary = bench.compile(source)
    settings = "time_limit = 10s\noutput_limit = 128MiB\n"
    problem = bench.problem("large", [("\n", bench.run(binary))], settings)
    answer = problem / "data/secret/1.ans"
    judged, piped = bench.medians(
        lambda: bench.judge("submit", problem, source),
        lambda: bench.run("sh", "-c", '"$1" | cmp - "$2"', "sh", binary, answer),
    )
    yield ratio("100 MB of output / piped into cmp", judged, piped, 1.5)
    yield memory("100 MB of output", bench.peak_mib("submit", problem, source))
