"""What the commands share: their flags, their help and the refusal of a wrong call."""

import json

import pytest
from boards import DEEPEST, EASY
from truth import children, distances


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("", "name a command: solve, inspect"),
        ("slove", "name a command: solve, inspect"),
        ("pdb", "name a command: build, list, verify"),
        ("solve --board 1 2 3 4 5 6 7 0 8", "in quotes"),
        ("solve --goal last --goal first", "--goal: it is given more than once"),
        ("solve missing.txt", "missing.txt"),
        ("solve .", "directory"),
        ("solve --frobnicate", "--frobnicate"),
        ("solve --threads 0", "--threads"),
        ("solve --memory 5X", "--memory"),
        ("solve --timeout nan", "--timeout"),
        ("solve --within 0.5", "--within"),
        ("solve --shard 3/2", "--shard"),
        ("solve --format xml", "jsonl"),
        ("solve --preset unknown", "oh-boy"),
        ("solve --size 17x2", "--size"),
        ("solve --resume", "--output"),
        ("solve --all --within 2", "factor"),
        ("solve --weight -1", "--weight"),
        ("solve --algorithm ida --weight 2", "astar"),
        ("solve --weight 2 --algorithm ida", "astar"),
        ("solve --algorithm dfs --heuristic manhattan", "no heuristic"),
        ("solve --stats no/folder", "no/folder"),
        ("solve --output same --html same", "two outputs"),
        ("pdb build", "--size"),
        ("pdb build --size 3x3 --partition 1-5/5-8", "5"),
    ],
)
def test_a_wrong_call_names_its_cause(slidestar, tmp_path, call, cause):
    done = slidestar(*call.split(), stdin=EASY, code=2, cwd=tmp_path)
    assert cause in done.stderr
    assert done.stdout == ""


def test_help_and_version(slidestar):
    assert slidestar("--version").stdout.startswith("slidestar ")
    assert slidestar("solve", "-h").stdout == slidestar("solve", "--help").stdout
    for command in ("", "solve", "inspect", "compare", "scramble", "check", "hint", "pdb", "pdb build", "pdb verify"):
        assert f"Examples:\n  slidestar {command}" in slidestar(*command.split(), "--help").stdout


@pytest.mark.parametrize(
    ("size", "budget"),
    [
        ("1000000", 10**6),
        ("64K", 2**16),
        ("512kb", 2**19),
        ("1.5MiB", 1.5 * 2**20),
        ("0.001G", 2**30 / 1e3),
        ("0.000001T", 2**40 / 1e6),
    ],
)
def test_the_units_of_memory_are_powers_of_1024(slidestar, size, budget):
    [result] = slidestar.jsonl("solve", "--board", DEEPEST, "--algorithm", "ucs", "--memory", size, code=1)
    mebibytes = float(result["error"].split("the memory budget of ")[1].split()[0])
    assert mebibytes * 2**20 == pytest.approx(budget, rel=1e-5)


@pytest.mark.parametrize(
    ("command", "field"),
    [
        ("solve --heuristic pdb", "length"),
        ("compare --heuristic pdb", "length"),
        ("inspect --heuristic pdb", "pdb"),
        ("check", "optimal_length"),
        ("hint", "distance"),
    ],
)
def test_each_command_picks_its_boards_and_places_its_files_by_the_same_flags(slidestar, tmp_path, command, field):
    (tmp_path / "pairs.csv").write_text("one,two,moves\n1 2 3 4 5 0,1 2 3 4 5 0,\n1 2 3 4 5 0,1 2 0 3 4 5,LL\n")
    (tmp_path / "out.jsonl").write_text("to be replaced\n")
    reading = "pairs.csv --column two --size 3x2 --goal first --shard 2/2"
    writing = "--output out.jsonl --overwrite --partition 1-5 --tables own"
    slidestar(*f"{command} {reading} {writing}".split(), cwd=tmp_path)

    board, truth = "1 2 0/3 4 5", distances("0 1 2/3 4 5")
    asked = children(board).values() if command == "hint" else [board]
    results = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [(r["index"], r["board"], r[field]) for r in results] == [(2, board, truth[each]) for each in asked]
    assert list(tmp_path.glob("own/*.pdb"))
