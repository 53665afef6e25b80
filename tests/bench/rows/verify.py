"""Verifying a problem with 1,000 tests and 1 GB of data."""

from collections.abc import Iterator

from harness import PROGRAMS, Bench, Result, memory, sums

PADDING = "0 " * 500_000 + "\n"
VALIDATOR = "#include <stdio.h>\nint main(void) { while (getchar_unlocked() != EOF) {} }\n"


def measure(bench: Bench) -> Iterator[Result]:
    problem = bench.problem("large", ((given + PADDING, answer) for given, answer in sums(1_000)))
    bench.write("large/validator.c", VALIDATOR)
    bench.write("large/submissions/accepted/sum.c", (PROGRAMS / "sum.c").read_text())
    bench.write("large/submissions/wrong_answer/silent.c", "int main(void) { return 0; }\n")
    yield memory("verify on 1,000 tests, 1 GB", bench.peak_mib("verify", problem))
