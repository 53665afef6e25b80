"""Two jobs against one, on tests that each take 50 ms of CPU time."""

from collections.abc import Iterator

from harness import PROGRAMS, Bench, BenchError, Result, ratio, sums

SOURCE = PROGRAMS / "slow_sum.c"


def require_same_first_failure(bench: Bench) -> None:
    problem = bench.problem("failing", sums(40))
    for number in (7, 8):
        bench.write(f"failing/data/secret/{number}.ans", "wrong\n")
    for jobs in (1, 2):
        report = bench.judge_json("submit", problem, SOURCE, "--jobs", jobs, status=1)
        first = next(test["name"] for test in report["tests"] if test["verdict"] != "AC")
        if (report["verdict"], first) != ("WA", "secret/7"):
            raise BenchError(f"--jobs {jobs} gave {report['verdict']} on {first}")


def measure(bench: Bench) -> Iterator[Result]:
    require_same_first_failure(bench)
    problem = bench.problem("slow", sums(40))
    two, one = bench.medians(
        lambda: bench.judge("submit", problem, SOURCE, "--jobs", 2),
        lambda: bench.judge("submit", problem, SOURCE, "--jobs", 1),
    )
    yield ratio("40 tests of 50 ms, --jobs 2 / --jobs 1", two, one, 0.55)
