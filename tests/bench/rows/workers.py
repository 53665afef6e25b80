"""A class through Redis and two one-job workers, against local --jobs 2; and the cost of a job."""

import itertools
import re
import resource
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from harness import ROOT, Argument, Bench, BenchError, Result, ratio

PROBLEM = "boj-13549"
STUDENTS = 100
EMPTY_JOBS = 300
MOST_ROUNDS = 3
LEAST_THROUGHPUT = 0.85


def start(bench: Bench, stack: ExitStack, name: str, ready: str, *command: Argument) -> None:
    """Runs a server with a cache of its own until the stack closes."""
    log = bench.write(f"{name}.log", "")
    process = subprocess.Popen(
        [str(word) for word in command],
        cwd=bench.folder,
        env=bench.environment | {"XDG_CACHE_HOME": str(bench.folder / name)},
        stdout=stack.enter_context(log.open("w")),
        stderr=subprocess.STDOUT,
    )
    stack.enter_context(process)
    stack.callback(process.terminate)
    while ready not in log.read_text():
        if process.poll() is not None:
            raise BenchError(f"{name} did not start:\n{log.read_text()}")
        time.sleep(0.05)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def redis_total(bench: Bench, port: int, fields: str) -> float:
    info = bench.run("redis-cli", "-h", "127.0.0.1", "-p", port, "info")
    return sum(map(float, re.findall(rf"^(?:{fields}):([\d.]+)", info, re.MULTILINE)))


def children_seconds() -> float:
    """Counts only those that have ended, and so neither Redis nor the workers."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def costs(bench: Bench, port: int) -> dict[tuple[str, str], float]:
    """Running totals, by name and unit."""
    return {
        ("Redis's CPU", " ms"): 1000 * redis_total(bench, port, "used_cpu_(?:sys|user)"),
        ("Redis's traffic", " KiB"): redis_total(bench, port, "total_net_[a-z]*put_bytes") / 1024,
        ("the submitter's CPU", " ms"): 1000 * children_seconds(),
        ("between two verdicts", " ms"): 1000 * time.perf_counter(),
    }


def grader(bench: Bench) -> Callable[..., None]:
    """Each call grades sources that no cache and no history has seen."""
    reference = (ROOT / "solutions" / PROBLEM / "accepted/reference.c").read_text()
    serials = itertools.count()

    def grade(*options: Argument) -> None:
        for number in range(STUDENTS):
            bench.write(f"class/{number}.c", f"{reference}\nint serial = {next(serials)};\n")
        rows = bench.judge_json("grade", PROBLEM, "class", *options)
        expected = [("AC", "--queue" in options)] * STUDENTS
        if [(row["verdict"], bool(row["worker"])) for row in rows] != expected:
            raise BenchError(f"not all were accepted with {options}")

    return grade


def overheads(bench: Bench, port: int, queue: tuple[str, str]) -> Iterator[Result]:
    """Jobs that are compiled already and fail their first test, so that the queue is the work."""
    history = ("--db", bench.folder / "empty.db")
    source = bench.write("empty.c", "int main(void) { return 0; }\n")
    for _ in range(EMPTY_JOBS):
        bench.judge("submit", PROBLEM, source, *history, *queue, status=1)
    before = costs(bench, port)
    if bench.judge_json("rejudge", *history, *queue):
        raise BenchError("a verdict changed")
    for (what, unit), total in costs(bench, port).items():
        yield Result("An empty job", what, (total - before[what, unit]) / EMPTY_JOBS, unit, None)


def measure(bench: Bench) -> Iterator[Result]:
    port, grade = free_port(), grader(bench)
    queue = ("--queue", f"redis://127.0.0.1:{port}")
    bench.rounds = min(bench.rounds, MOST_ROUNDS)
    with ExitStack() as stack:
        place = ("--bind", "127.0.0.1", "--port", port, "--save", "")
        start(bench, stack, "redis", "Ready to accept", "redis-server", *place)
        for name in ("first", "second"):
            start(bench, stack, name, "takes", bench.program, "worker", "--jobs", 1, *queue)
        queued, local = bench.medians(lambda: grade(*queue), lambda: grade("--jobs", 2))
        work = f"{STUDENTS} students, two workers / --jobs 2"
        yield ratio(work, queued, local, round(1 / LEAST_THROUGHPUT, 3))
        yield Result("A student's job", "a worker's time", 2000 * queued / STUDENTS, " ms", None)
        yield from overheads(bench, port, queue)
