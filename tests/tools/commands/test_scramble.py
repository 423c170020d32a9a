import shlex

import pytest
from truth import distances


@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
@pytest.mark.parametrize(
    "size, goal",
    [("4x4", "first"), ("4x1", "last"), ("1x9", "snail"), ("1x1", "last"), ("16x16", "last"), ("2x3", "3 1/0 2/5 4")],
)
def test_output_reads_back(slidestar, form, size, goal):
    boards = slidestar("scramble", "--size", size, "--goal", goal, "--count", 9, "--seed", 1, "--format", form).stdout
    read = slidestar.jsonl("inspect", "-", stdin=boards)
    width, height = map(int, size.split("x"))
    assert len(read) == 9
    for result in read:
        assert result["solvable"] and result["board"] in boards
        assert [len(row.split()) for row in result["board"].split("/")] == [width] * height


def test_a_seed_is_chosen_and_told(slidestar):
    first = slidestar("scramble", "--count", 3)
    assert len(first.stdout.splitlines()) == 3
    assert slidestar("scramble", "--count", 3, "--seed", first.stderr.split()[-1]).stdout == first.stdout
    assert slidestar("scramble", "--count", 3).stdout != first.stdout


# People publish seeds in place of boards. The files of data/ pin the other ways in which boards are drawn.
@pytest.mark.parametrize(
    "flags, boards",
    [
        (
            "--seed 1 --size 5x3 --goal first",
            ["6 8 10 3 13/12 5 2 1 7/9 14 11 4 0", "7 2 10 13 6/0 5 4 3 14/11 1 9 8 12"],
        ),
        (f"--seed {2**64 - 1} --size 3x3", ["2 7 0/8 3 4/5 1 6", "8 3 1/6 0 7/5 4 2"]),
        ("--seed 1 --size 3x3 --goal snail --length 20", ["7 8 3/6 5 2/0 4 1", "0 4 6/1 7 2/5 3 8"]),
        ("--seed 1 --length 12", ["1 3 6 4/5 0 12 7/9 2 10 8/13 14 11 15", "1 7 2 4/5 6 3 8/9 10 12 15/13 14 11 0"]),
        (
            "--seed 1 --size 4x3 --length 36 --partition small",
            ["6 1 11 4/0 3 10 9/8 7 5 2", "10 8 4 5/1 7 11 3/6 0 9 2"],
        ),
    ],
    ids=["oblong", "largest seed", "listed from all boards", "listed from the near boards", "sampled"],
)
def test_a_seed_gives_the_same_boards_everywhere(slidestar, flags, boards):
    results = slidestar.jsonl("scramble", "--count", 2, "--timeout", 0, *flags.split())
    assert [result["board"] for result in results] == boards


def test_exact_length_agrees_with_breadth_first_search(slidestar):
    goal = "1 0 2/3 4 5"
    expected = sorted(board for board, distance in distances(goal).items() if distance == 15)
    request = ["scramble", "--goal", goal, "--length", 15, "--seed", 1, "--count"]
    assert sorted(result["board"] for result in slidestar.jsonl(*request, len(expected))) == expected
    refused = slidestar(*request, len(expected) + 1, code=2)
    assert refused.stdout == "" and f"is {len(expected)}" in refused.stderr


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("--size 3x2 --length 22", "more than 21"),
        ("--size 4x4 --length 81", "more than 80"),
        ("--size 9x9 --length 500 --timeout 0.05", "out of reach"),
        ("--size 3x3 --goal '1 2/3 0'", "goal is 2x2"),
    ],
)
def test_refusals(slidestar, flags, cause):
    assert cause in slidestar("scramble", *shlex.split(flags), code=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("size, length", [("5x2", 55), ("4x3", 25), ("4x3", 53), ("4x4", 30), ("4x4", 52), ("4x4", 68)])
def test_exact_lengths_on_any_number_of_threads(slidestar, size, length):
    request = ["scramble", "--size", size, "--length", length, "--count", 2, "--seed", 2, "--timeout", 0, "--threads"]
    boards = slidestar(*request, 1).stdout
    assert slidestar(*request, 8).stdout == boards and len(set(boards.splitlines())) == 2
    assert [result["length"] for result in slidestar.jsonl("solve", "-", stdin=boards)] == [length] * 2


@pytest.mark.parametrize(
    "name", ["random-8", "random-15", "random-24", "shallow-24", pytest.param("deep-15", marks=pytest.mark.slow)]
)
def test_data_is_what_its_recorded_command_gives(slidestar, root, name):
    path = root / "data" / f"{name}.txt"
    command, boards = path.read_text().split("\n", 1)
    assert command.startswith("# slidestar scramble ")
    assert slidestar(*command.split()[2:], "--timeout", 0).stdout == boards


@pytest.mark.unsanitized
def test_well_known_boards_have_their_lengths(slidestar, root):
    path = root / "data/well-known.txt"
    lengths = [
        int(line.split()[1]) for line in path.read_text().splitlines() if line.startswith("# ") and " moves" in line
    ]
    assert [result.get("length") for result in slidestar.jsonl("solve", path)] == [*lengths, None]


def test_a_range_of_lengths_is_spread_evenly_and_takes_all_of_a_rare_length(slidestar):
    truth = distances("1 2 3/4 5 0")
    call = ("scramble", "--size", "3x2", "--seed", 1, "--length")
    rows = slidestar.jsonl(*call, "8-11", "--count", 20)
    assert [truth[row["board"]] for row in rows] == [row["length"] for row in rows] == sorted([8, 9, 10, 11] * 5)
    rows = slidestar.jsonl(*call, "0-99", "--count", 1000)
    assert len(rows) == 360 and {row["board"]: row["length"] for row in rows} == truth
    for wrong in ("9-8", "5-", "-5", "1-2-3", "22-30"):
        slidestar(*call, wrong, code=2)


def test_too_few_boards_of_one_length_name_the_range_that_takes_them(slidestar):
    assert "--length 5-5" in slidestar("scramble", "--length", 5, "--count", 100, code=2).stderr
    done = slidestar("scramble", "--length", "5-5", "--count", 100)
    assert len(set(done.stdout.splitlines())) == 54 and "only 54 boards" in done.stderr
