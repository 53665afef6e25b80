"""Listings from a history of 1,000,000 submissions, against one of 1,000."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from harness import ROOT, Bench, Result, ratio

PROBLEM = "boj-13549"
COMMANDS = (
    "history",
    f"history --problem {PROBLEM}",
    "history --user user3",
    "history --verdict WA",
    "history --user user3 --verdict WA",
    "history --verdict OLE",  # nothing matches, which makes a scan read it all
    "problems",
)


def multiply(database: sqlite3.Connection, table: str, count: int, **changed: str) -> None:
    """Copies row 1 as rows 2 to `count`; a changed column is an expression of the row's id `n`."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join({"id": "n", **changed}.get(column, column) for column in columns)
    database.execute(
        "WITH RECURSIVE ids(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM ids WHERE n < ?) "
        f"INSERT INTO {table} SELECT {values} FROM ids, (SELECT * FROM {table} WHERE id = 1)",
        (count,),
    )


def make_history(bench: Bench, count: int) -> Path:
    """Multiplies one real submission, across three problems, five users and two verdicts."""
    path = bench.folder / f"{count}.db"
    bench.judge("--db", path, "submit", PROBLEM, ROOT / f"solutions/{PROBLEM}/accepted/reference.c")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        multiply(
            database,
            "submissions",
            count,
            user="iif(n % 5 = 0, user, 'user' || (n % 5))",
            problem="CASE n % 3 WHEN 0 THEN problem WHEN 1 THEN 'boj-6593' ELSE 'z-blinds' END",
        )
        multiply(
            database,
            "judgements",
            count,
            submission="n",
            verdict="iif(n % 2, 'AC', 'WA')",
            score="n % 2 * 100",
        )
    return path


def measure(bench: Bench) -> Iterator[Result]:
    large, small = make_history(bench, 1_000_000), make_history(bench, 1_000)
    for command in COMMANDS:
        many, few = bench.medians(
            lambda: bench.judge("--db", large, *command.split()),
            lambda: bench.judge("--db", small, *command.split()),
        )
        yield ratio(f"{command}, 1M / 1k", many, few, 2)
