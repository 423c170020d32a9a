"""Every command, flag, value, variable, field and exit code of release 0.1.0.

Later releases may add fields, flags and notices and may reword messages, so only what was released is looked for.
"""

import csv
import json
import os
import re
import shlex
import signal
import subprocess

import pytest

READING = "FILE --board --preset --goal --size --column --shard"
WRITING = "--format --output --overwrite"
SEARCHING = "--timeout --partition --threads --memory --tables --share-tables"
FLAGS = {
    "solve": f"{READING} {WRITING} {SEARCHING} --notation --algorithm --heuristic --all --max-listed --within --resume "
    "--checkpoint-every --stats --html --show --trace",
    "inspect": f"{READING} {WRITING}",
    "compare": f"{READING} {WRITING} {SEARCHING} --notation --algorithm --heuristic --html",
    "check": f"{READING} {WRITING} {SEARCHING} --notation --moves",
    "hint": f"{READING} {WRITING} {SEARCHING} --notation",
    "scramble": f"{WRITING} {SEARCHING} --goal --size --count --seed --length",
    "pdb build": "--goal --size --partition --tables --threads",
    "pdb list": "--tables --format",
    "pdb verify": "--tables --threads",
}
PRESETS = {
    "trivial": ("1 2 3/4 5 6/7 8 0", 0),
    "very-easy": ("1 2 3/4 5 6/7 0 8", 1),
    "easy": ("1 2 0/4 5 3/7 8 6", 2),
    "doable": ("0 1 2/4 5 3/7 8 6", 4),
    "gentle": ("1 0 3/8 2 5/4 7 6", 7),
    "fair": ("4 2 0/6 1 3/7 5 8", 10),
    "tricky": ("1 0 3/6 2 7/4 5 8", 13),
    "tough": ("4 1 2/3 0 7/5 8 6", 16),
    "hard": ("1 0 8/2 3 5/7 6 4", 19),
    "oh-boy": ("8 7 1/6 0 2/5 4 3", 22),
}
HEURISTICS = ["auto", "zero", "misplaced", "manhattan", "linear-conflict", "pdb"]
VALUES = {
    "--algorithm": ["auto", "ida", "astar", "ucs"],
    "--heuristic": HEURISTICS,
    "--format": ["text", "jsonl", "csv", "tsv"],
    "--notation": ["blank", "tile", "numbers"],
    "--goal": ["last", "first", "snail", "blank-last", "blank-first"],
    "--partition": ["default", "small", "medium", "7-8"],
    "--preset": PRESETS,
}

EASY, UNSOLVABLE = "1 2 0/4 5 3/7 8 6", "1 2 3/4 5 6/8 7 0"
DEEPEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"  # Days with the Manhattan distance.
FILES = {
    "mixed.txt": f"{EASY}\n{UNSOLVABLE}\n1 2 3/4 5 5/7 8 0\n",
    "pairs.csv": "one,two,moves\n1 2 3 4 5 0,1 2 3 4 5 0,\n1 2 3 4 5 0,1 2 0 3 4 5,RR\n",
    "claims.jsonl": "".join(f'{{"board":"{EASY}","moves":"{moves}","optimal":true}}\n' for moves in ("DD", "LRDD")),
    "old.out": "to be replaced\n",
}
# Each of these flags is needed to get just the board 1 2 0/3 4 5, which is two moves from its goal.
PICKED = "pairs.csv --column two --size 3x2 --goal first --shard 2/2"
MACHINE = "--timeout 0 --partition 1-3/4,5 --threads 2 --memory 64M --tables own --share-tables"
REPLACING = "--output old.out --overwrite"
NUMBER = (int, float)

# A line, its exit code, and some fields of each record. None is a field that is left out, and a type is any such value.
RECORDS = [
    (
        "solve mixed.txt",
        1,
        [
            {
                "index": 1,
                "board": EASY,
                "status": "solved",
                "length": 2,
                "moves": "DD",
                "optimal": True,
                "lower_bound": 2,
                "expanded": int,
                "generated": int,
                "ms": NUMBER,
                "error": None,
                "goal": None,
            },
            {"index": 2, "board": UNSOLVABLE, "status": "unsolvable", "length": None, "moves": None},
            {"index": 3, "board": None, "status": "invalid", "error": str},
        ],
    ),
    (
        f"solve {PICKED} {MACHINE} {REPLACING}",
        0,
        [{"index": 2, "board": "1 2 0/3 4 5", "moves": "LL", "goal": "first"}],
    ),
    ("solve - --output new.out --resume --checkpoint-every 0.5", 0, [{"board": EASY, "moves": "DD"}]),
    ("solve --output -", 0, [{"board": EASY, "moves": "DD"}]),
    (
        "solve --preset " + " --preset ".join(PRESETS),
        0,
        [{"board": board, "length": length} for board, length in PRESETS.values()],
    ),
    (
        "solve mixed.txt --preset trivial --board '1 2/0 3' --board '0 2/1 3' --shard 1/1",
        1,
        [{"index": index, "length": length} for index, length in enumerate((1, 2, 0, 2, None, None), 1)],
    ),
    ("solve --board '0 3/2 1' --all", 0, [{"solutions": ["DRULDR", "RDLURD"], "solution_count": 2}]),
    ("solve --board '0 3/2 1' --all --max-listed 0", 0, [{"solutions": [], "solution_count": 2}]),
    (f"solve --board '{DEEPEST}' --heuristic linear-conflict --within 3", 0, [{"status": "solved", "optimal": False}]),
    (
        f"solve --board '{DEEPEST}' --heuristic manhattan --timeout 0.01",
        1,
        [{"status": "limit", "length": None, "lower_bound": int, "error": str}],
    ),
    ("solve --preset oh-boy --algorithm ucs --memory 64K", 1, [{"status": "limit"}]),
    *(
        (f"solve --preset easy --memory {size}", 0, [{"moves": "DD"}])
        for size in ("1000000", "512kb", "1.5GiB", "8G", "1T")
    ),
    *((f"solve --preset gentle --algorithm {name}", 0, [{"moves": "DLDRURD"}]) for name in VALUES["--algorithm"]),
    *((f"solve --preset gentle --heuristic {name}", 0, [{"moves": "DLDRURD"}]) for name in HEURISTICS),
    *(
        (f"solve --preset gentle --partition {name}", 0, [{"moves": "DLDRURD"}])
        for name in ("default", "small", "1-4/5-8+1,2,4/3,5-8")
    ),
    ("solve --preset doable --notation blank --goal last", 0, [{"moves": "RRDD"}]),
    ("solve --preset doable --notation tile --goal blank-last", 0, [{"moves": "LLUU"}]),
    ("solve --preset doable --notation numbers", 0, [{"moves": "1 2 3 6"}]),
    ("solve --board '1 0/2 3' --goal blank-first", 0, [{"moves": "L", "goal": "first"}]),
    ("solve --board '1 2 3/8 4 0/7 6 5' --goal snail", 0, [{"moves": "L", "goal": "snail"}]),
    (
        "inspect mixed.txt",
        1,
        [
            {"index": 1, "board": EASY, "solvable": True},
            {"index": 2, "solvable": False, "misplaced": 2, "manhattan": 2, "linear_conflict": 4},
            {"index": 3, "status": "invalid", "error": str},
        ],
    ),
    ("inspect --board '1 2/0 3' --preset easy", 0, [{"board": "1 2/0 3"}, {"board": EASY}]),
    (f"inspect {PICKED} {REPLACING}", 0, [{"index": 2, "board": "1 2 0/3 4 5", "manhattan": 2}]),
    (
        "compare --preset easy",
        0,
        [
            {"algorithm": "ucs", "heuristic": "zero", "moves": "DD", "expanded": 4, "generated": 9, "max_queue": 6},
            {"algorithm": "astar", "heuristic": "misplaced", "expanded": 2, "generated": 4, "max_queue": 3},
            {"algorithm": "astar", "heuristic": "manhattan", "expanded": 2, "generated": 4, "max_queue": 3},
        ],
    ),
    (
        "compare --heuristic manhattan --timeout 0",
        0,
        [{"board": board, "length": length} for board, length in PRESETS.values()],
    ),
    (
        f"compare --board '{EASY}' --algorithm astar,ida --heuristic zero,linear-conflict",
        0,
        [{"algorithm": a, "heuristic": h, "length": 2} for a in ("astar", "ida") for h in ("zero", "linear-conflict")],
    ),
    (
        f"compare {PICKED} {MACHINE} {REPLACING} --heuristic pdb --notation tile",
        0,
        [{"index": 2, "heuristic": "pdb", "moves": "RR"}],
    ),
    (
        "hint mixed.txt",
        1,
        [
            {"index": 1, "board": EASY, "move": "D", "status": "solved", "distance": 1, "best": True, "lower_bound": 1},
            {"index": 1, "move": "L", "distance": 3, "best": False},
            {"index": 2, "move": None, "status": "unsolvable"},
            {"index": 3, "status": "invalid", "error": str},
        ],
    ),
    ("hint --board '1 2/0 3' --preset easy --notation numbers", 0, [{"move": tile} for tile in "1332"]),
    (f"hint {PICKED} {MACHINE} {REPLACING}", 0, [{"move": "D", "distance": 3}, {"move": "L", "distance": 1}]),
    (
        "check --preset doable --moves 'D U R2 D L R D'",
        0,
        [
            {
                "index": 1,
                "board": "0 1 2/4 5 3/7 8 6",
                "passed": True,
                "solves": True,
                "length": 8,
                "optimal_length": 4,
                "excess": 4,
                "lost_at": [1, 6],
                "remaining": 0,
            }
        ],
    ),
    ("check --preset doable --moves LLUU", 1, [{"passed": False, "illegal_move": 1, "error": str, "advice": str}]),
    (f"check --board '{EASY}' --moves D", 1, [{"passed": False, "solves": False, "remaining": 1}]),
    *(
        (f"check --preset doable --moves '{moves}'", 0, [{"passed": True, "excess": 0}])
        for moves in ("right, right, down, down", "→→↓↓", "r2d2", "1 2 3 6", "1236")
    ),
    ("check claims.jsonl", 1, [{"passed": True}, {"passed": False, "solves": True, "excess": 2}]),
    (f"check {PICKED} {MACHINE} {REPLACING} --notation tile", 0, [{"index": 2, "passed": True, "length": 2}]),
    (
        f"scramble --size 3x3 --goal snail --seed 1 --count 2 {MACHINE} {REPLACING}",
        0,
        [
            {"index": 1, "board": "4 5 6/8 1 2/0 3 7", "goal": "snail"},
            {"index": 2, "board": "2 4 6/5 0 3/1 7 8", "goal": "snail"},
        ],
    ),
    ("scramble --size 4x1 --seed 1", 0, [{"board": "0 1 2 3", "size": "4x1", "goal": None}]),
]
# The presets of tables that take long to build.
LARGE = [
    pytest.param(
        "solve --board '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --partition 7-8",
        0,
        [{"length": 52}],
        marks=pytest.mark.unsanitized,
    ),
    pytest.param(
        "solve --board '8 3 0 9 4/2 12 6 19 5/1 11 10 7 15/16 17 14 24 18/21 22 13 23 20' --partition medium",
        0,
        [{"length": 40}],
        marks=[pytest.mark.slow, pytest.mark.unsanitized],
    ),
]

RESULT = "index board status length moves optimal lower_bound expanded generated ms error"
# A line, its columns in their order, and some cells of its first row.
COLUMNS = [
    ("solve --preset easy", RESULT, {"board": EASY, "optimal": "true", "error": ""}),
    (
        "solve --board '3 2/1 0' --goal first --all",
        f"{RESULT} solutions solution_count goal",
        {"solutions": "LURDLU;ULDRUL"},
    ),
    ("compare --preset easy", f"{RESULT} algorithm heuristic max_queue", {"algorithm": "ucs"}),
    (
        "inspect --preset easy",
        "index board solvable misplaced manhattan linear_conflict status error",
        {"manhattan": "2"},
    ),
    ("hint --preset easy", "index board move status distance best lower_bound error", {"move": "D", "best": "true"}),
    (
        "check --preset doable --moves DURRDLRD",
        "index board passed solves length optimal_length excess lost_at remaining illegal_move error advice",
        {"lost_at": "1;6"},
    ),
    ("scramble --size 4x1 --goal first --seed 1", "index board size goal", {"size": "4x1", "goal": "first"}),
]

# The flags of scramble, and what it prints for them.
SEEDED = [
    ("--seed 1", "0 12 2 10/8 3 4 7/15 14 1 11/9 5 6 13\n4 2 3 5/8 14 10 15/9 11 0 12/13 1 7 6\n"),
    (
        "--seed 1 --size 5x3 --goal first",
        "# goal: first\n6 8 10 3 13/12 5 2 1 7/9 14 11 4 0\n7 2 10 13 6/0 5 4 3 14/11 1 9 8 12\n",
    ),
    ("--seed 18446744073709551615 --size 3x3", "2 7 0/8 3 4/5 1 6\n8 3 1/6 0 7/5 4 2\n"),
    # By listing
    ("--seed 1 --size 3x3 --goal snail --length 20", "# goal: snail\n7 8 3/6 5 2/0 4 1\n0 4 6/1 7 2/5 3 8\n"),
    ("--seed 1 --length 12", "1 3 6 4/5 0 12 7/9 2 10 8/13 14 11 15\n1 7 2 4/5 6 3 8/9 10 12 15/13 14 11 0\n"),
    # By sampling
    ("--seed 1 --size 4x3 --length 36 --partition small", "6 1 11 4/0 3 10 9/8 7 5 2\n10 8 4 5/1 7 11 3/6 0 9 2\n"),
    # By climbing
    (
        "--seed 1 --length 24 --partition small",
        "1 6 4 2/10 0 3 8/5 7 15 11/9 14 13 12\n1 6 2 3/5 14 7 4/9 8 12 10/13 0 11 15\n",
    ),
]

# A line, and patterns for what it leaves in a stream or a file.
TEXTS = [
    ("--version", "stdout", [r"^slidestar \d+\.\d+\.\d+"]),
    ("--help", "stdout", [command.split()[0] for command in FLAGS]),
    ("solve -h", "stdout", ["--board"]),
    ("solve --preset easy --format text --show", "stdout", [r"\bDD\b", r"4 5 \S\s+7 8 6", r"4 5 6\s+7 8 \D"]),
    ("solve --preset easy --trace", "stderr", [f"g=0 h=2 +{EASY}", "g=1 h=1 +1 2 3/4 5 0/7 8 6"]),
    ("solve --preset gentle --html page.html", "page.html", ["<html", "DLDRURD"]),
    ("solve --preset gentle --html - --output new.out", "stdout", ["<html", "DLDRURD"]),
    ("compare --preset gentle --html page.html", "page.html", ["<html", "<svg", "gentle"]),
    ("scramble --size 1x4 --goal first --seed 1", "stdout", ["^# size: 1x4\n# goal: first\n0/1/2/3\n$"]),
]
STATS = [
    ("solve --preset easy --preset easy --algorithm ucs --stats totals.json", "totals.json"),
    ("solve --preset easy --preset easy --algorithm ucs --stats - --output new.out", "stdout"),
]
BUILD = "pdb build --size 3x2 --goal first --partition 1-5 --tables own --threads 1"
LIST = "pdb list --tables own --format"
VERIFY = "pdb verify --tables own --threads 1"


@pytest.fixture
def run(slidestar, tmp_path):
    """Runs a line in a folder that holds FILES, with EASY on standard input."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return lambda line, **options: slidestar(*shlex.split(line), cwd=tmp_path, stdin=EASY, **options)


def text_in(place, done, folder):
    return getattr(done, place) if place in ("stdout", "stderr") else (folder / place).read_text()


def assert_fields(record, expected):
    for name, value in expected.items():
        if value is None:
            assert name not in record
        elif isinstance(value, (type, tuple)):
            assert isinstance(record[name], value), name
        else:
            assert (name, type(record[name]), record[name]) == (name, type(value), value)


def first_row(text, form, columns):
    """Also asserts that the columns are there, in that order."""
    rows = csv.DictReader(text.splitlines(), delimiter="," if form == "csv" else "\t")
    assert [name for name in rows.fieldnames if name in columns.split()] == columns.split()
    return next(rows)


@pytest.mark.parametrize(("line", "code", "expected"), RECORDS + LARGE)
def test_records(run, tmp_path, line, code, expected):
    done = run(f"{line} --format jsonl", code=code)
    output = re.search(r"--output (\w+\.out)", line)
    records = text_in(output[1] if output else "stdout", done, tmp_path).splitlines()
    assert len(records) == len(expected)
    for record, fields in zip(records, expected):
        assert_fields(json.loads(record), fields)
    if MACHINE in line and not line.startswith("scramble"):
        assert list(tmp_path.glob("own/*.pdb"))


@pytest.mark.parametrize("form", ["csv", "tsv"])
@pytest.mark.parametrize(("line", "columns", "cells"), COLUMNS)
def test_columns(run, form, line, columns, cells):
    assert_fields(first_row(run(f"{line} --format {form}").stdout, form, columns), cells)


@pytest.mark.parametrize(("flags", "boards"), SEEDED)
def test_seeds_give_the_same_boards(run, flags, boards):
    assert run(f"scramble --count 2 --timeout 0 {flags}").stdout == boards


@pytest.mark.parametrize(("line", "place", "patterns"), TEXTS)
def test_texts(run, tmp_path, line, place, patterns):
    text = text_in(place, run(line), tmp_path)
    assert [pattern for pattern in patterns if not re.search(pattern, text)] == []


@pytest.mark.parametrize(("line", "place"), STATS)
def test_stats(run, tmp_path, line, place):
    expected = {"boards": 2, "generated": 18, "expanded": 8, "load_seconds": NUMBER, "search_seconds": NUMBER}
    assert_fields(json.loads(text_in(place, run(line), tmp_path)), expected)


def test_building_listing_and_verifying_tables(run, tmp_path):
    run(BUILD)
    table = json.loads(run(f"{LIST} jsonl").stdout)
    assert_fields(table, {"bytes": int, "size": "2x3", "cells": [0, 1, 2, 3, 4], "entries": 360, "max": 21})
    assert table["mean"] == pytest.approx(12.6222, abs=1e-4)
    for form in ("csv", "tsv"):
        row = first_row(run(f"{LIST} {form}").stdout, form, "file bytes size cells entries mean max error")
        assert row["cells"] == "0;1;2;3;4"
    run(VERIFY)

    file = tmp_path / table["file"]
    file.write_bytes(file.read_bytes()[:100])
    assert_fields(json.loads(run(f"{LIST} jsonl").stdout), {"error": str, "entries": None})
    assert file.name in run(VERIFY, code=1).stdout


@pytest.mark.parametrize(
    ("flags", "unset", "folder"),
    [
        ("--tables own", [], "own"),
        ("", [], "SLIDESTAR_TABLES"),
        ("", ["SLIDESTAR_TABLES"], "XDG_CACHE_HOME/slidestar"),
        ("", ["SLIDESTAR_TABLES", "XDG_CACHE_HOME"], "HOME/.cache/slidestar"),
    ],
)
def test_variables_that_name_the_folder_of_tables(run, tmp_path, monkeypatch, flags, unset, folder):
    for name in ("SLIDESTAR_TABLES", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    for name in unset:
        monkeypatch.delenv(name)
    run(f"pdb build --size 3x2 {flags}")
    assert {file.parent for file in tmp_path.rglob("*.pdb")} == {tmp_path / folder}


@pytest.mark.parametrize("partition", ["small", pytest.param("default", marks=pytest.mark.unsanitized)])
def test_the_portable_kernel_gives_the_same_search(run, monkeypatch, partition):
    monkeypatch.delenv("SLIDESTAR_PORTABLE", raising=False)
    line = f"solve --board '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --partition {partition} --threads 1 --format jsonl"
    usual, portable = (json.loads(run(line, env=env).stdout) for env in ({}, {"SLIDESTAR_PORTABLE": 1}))
    assert_fields(portable, {"length": 52, "moves": usual["moves"], "generated": usual["generated"]})


@pytest.mark.parametrize(
    "line",
    [
        "",
        "solve --no-such-flag",
        "solve absent.txt",
        "solve --format xml",
        "solve --output old.out",
        "pdb build",
        "scramble --size 3x3 --length 32",
    ],
)
def test_exit_code_of_a_wrong_call(run, line):
    done = run(line, code=2)
    assert done.stderr
    assert not done.stdout


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_dies_of_its_signal(slidestar, ending):
    command = [slidestar.path, "solve", "--format", "jsonl", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(EASY, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["moves"] == "DD"
        process.send_signal(ending)
        assert process.wait(300) == -ending


def test_exit_code_at_a_closed_pipe(slidestar):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert subprocess.call([slidestar.path, "solve", "--preset", "easy"], stdout=pipe, timeout=300) == 0


def lines_above():
    yield from (f"{case[0]} --format jsonl" for case in RECORDS + [case.values for case in LARGE])
    yield from (f"{case[0]} --format {form}" for case in COLUMNS for form in ("csv", "tsv"))
    yield from (f"scramble {flags}" for flags, _ in SEEDED)
    yield from (case[0] for case in TEXTS + STATS)
    yield from (BUILD, LIST, VERIFY)


@pytest.mark.parametrize("command", FLAGS)
def test_the_lines_above_use_every_released_flag(run, command):
    lines = [line.removeprefix(command) for line in lines_above() if line.startswith(command)]
    used = {word for line in lines for word in shlex.split(line)}
    used |= {"FILE"} if any(line.split()[0] in FILES for line in lines) else set()
    released = set(FLAGS[command].split())
    assert released - used == set()
    assert released - set(re.findall(r"[\w-]+", run(f"{command} --help").stdout)) == set()


@pytest.mark.parametrize("flag", VALUES)
def test_the_lines_above_use_every_released_value(flag):
    used = {value for line in lines_above() for value in re.findall(rf"{flag} (\S+)", line)}
    assert set(VALUES[flag]) - used == set()
