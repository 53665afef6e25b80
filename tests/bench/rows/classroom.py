"""A class of distinct C solutions, against an unconfined shell loop and against a tenth of it."""

import shutil
import time
from collections.abc import Iterator

from harness import ROOT, Bench, BenchError, Result, ratio

PROBLEM = "boj-13549"
STUDENTS = 300
MOST_ROUNDS = 3  # each takes about a minute
LOOP = """
for source in small/*.c; do
    gcc -std=gnu17 -O2 -pipe -o program "$source" -lm || exit
    for input in "$@"; do
        ./program <"$input" | cmp -s - "${input%.in}.ans" || exit
    done
done
"""


def make_class(bench: Bench, name: str, count: int) -> None:
    reference = (ROOT / "solutions" / PROBLEM / "accepted/reference.c").read_text()
    for number in range(count):
        bench.write(f"{name}/{number}.c", f"{reference}\nint student = {number};\n")


def forget(bench: Bench) -> None:
    """Nothing may be reused from an earlier round."""
    for name in ("data", "cache"):
        shutil.rmtree(bench.folder / name, ignore_errors=True)


def require_accepted(bench: Bench, count: int) -> None:
    verdicts = [row["verdict"] for row in bench.judge_json("scores", PROBLEM)]
    if verdicts != ["AC"] * count:
        raise BenchError(f"{verdicts.count('AC')} of {count} students were accepted")


def measure(bench: Bench) -> Iterator[Result]:
    make_class(bench, "small", STUDENTS)
    make_class(bench, "large", 10 * STUDENTS)
    inputs = sorted((ROOT / "problems" / PROBLEM / "data").rglob("*.in"))
    bench.rounds = min(bench.rounds, MOST_ROUNDS)
    _, judged, looped = bench.medians(
        lambda: forget(bench),
        lambda: bench.judge("grade", PROBLEM, "small", "--jobs", 2),
        lambda: bench.run("sh", "-c", LOOP, "sh", *inputs),
    )
    require_accepted(bench, STUDENTS)
    yield ratio(f"{STUDENTS} students / a shell loop", judged, looped, 0.65)

    forget(bench)
    start = time.perf_counter()
    peak = bench.peak_mib("grade", PROBLEM, "large", "--jobs", 2, pause=0.05)
    taken = time.perf_counter() - start
    require_accepted(bench, 10 * STUDENTS)
    yield ratio(f"{10 * STUDENTS:,} students, once / {STUDENTS}", taken, judged, 11)
    yield Result(f"{10 * STUDENTS:,} students", "the judge's own peak", peak, " MiB", 64)
