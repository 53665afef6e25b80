"""What a row of the benchmark works with: a scratch judge, a stopwatch and a result record."""

import json
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "tests/bench/programs"
MEMORY_TARGET_MIB = 32

Argument = str | int | Path


class BenchError(Exception):
    """Some work did not give its expected result, so its time would mean nothing."""


@dataclass(frozen=True)
class Result:
    """One line of the table. It is met when `figure` is at most `target`."""

    work: str
    detail: str
    figure: float
    unit: str
    target: float | None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.figure > self.target


def ratio(work: str, seconds: float, against: float, target: float | None) -> Result:
    detail = f"{seconds * 1000:.3f} / {against * 1000:.3f} ms"
    return Result(work, detail, seconds / against, "x", target)


def memory(work: str, peak_mib: float) -> Result:
    return Result(work, "the judge's own peak", peak_mib, " MiB", MEMORY_TARGET_MIB)


def sums(count: int) -> Iterable[tuple[str, str]]:
    """Distinct inputs and answers for programs/sum.c."""
    return ((f"{n} {n + 1}\n", f"{2 * n + 1}\n") for n in range(count))


class Bench:
    """A judge whose settings, history and cache are in `folder`, where commands also run."""

    def __init__(self, judge: Path, folder: Path, rounds: int) -> None:
        self.program = judge
        self.folder = folder
        self.rounds = rounds
        self.environment = os.environ | {
            f"XDG_{name.upper()}_HOME": str(folder / name) for name in ("config", "data", "cache")
        }
        self.environment.pop("JUDGE_CONFIG", None)
        # A builder at work in the background would take a core from what is being timed.
        self.configure("[language cpp]\nprepare =\n[language java]\nprepare =\n")

    def configure(self, settings: str) -> None:
        self.write("config/judge/config.ini", settings)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def problem(self, name: str, tests: Iterable[tuple[str, str]], settings: str = "") -> Path:
        self.write(f"{name}/problem.ini", f"[problem]\n{settings}")
        for number, (given, answer) in enumerate(tests, 1):
            self.write(f"{name}/data/secret/{number}.in", given)
            self.write(f"{name}/data/secret/{number}.ans", answer)
        return self.folder / name

    def compile(self, source: Path) -> Path:
        binary = self.folder / source.stem
        self.run("gcc", "-O2", "-o", binary, source)
        return binary

    def run(self, *command: Argument, status: int = 0) -> str:
        words = [str(word) for word in command]
        done = subprocess.run(
            words, cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        if done.returncode != status:
            said = (done.stdout + done.stderr)[-2000:]
            raise BenchError(f"{' '.join(words)} exited with {done.returncode}:\n{said}")
        return done.stdout

    def judge(self, *arguments: Argument, status: int = 0) -> str:
        return self.run(self.program, *arguments, status=status)

    def judge_json(self, *arguments: Argument, status: int = 0) -> Any:
        return json.loads(self.judge(*arguments, "--json", status=status))

    def medians(self, *works: Callable[[], object]) -> list[float]:
        """Seconds for each work. They take turns, so that a drift in speed touches all alike."""
        times: list[list[float]] = [[] for _ in works]
        os.sync()  # or the first fsync would wait for the files that the row has just made
        for _ in range(1 + self.rounds):
            for work, taken in zip(works, times):
                start = time.perf_counter()
                work()
                taken.append(time.perf_counter() - start)
        return [statistics.median(taken[1:]) for taken in times]  # the first only warms up

    def peak_mib(self, *arguments: Argument, pause: float = 0.0005) -> float:
        """The judge's high-water mark, read until it exits; ru_maxrss would add its children."""
        words = [str(word) for word in (self.program, *arguments)]
        peak_kib = 0
        with subprocess.Popen(
            words, cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL
        ) as process:
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text()
                if found := re.search(r"VmHWM:\s*(\d+)", status):
                    peak_kib = int(found[1])
                time.sleep(pause)
        if process.returncode != 0 or peak_kib == 0:
            raise BenchError(f"{' '.join(words)} exited with {process.returncode}, unmeasured")
        return peak_kib / 1024
