import math

import pytest
from boards import UNSOLVABLE
from truth import distances

FIELDS = ("solvable", "misplaced", "manhattan", "linear_conflict")


@pytest.mark.parametrize(
    "board, goal, values",
    [
        ("1 0 2/3 4 5/6 7 8", "first", (True, 1, 1, 1)),
        ("3 1 2/4 5 6/7 8 0", "last", (True, 3, 4, 6)),
        ("2 1 4 3/5 6 7 0", "last", (True, 4, 4, 8)),
        ("2 1 3/4 5 6/7 8 0", "last", (False, 2, 2, 4)),
        ("1 2 3/8 0 4/7 6 5", "snail", (True, 0, 0, 0)),
    ],
)
def test_values(slidestar, board, goal, values):
    (result,) = slidestar.jsonl("inspect", "--board", board, "--goal", goal)
    assert {"goal": "last", **result} == {"index": 1, "board": board, "goal": goal, **dict(zip(FIELDS, values))}


def test_a_damaged_board_leaves_the_others_answered(slidestar):
    boards = "1 2 3/4 5 6/7 0 8\n1 2 3/4 5 6/7 7 0\n0 1/2 3\n"
    rows = [
        line.split("\t") for line in slidestar("inspect", "--format", "tsv", stdin=boards, code=1).stdout.splitlines()
    ]
    assert rows[0] == ["index", "board", *FIELDS, "status", "error", "goal", "cause"]
    assert [row[2] for row in rows[1:]] == ["true", "", "false"] and rows[2][-3].startswith("stdin:2: ")
    text = slidestar("inspect", stdin=boards, code=1).stdout
    assert "7 . 8" in text and "doubled" in text and "--goal first" in text


def test_boards_before_an_unusable_file_are_answered(slidestar, tmp_path):
    (tmp_path / "empty").touch()
    assert len(slidestar.jsonl("inspect", "--preset", "easy", tmp_path / "empty", code=2)) == 1


def test_a_table_of_all_tiles_holds_the_distances(slidestar):
    truth = distances("3 0 5/1 4 2")
    results = slidestar.jsonl("inspect", "--goal", "3 0 5/1 4 2", "--heuristic", "pdb", stdin="\n".join(truth))
    assert {result["board"]: result["pdb"] for result in results} == truth


def test_added_values_where_they_exist(slidestar):
    boards = f"1 2 0/4 5 6/7 8 3\n{UNSOLVABLE}\n1 2 3/4 0 6/7 8 5\n1/0/2\n"
    results = slidestar.jsonl("inspect", "--heuristic", "euclidean,pdb", stdin=boards, code=1)
    assert [result["euclidean"] for result in results] == pytest.approx([2, 2, math.sqrt(2), 1])
    assert ["pdb" in result for result in results[:3]] == [result["solvable"] for result in results[:3]]
    assert "pdb" not in results[3] and results[3]["error"].startswith("stdin:4: ")


@pytest.mark.parametrize(
    "preset, groups",
    [
        ("5-5-5", "1,2,4,5,8/3,6,7,10,11/9,12-15"),
        ("6-6-3", "1,2,4,5,8,9/3,6,7,10,11,15/12-14"),
    ],
)
def test_the_presets_of_the_literature_are_these_groups(slidestar, preset, groups):
    boards = slidestar("scramble", "--size", "4x4", "--goal", "first", "--count", 50, "--seed", 1).stdout
    named, spelled = (slidestar.jsonl("inspect", "--partition", each, stdin=boards) for each in (preset, groups))
    assert named == spelled
    assert sum(result["pdb"] - result["manhattan"] for result in named) > 4 * len(named)


@pytest.mark.parametrize("partition, code", [("7-9", 2), ("7,8,9", 0), ("1-3/7-9", 0), ("1-3", 0)])
def test_a_range_that_reads_as_sizes_is_refused(slidestar, partition, code):
    board = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"
    for call in (["inspect", "--board", board], ["solve", "--board", board], ["pdb", "build", "--size", "4x4"]):
        notices = slidestar(*call, "--partition", partition, code=code).stderr
        assert ("reads as the sizes of groups" in notices) == (code == 2)
