"""Times each feature through the command, the C++ library and Python, on one thread, beside the plain solve."""

import functools
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import slidestar
from measure import LAB, PROGRAM, output_of, run, scratch_file, subset

SEED = 20270102  # Nothing was tuned on these boards.
TOP_ROWS = "1 2 3 4/5 6 7 8/9 10 11 12"


@dataclass(frozen=True)
class Feature:
    name: str
    options: dict[str, Any] = field(default_factory=dict)  # By Python's names, which are the flags' too.
    question: str = "solve"
    size: str = "4x4"
    boards: int = 3000

    @property
    def flags(self) -> list[str]:
        if "all_solutions" in self.options:
            return ["--all"]
        return [word for name, value in self.options.items() for word in ("--" + name.replace("_", "-"), str(value))]

    def scrambled(self) -> Path:
        goal = self.options.get("goal", "last")
        tiles_of = goal if "/" in goal and "?" not in goal else "last"
        flags = ("--size", self.size, "--goal", tiles_of, "--count", self.boards, "--seed", SEED)
        lines = output_of(PROGRAM, "scramble", *flags).splitlines(keepends=True)
        return scratch_file("".join(line for line in lines if not line.startswith("#")))


# The first of each size is the plain solve, or the nearest to that which is in reach.
FEATURES = (
    Feature("plain"),
    Feature("`--best-in 0.1`", {"best_in": 0.1}),
    Feature("`--within 1.5`", {"within": 1.5}),
    Feature("two `?`", {"goal": TOP_ROWS + "/13 ? ? 0"}),
    Feature("two `?`, one for the blank", {"goal": TOP_ROWS + "/13 14 ? ?"}),
    Feature("three pairs of twins", {"goal": "1 1 3 4/5 6 7 8/9 6 11 12/13 14 4 0"}),
    Feature("six identical tiles", {"goal": "1 1 1 4/1 1 1 8/9 10 11 12/13 14 15 0"}, boards=300),
    Feature("`--goal row`", {"goal": "row"}),
    Feature("`--goal fringe`", {"goal": "fringe"}),
    Feature("`--metric multi`", {"metric": "multi"}, boards=300),
    Feature("`hint`", question="hint"),
    Feature("`hint --best-in 0.1`", {"best_in": 0.1}, "hint"),
    Feature("`check`", question="check"),
    Feature("`check --best-in 0.1`", {"best_in": 0.1}, "check"),
    Feature("`--all`", {"all_solutions": True}, boards=300),
    Feature("`scramble`", question="scramble"),
    Feature("`scramble --length 30`", {"length": 30}, "scramble"),
    Feature("`scramble --length 50`", {"length": 50}, "scramble", boards=300),
    Feature("plain", size="3x3", boards=30_000),
    Feature("`--best-in 0.1`", {"best_in": 0.1}, size="3x3", boards=30_000),
    Feature("three pairs of twins", {"goal": "1 1 2/3 3 2/4 5 0"}, size="3x3", boards=30_000),
    Feature("`hint`", question="hint", size="3x3", boards=30_000),
    Feature("`--best-in 0.05`", {"best_in": 0.05}, size="8x8", boards=10),
    Feature("`--within 3`", {"within": 3}, size="8x8", boards=10),
    Feature("`--best-in 0.05 --metric multi`", {"best_in": 0.05, "metric": "multi"}, size="8x8", boards=10),
    Feature("`--best-in 0.05 --goal fringe`", {"best_in": 0.05, "goal": "fringe"}, size="8x8", boards=10),
    Feature("`hint --best-in 0.05`", {"best_in": 0.05}, "hint", size="8x8", boards=10),
    Feature("`check --best-in 0.05`", {"best_in": 0.05}, "check", size="8x8", boards=10),
)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def of_command(feature: Feature, inputs: Path) -> list[float]:
    """From start to exit: for one board, and for each of all."""

    def seconds(path: Path) -> float:
        return min(run(PROGRAM, feature.question, path, "--threads", 1, *feature.flags).seconds for _ in range(3))

    return [seconds(subset(inputs, slice(1))), seconds(inputs) / feature.boards]


def of_library(feature: Feature, boards: Path) -> list[float]:
    """With the tables loaded: for each board singly, and for each of a batch. The library has no check."""
    if feature.question == "check":
        return []
    command = [str(LAB), "calls", feature.question, *feature.flags]
    done = subprocess.run(command, input=boards.read_text(), stdout=subprocess.PIPE, text=True, check=True)
    return [float(seconds) for seconds in done.stdout.split()]


def of_python(feature: Feature, results: list[dict[str, Any]]) -> list[float]:
    """Likewise."""
    solver, options = slidestar.Solver(threads=1), feature.options
    boards = [[list(map(int, row.split())) for row in result["board"].split("/")] for result in results]
    moves = [result["moves"] for result in results]
    calls: dict[str, list[Callable[[], object]]] = {
        "solve": [lambda: [solver.solve(b, **options) for b in boards], lambda: solver.solve_many(boards, **options)],
        "hint": [lambda: [solver.hint(board, **options) for board in boards]],
        "check": [
            lambda: [solver.check(board, own, **options) for board, own in zip(boards, moves)],
            lambda: solver.check_many(boards, moves, **options),
        ],
    }
    if "all_solutions" in options:  # There is no such call in bulk.
        calls["solve"].pop()
    calls[feature.question][-1]()  # It loads the tables.
    return [seconds_of(call) / feature.boards for call in calls[feature.question]]


def of_scrambles(feature: Feature) -> dict[str, list[float]]:
    def of_count(count: int) -> float:
        flags = ["--size", feature.size, "--count", str(count), "--seed", str(SEED), "--threads", "1", *feature.flags]
        return min(run(PROGRAM, "scramble", *flags).seconds for _ in range(3)) / count

    scramble = functools.partial(slidestar.Solver(threads=1).scramble, feature.size, **feature.options)
    scramble(feature.boards)  # It loads the tables.
    calls = (lambda: [scramble(1) for _ in range(feature.boards)], lambda: scramble(feature.boards))
    return {
        "command": [of_count(1), of_count(feature.boards)],
        "Python": [seconds_of(call) / feature.boards for call in calls],
    }


def by_interface(feature: Feature) -> dict[str, list[float]]:
    if feature.question == "scramble":
        return of_scrambles(feature)
    boards = feature.scrambled()
    results = output_of(PROGRAM, "solve", boards, "--format", "jsonl", *feature.flags)
    return {
        "command": of_command(feature, scratch_file(results) if feature.question == "check" else boards),
        "C++": of_library(feature, boards),
        "Python": of_python(feature, [json.loads(line) for line in results.splitlines()]),
    }


def rows() -> Iterator[tuple[str, str, str]]:
    plain: dict[tuple[str, str], list[float]] = {}
    run(PROGRAM, "pdb", "build", "--size", "4x4", "--metric", "multi")
    for feature in FEATURES:
        for interface, seconds in by_interface(feature).items():
            if seconds:
                usual = plain.setdefault((feature.size, interface), seconds)
                yield (
                    f"{feature.size}, {feature.name}, {interface}",
                    ", ".join(f"{each * 1e6:,.1f} µs {how}" for each, how in zip(seconds, ("singly", "in bulk"))),
                    ", ".join(f"{each / base:.1f} times" for each, base in zip(seconds, usual)),
                )
