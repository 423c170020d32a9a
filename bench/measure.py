"""Runs slidestar and the yardstick on sets of boards, checks their lengths and reads their figures."""

import json
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "bin" / "slidestar"
MPI_PROGRAM = ROOT / "build" / "bin" / "slidestar-mpi"
LAB = ROOT / "build" / "bin" / "slidestar-lab"
SHARED = ROOT.parent / "shared"
YARDSTICK = SHARED / "yardstick" / "run"
RELEASED = SHARED / "yardstick" / "released"
SCRATCH_FOLDER = tempfile.TemporaryDirectory(prefix="slidestar-bench-")
SCRATCH = Path(SCRATCH_FOLDER.name)

Argument = str | int | Path


@dataclass(frozen=True)
class Search:
    boards: int
    generated: int
    seconds: float

    def __add__(self, other: "Search") -> "Search":
        return Search(self.boards + other.boards, self.generated + other.generated, self.seconds + other.seconds)

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.generated / 1e6:,.1f} M nodes"


@dataclass(frozen=True)
class Process:
    seconds: float
    peak_megabytes: float


def run(*command: Argument, env: dict[str, str] | None = None, codes: Sequence[int] = (0,)) -> Process:
    """Times a whole process, whose output is thrown away."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env={**os.environ, **(env or {})},
            cwd=ROOT,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in codes:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read()}")
    return Process(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def output_of(*command: Argument) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout


def scratch_file(text: str = "") -> Path:
    with tempfile.NamedTemporaryFile("w", dir=SCRATCH, suffix=".txt", delete=False) as file:
        file.write(text)
    return Path(file.name)


def scrambled(size: str, count: int, *flags: Argument) -> Path:
    return scratch_file(output_of(PROGRAM, "scramble", "--size", size, "--count", count, "--seed", 1, *flags))


def published(name: str) -> Path | None:
    path = SHARED / "sets" / f"{name}.txt"
    return path if path.exists() else None


def board_lines(boards: Path) -> list[str]:
    return [line for line in boards.read_text().splitlines() if line and not line.startswith("#")]


def subset(boards: Path, lines: slice) -> Path:
    header = [line for line in boards.read_text().splitlines() if line.startswith("#")]
    return scratch_file("\n".join(header + board_lines(boards)[lines]) + "\n")


def solve(boards: Path, *flags: Argument, env: dict[str, str] | None = None, program: Path = PROGRAM) -> Search:
    """The search of a run, loading left out. Stops the benchmark if an optimal length differs from the file's."""
    stats, results = scratch_file(), scratch_file()
    stats.unlink()
    with results.open("w") as output:
        command = [program, "solve", boards, "--format", "jsonl", "--stats", stats, *flags]
        environment = {**os.environ, **(env or {})}
        done = subprocess.run(
            list(map(str, command)), stdout=output, stderr=subprocess.PIPE, env=environment, text=True, cwd=ROOT
        )
    if done.returncode not in ((0, 1) if "--timeout" in flags else (0,)):
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    for line, row in zip(board_lines(boards), results.read_text().splitlines(), strict=True):
        result = json.loads(row)
        if "\t" in line and not result["lower_bound"] <= int(line.split("\t")[1]) <= result.get("length", math.inf):
            raise SystemExit(f"wrong answer for {line}: {row}")
    figures = json.loads(stats.read_text())
    return Search(figures["boards"], figures["generated"], figures["search_seconds"])


def results_of(boards: Path, *flags: Argument) -> list[dict[str, int]]:
    """For solutions that need not be shortest, of sets whose lengths need not be either."""
    return [json.loads(row) for row in output_of(PROGRAM, "solve", boards, "--format", "jsonl", *flags).splitlines()]


def last_line(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1000))
        return b"".join(file.readlines()[-1:])


def rank_zero(launcher: int) -> Path:
    """Open MPI starts the ranks of a host in order."""
    lists = Path(f"/proc/{launcher}/task").glob("*/children")
    return Path("/proc") / next(pid for path in lists for pid in path.read_text().split())


def cpu_seconds(thread: Path) -> float:
    return int((thread / "schedstat").read_text().split()[0]) / 1e9


def serial_threads(process: Path, with_mpi: bool) -> dict[str, list[Path]]:
    """The reader takes turns with the thread that feeds its boards to the solving ones, so both count as one."""
    main = process / "task" / process.name
    others = [thread for thread in main.parent.iterdir() if thread != main]
    named = {(thread / "comm").read_text().strip(): thread for thread in others}
    if with_mpi:
        return {"reader": [main, named["reader"]], "writer": [named["writer"]], "messenger": [named["messenger"]]}
    # The feeder has no name, because the solving threads that it starts would inherit it. The busiest one solves.
    not_solving = sorted((thread for thread in others if thread != named["writer"]), key=cpu_seconds)[:-1]
    return {"reader": not_solving, "writer": [named["writer"]]}


def serial_seconds(boards: Path, count: int, with_mpi: bool) -> dict[str, float]:
    """The CPU time of each serial thread, system calls included, in a run with two solving threads.

    Standard input is the last input and stays open, so that the threads are still there when all results are written.
    """
    # A virtual machine may fetch each page from its host at the first use, at many times the cost of writing to it. So
    # the results get pages that were in use a moment ago.
    scratch_file(" " * 400 * count).unlink()
    results = scratch_file()
    launch = ["mpirun", "-n", 2, "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", MPI_PROGRAM]
    command = [*(launch if with_mpi else [PROGRAM]), "solve", boards, "-", "--threads", 1 if with_mpi else 2]
    command += ["--format", "jsonl", "--output", results]
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while not last_line(results).startswith(b'{"index":%d,' % count):
            if process.poll() is not None:
                raise SystemExit(f"{command} failed")
            time.sleep(0.02)
        folder = rank_zero(process.pid) if with_mpi else Path(f"/proc/{process.pid}")
        roles = serial_threads(folder, with_mpi)
        seconds = {role: sum(map(cpu_seconds, threads)) for role, threads in roles.items()}
    for file in (results, Path(f"{results}.resume")):
        file.unlink()
    return seconds


def textbook(boards: Path | None, program: str = "textbook") -> Search | None:
    """The yardstick's search, where there is a yardstick."""
    if boards is None or not YARDSTICK.exists():
        return None
    done = subprocess.run([YARDSTICK, program, boards], capture_output=True, text=True, check=True)
    figures = json.loads(done.stderr.splitlines()[-1])
    return Search(figures["boards"], figures["generated"], figures["search_seconds"])
