"""A source submitted before, against the loop that people write for themselves."""

from collections.abc import Iterator

from harness import ROOT, Bench, Result, ratio

PROBLEM = "boj-13549"
LOOP = 'for test in "$1"/data/*/*.in; do "$2" <"$test" | cmp -s - "${test%.in}.ans" || exit; done'


def measure(bench: Bench) -> Iterator[Result]:
    source = ROOT / "solutions" / PROBLEM / "accepted/reference.c"
    binary = bench.compile(source)
    judged, looped = bench.medians(
        lambda: bench.judge("submit", PROBLEM, source),
        lambda: bench.run("sh", "-c", LOOP, "sh", ROOT / "problems" / PROBLEM, binary),
    )
    yield ratio(f"{PROBLEM} again / a shell loop with cmp", judged, looped, 0.7)
