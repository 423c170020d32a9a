"""slidestar-mpi with three ranks on this host, over shared memory and the loopback interface."""

import functools
import json
import operator
import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from boards import DEEPEST, EASY, ENDLESS_WITH_TABLES, LONG, LONG_LENGTH, UNSOLVABLE, essentials, write_cheap_boards
from processes import (
    PATIENCE,
    Hang,
    cpu_seconds,
    has_huge_pages,
    preloading,
    size_of,
    started,
    table_offsets,
    wait_until,
)

pytestmark = pytest.mark.unsanitized

JSONL = ("--format", "jsonl")
OTHER_NUMA_NODES = """
#include <dlfcn.h>
#include <stdio.h>

#include <string>

FILE* fopen64(const char* path, const char* mode) {
  const std::string real = "/sys/devices/system/node";
  std::string name = path;
  if (name.rfind(real, 0) == 0) name.replace(0, real.size(), FOLDER);
  return reinterpret_cast<decltype(&fopen64)>(dlsym(RTLD_NEXT, "fopen64"))(name.c_str(), mode);
}
"""


@pytest.fixture
def program(build):
    path = build / "bin" / "slidestar-mpi"
    if not path.exists() or not shutil.which("mpirun"):
        pytest.skip("slidestar-mpi was not built")
    return path


def mpirun(*arguments, **options):
    flags = "--allow-run-as-root --oversubscribe --bind-to none"
    local = "--mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo"
    return started("mpirun", *flags.split(), *local.split(), *arguments, **options)


@pytest.fixture
def launch(program):
    return functools.partial(mpirun, "-n", 3, program, "solve")


@pytest.fixture
def mpi(launch):
    def run(*args, code=0, stdin=""):
        with launch(*args) as job:
            stdout, stderr = job.communicate(stdin, timeout=PATIENCE)
        assert job.returncode == code, stderr
        return stdout, stderr

    return run


def ranks_of(job):
    """The processes that this job's mpirun started."""
    lists = Path(f"/proc/{job.pid}/task").glob("*/children")
    return [int(pid) for path in lists for pid in path.read_text().split()]


def kill_a_rank(job):
    _, _, last = ranks_of(job)
    os.kill(last, signal.SIGKILL)
    assert job.wait(PATIENCE) != 0


def without_costs(jsonl):
    costs = dict.fromkeys(("ms", "expanded", "generated", "lower_bound"))
    return [{**json.loads(line), **costs} for line in jsonl.splitlines()]


@pytest.mark.parametrize("goal", ["1 1 2/3 3 2/4 5 0", "1 1 1/1 1 1/2 2 0", "fringe"])
def test_goals_that_several_arrangements_meet(slidestar, mpi, tmp_path, goal):
    path = tmp_path / "boards"
    tiles_of = "last" if goal == "fringe" else goal
    boards = slidestar("scramble", "--size", "3x3", "--goal", tiles_of, "--count", 50, "--seed", 1).stdout
    path.write_text(boards)
    flags = (path, "--goal", goal)
    answers = lambda results: [(r["board"], r["goal"], r["length"]) for r in results]  # noqa: E731
    assert answers(without_costs(mpi(*flags, *JSONL)[0])) == answers(slidestar.jsonl("solve", *flags))


def test_gives_the_results_of_solve(slidestar, mpi, tmp_path):
    path = tmp_path / "boards"
    write_cheap_boards(path, 3000)
    path.write_text(f"{EASY}\n1 2 3/4 5 5/7 8 0\n{UNSOLVABLE}\n" + path.read_text())
    flags = (path, "--all", "--notation", "numbers", "--heuristic", "manhattan", *JSONL)
    expected = without_costs(slidestar("solve", *flags, code=1).stdout)
    assert [result["status"] for result in expected[:3]] == ["solved", "invalid", "unsolvable"]
    assert without_costs(mpi(*flags, code=1)[0]) == expected


def test_gives_the_totals_the_page_and_the_notices_of_solve(slidestar, mpi, tmp_path):
    path, page = tmp_path / "boards", tmp_path / "page.html"
    write_cheap_boards(path, 3000)
    path.write_text(path.read_text() + f"{UNSOLVABLE}\n" * 500 + "# goal: first\n" + "1 9 2/3 4 5/6 7 8\n" * 500)
    flags = (path, "--format", "csv", "--heuristic", "manhattan", "--html", page)
    alone = slidestar("solve", *flags)
    expected_page = page.read_text()
    page.unlink()
    stdout, stderr = mpi(*flags)
    assert stdout.splitlines()[0] == alone.stdout.splitlines()[0]
    assert page.read_text() == expected_page
    assert re.search(r"4,000 boards.* Took", alone.stderr)[0] in stderr
    assert stderr.count("the highest number is the blank") == 1


def test_retries_and_continues_a_file_under_its_own_header(slidestar, mpi, tmp_path):
    path, out = tmp_path / "boards", tmp_path / "out"
    path.write_text(f"{EASY}\n8 6 7/2 5 4/3 0 1\n" * 3)
    call = (path, "--algorithm", "ucs", "--output", out)
    slidestar("solve", *call, "--format", "csv", "--memory", "1M", code=1)
    lines = out.read_text().replace(",", ";").splitlines(keepends=True)
    out.write_text("".join(lines[:-1]))
    mpi(*call, "--resume", "--retry")
    assert [line.split(";")[3] for line in out.read_text().splitlines()] == ["length", *["2", "31"] * 3]


def test_a_hard_board_holds_up_no_other_board_of_its_rank(launch, tmp_path):
    path, out = tmp_path / "boards", tmp_path / "out"
    expected = write_cheap_boards(path, 3000)
    easy = path.read_text()
    path.write_text(f"{easy}{DEEPEST}\n{easy}")
    with launch(
        path, "--heuristic", "manhattan", "--threads", 1, *JSONL, "--output", out, "--progress-every", 0.02
    ) as job:
        assert any(line.startswith("6,000 boards done") for line in job.stderr)
        wait_until(lambda: out.read_text().count("\n") == 3000)
    assert essentials(out.read_text()) == expected


def test_gives_the_limits_of_solve(slidestar, mpi):
    flags = ("--board", DEEPEST, "--board", "1 2/3 0", "--heuristic", "manhattan", "--timeout", 0.05, *JSONL)
    expected = without_costs(slidestar("solve", *flags, code=1).stdout)
    assert [result["status"] for result in expected] == ["limit", "solved"]
    assert without_costs(mpi(*flags, code=1)[0]) == expected


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("missing.txt", "missing.txt"),
        ("--all --within 2", "factor"),
        ("--partition small --tables /dev/null/tables", "cannot create"),
    ],
)
def test_an_error_on_any_rank_is_told_once_and_ends_all(mpi, flags, cause):
    assert mpi("--board", EASY, *flags.split(), code=2)[1].count(cause) == 1


def test_resume_completes_a_job_that_lost_a_rank(launch, mpi, tmp_path):
    expected = write_cheap_boards(tmp_path / "boards", 4000)
    text, out = (tmp_path / "boards").read_text(), tmp_path / "out"
    with launch("-", *JSONL, "--output", out) as job:
        job.stdin.write(text[: len(text) // 2])
        job.stdin.flush()
        wait_until(lambda: size_of(out) > 0)
        kill_a_rank(job)
    mpi("-", *JSONL, "--output", out, "--resume", stdin=text)
    assert essentials(out.read_text()) == expected


def test_a_long_search_outlives_a_rank(launch, mpi, tmp_path):
    out, checkpoint = tmp_path / "out", tmp_path / "out.checkpoint-1"
    call = ("--board", LONG, "--partition", "small", *JSONL, "--output", out, "--checkpoint-every", 0)
    hang = Hang(tmp_path, checkpoint.name, after=1)
    with launch(*call, env=hang.env) as job:
        hang.wait_for(job)
        kill_a_rank(job)
    assert "carries on from its checkpoint" in mpi(*call, "--resume")[1]
    assert essentials(out.read_text()) == [(1, LONG, LONG_LENGTH)]
    assert not checkpoint.exists()


def with_numa_nodes(folder, core_lists):
    """The environment in which the host has a node for each list."""
    (folder / "online").write_text(f"0-{len(core_lists) - 1}\n")
    for node, cores in enumerate(core_lists):
        (folder / f"node{node}").mkdir()
        (folder / f"node{node}/cpulist").write_text(",".join(map(str, cores)) + "\n")
    return preloading(folder, OTHER_NUMA_NODES, FOLDER=str(folder))


@pytest.mark.parametrize(("sockets", "has_room", "copies"), [(2, True, 2), (1, True, 0), (2, False, 0)])
def test_a_rank_with_a_socket_to_itself_copies_the_tables(slidestar, program, tmp_path, sockets, has_room, copies):
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2 or not has_huge_pages():
        pytest.skip("it needs two cores and huge pages")
    tables = ("--partition", "1-7/8/9/10/11/12/13/14/15", "--tables", tmp_path)  # One table, of several huge pages.
    slidestar("pdb", "build", "--size", "4x4", *tables)
    if not has_room:
        with (tmp_path / "sparse.pdb").open("w") as file:
            file.truncate(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") // 2)
    env = with_numa_nodes(tmp_path, [cores[node::sockets] for node in range(sockets)])
    call = (program, "solve", *("--board", DEEPEST) * 8, *tables)
    first, second = (("-n", 1, "taskset", "--cpu-list", core, *call) for core in cores)

    with mpirun(*first, ":", *second, env=env) as job:
        wait_until(lambda: [bool(table_offsets(rank)) for rank in ranks_of(job)] == [True, True])
        loaded_at = {rank: cpu_seconds(rank) for rank in ranks_of(job)}
        wait_until(lambda: all(cpu_seconds(rank) > start + 0.5 for rank, start in loaded_at.items()))
        assert sum(0 not in table_offsets(rank) for rank in ranks_of(job)) == copies


@pytest.mark.slow
def test_one_board_keeps_every_rank_busy(launch):
    with launch(*ENDLESS_WITH_TABLES) as job:
        wait_until(lambda: sum(map(cpu_seconds, ranks_of(job))) > 15)
        assert [cpu_seconds(rank) > 2 for rank in ranks_of(job)] == [True] * 3


@pytest.mark.slow
def test_random_15_puzzles_get_the_published_lengths(mpi, shared):
    path = shared / "sets" / "korf100.txt"
    lengths = [int(line.split("\t")[1]) for line in path.read_text().splitlines() if "\t" in line and line[0] != "#"]
    assert [length for _, _, length in essentials(mpi(path, *JSONL)[0])] == lengths


@pytest.mark.slow
def test_a_24_puzzle_passes_from_a_killed_process_to_three_ranks(slidestar, mpi, shared, tmp_path):
    lines = (shared / "sets" / "korf-felner-easy8.txt").read_text().splitlines()
    board, length, _ = [line for line in lines if not line.startswith("#")][3].split("\t")
    out, checkpoint = tmp_path / "out", tmp_path / "out.checkpoint-1"
    slidestar("pdb", "build", "--size", "5x5", timeout=1800)
    call = ("--board", board, "--goal", "first", *JSONL, "--output", out, "--checkpoint-every", 0)
    hang = Hang(tmp_path, checkpoint.name, after=8)
    with started(slidestar.path, "solve", *call, "--threads", 1, env=hang.env) as process:
        hang.wait_for(process)
        process.kill()
    assert "carries on from its checkpoint" in mpi(*call, "--resume", "--memory", "100M")[1]
    assert json.loads(out.read_text())["length"] == int(length)


@pytest.mark.parametrize("flags", [("--metric", "multi", "--runs"), ("--best-in", 100)])
def test_partial_goals_and_the_speedsolvers_flags(slidestar, mpi, tmp_path, flags):
    path = tmp_path / "boards"
    path.write_text("# goal: 1 ? ?/4 ? ?\n" + slidestar("scramble", "--size", "3x2", "--count", 20, "--seed", 1).stdout)
    results = [json.loads(line) for line in mpi(path, *flags, *JSONL)[0].splitlines()]
    answers = operator.itemgetter("board", "goal", "length", "optimal")
    assert list(map(answers, results)) == list(map(answers, slidestar.jsonl("solve", path, *flags)))
