"""Measures the judge against its speed targets, each a ratio of medians taken side by side.

A row is a file in rows/ with a function `measure(bench)` that yields its results.
Exits with 1 if a target is missed, and with 2 if a row could not be measured.
"""

import argparse
import importlib
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Bench, BenchError, Result

ROWS = sorted(path.stem for path in (ROOT / "tests/bench/rows").glob("*.py"))
LINE = "{:<11} {:<48} {:>24} {:>10} {:>8}  {}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--judge", type=Path, default=ROOT / "build/judge")
    parser.add_argument("--rounds", type=int, default=11, help="timings behind each median")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(ROWS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} CPUs, "
        f"Linux {platform.release()}, load {os.getloadavg()[0]:.1f}"
    )


def print_result(row: str, result: Result) -> None:
    figure, target, outcome = f"{result.figure:.2f}{result.unit}", "", ""
    if result.target is not None:
        target, outcome = f"{result.target:g}{result.unit}", "MISSED" if result.missed else "met"
    print(LINE.format(row, result.work, result.detail, figure, target, outcome), flush=True)


def main() -> int:
    arguments = parse_arguments()
    print(f"{describe_machine()}; medians of {arguments.rounds}\n")
    print(LINE.format("Row", "Work / against", "Measured", "Result", "At most", ""), flush=True)
    status = 0
    judge = arguments.judge.resolve()
    for row in arguments.rows or ROWS:
        # Beside the judge, since /tmp may be in memory and a user's history is on a disk.
        with tempfile.TemporaryDirectory(prefix="bench-", dir=judge.parent) as folder:
            bench = Bench(judge, Path(folder), arguments.rounds)
            try:
                for result in importlib.import_module(f"rows.{row}").measure(bench):
                    print_result(row, result)
                    status = max(status, int(result.missed))
            except BenchError as error:
                print(f"{row}: {error}", file=sys.stderr)
                status = 2
    return status


if __name__ == "__main__":
    sys.exit(main())
