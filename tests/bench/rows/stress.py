"""Rounds of `judge stress` on tiny inputs, against the usual unconfined shell loop."""

from collections.abc import Iterator

from harness import PROGRAMS, Bench, BenchError, Result, ratio, sums

ROUNDS = 500
SOLUTION, GENERATOR = PROGRAMS / "sum.c", PROGRAMS / "pairs.c"
LOOP = """
for ((i = 1; i <= $1; i++)); do
    ./pairs $i 10 >input
    ./sum <input >answer
    ./sum <input >output
    diff answer output || exit 1
done
"""


def measure(bench: Bench) -> Iterator[Result]:
    problem = bench.problem("sums", sums(1))
    bench.compile(SOLUTION)
    bench.compile(GENERATOR)

    def stress(*options: str) -> None:
        programs = (SOLUTION, "--generator", GENERATOR, "--reference", SOLUTION)
        report = bench.judge_json("stress", problem, *programs, "--runs", ROUNDS, *options)
        if report["runs"] != ROUNDS:
            raise BenchError(f"stress made {report['runs']} of {ROUNDS} runs")

    every, one, loop = bench.medians(
        stress, lambda: stress("--jobs", "1"), lambda: bench.run("bash", "-c", LOOP, "-", ROUNDS)
    )
    yield ratio("a round of stress / of a shell loop", every / ROUNDS, loop / ROUNDS, 0.5)
    yield ratio("the same with --jobs 1", one / ROUNDS, loop / ROUNDS, None)
