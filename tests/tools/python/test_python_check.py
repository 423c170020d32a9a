"""check(), check_many() and read() of the Python package."""

import dataclasses
import gzip
import json
import pickle
import random

import numpy as np
import pytest
from truth import children, distances

DOABLE = "0 1 2/4 5 3/7 8 6"


def test_verdicts_are_those_of_the_command(package, slidestar):
    truth = distances("1 2 3/4 5 0")
    chance = random.Random(2)
    boards, answers = chance.sample(sorted(truth), 80), []
    for board in boards:
        moves = ""
        while truth[board] > 0 and len(moves) < 25:
            options = list(children(board).items())
            move, board = chance.choice(options) if chance.random() < 0.2 else min(options, key=lambda o: truth[o[1]])
            moves += move
        answers.append(chance.choice([moves, moves, f"Answer: {' '.join(moves)}", moves + "UU", "no idea"]))
    rows = "".join(json.dumps({"board": board, "reply": text}) + "\n" for board, text in zip(boards, answers))
    printed = slidestar.jsonl("check", "--moves-column", "reply", stdin=rows, code=1)
    verdicts = package.check_many(boards, answers)
    for board, verdict, row in zip(boards, verdicts, printed, strict=True):
        fields = {name: value for name, value in dataclasses.asdict(verdict).items() if value not in (None, "")}
        assert row.get("error", "").endswith(fields.pop("error", ""))
        assert bool(fields.pop("advice", "")) == ("advice" in row)
        assert fields == {name: row[name] for name in row.keys() - {"index", "board", "notation", "error", "advice"}}
        assert verdict.optimal_length in (None, truth[board])
    assert {verdict.solves for verdict in verdicts} == {True, False, None}


@pytest.mark.parametrize(
    "moves",
    [
        "RRDD",
        "right, right, down, down.",
        "R2 D2",
        "1 2 3 6",
        ["R", "R", "D", "D"],
        [1, 2, 3, 6],
        np.array([1, 2, 3, 6]),
        [(1, "left"), (2, "left"), (3, "up"), (6, "up")],
    ],
)
def test_moves_in_any_form(package, moves):
    assert package.check(DOABLE, moves).excess == 0
    if isinstance(moves, str):
        assert package.replay(DOABLE, moves)[-1].ravel().tolist() == [*range(1, 9), 0]


def test_options_and_advice_in_the_words_of_python(package):
    assert package.check(DOABLE, "L2U2").advice.endswith('add notation="tile"')
    assert package.check(DOABLE, "L2U2", notation="tile", metric="multi").length == 2
    assert len(package.replay(DOABLE, "L2U2", notation="tile")) == 5
    assert package.check([1, 0, 2, 3, 4, 5], "L", size="3x2").advice.endswith('goal="first"')
    assert package.check(DOABLE, "RR", goal="1 2 ?/? ? ?/? ? ?").excess == 0
    unsearched = package.check(DOABLE, "RLRRDD", search=False)
    assert (unsearched.passed, unsearched.length, unsearched.excess) == (True, 6, None)
    assert pickle.loads(pickle.dumps(unsearched)) == unsearched


def test_bad_moves_fail_alone_but_a_bad_board_raises(package):
    boards = np.array([[[1, 2], [0, 3]]] * 5)
    verdicts = package.check_many(boards, [None, float("nan"), "\ud800\x1b", "L", "R"])
    assert [bool(verdict) for verdict in verdicts] == [False] * 4 + [True]
    assert [verdict.solves for verdict in verdicts] == [None, None, None, False, True]
    assert package.check_many([], []) == []
    with pytest.raises(ValueError, match="row 1: .*doubled"):
        package.check_many(["1 2/0 3", "1 1/0 3"], ["R", "R"])
    with pytest.raises(ValueError, match="2 boards, but moves for 1"):
        package.check_many(["1 2/0 3"] * 2, ["R"])
    with pytest.raises(ValueError, match="a goal is .*2x2"):
        package.check("1 2/0 3", "R", goal=DOABLE)
    with pytest.raises(ValueError, match="notation"):
        package.check("1 2/0 3", "R", notation="tiles")


def test_read_gives_each_board_with_its_goal(package, tmp_path):
    path = tmp_path / "boards.csv.gz"
    path.write_bytes(
        gzip.compress("id,board,goal,reply\né,1 0/2 3,first,L\nb,1 2 3/4 0 5,1 2 3/0 4 5,left\n".encode("utf-16"))
    )
    entries = package.read(path, keep=["id"], moves_column="reply")
    assert [(board.tolist(), goal) for board, goal in entries] == [
        ([[1, 0], [2, 3]], "first"),
        ([[1, 2, 3], [4, 0, 5]], "1 2 3/0 4 5"),
    ]
    assert [(entry.line, entry.fields, entry.moves) for entry in entries] == [
        (2, {"id": "é"}, "L"),
        (3, {"id": "b"}, "left"),
    ]
    assert [package.solve(board, goal=goal).length for board, goal in entries] == [1, 1]
    assert all(verdict.excess == 0 for verdict in package.check_many(entries, [entry.moves for entry in entries]))
    assert [entry.goal for entry in package.read(path, goal="snail")] == ["snail"] * 2


def test_an_entry_brings_its_metric_and_notation(package, slidestar, tmp_path):
    slidestar("solve", "--board", DOABLE, "--notation", "tile", "--metric", "multi", "--output", tmp_path / "a.jsonl")
    (entry,) = package.read(tmp_path / "a.jsonl", moves_column="moves")
    assert (entry.moves, package.check(entry, entry.moves).optimal_length) == ("LLUU", 2)


def test_python_takes_the_rows_that_the_command_takes(package, tmp_path):
    path = tmp_path / "solves"
    path.write_text(f"board,metric,notation,moves\n{DOABLE},single,udlr,RRDD\n{DOABLE},multi,TILE,L2U2\n")
    entries = package.read(path, moves_column="moves")
    verdicts = package.check_many(entries, [entry.moves for entry in entries], partition="1-4/5-8")
    assert [verdict.optimal_length for verdict in verdicts] == [4, 2]
    path.write_text(f"Scramble: {DOABLE}\nSolution: R2D2\n")
    assert [entry.moves for entry in package.read(path)] == ["R2D2"]
    path.write_text(DOABLE)
    with pytest.raises(ValueError, match="solves:1: the goal has another size"):
        package.read(path, goal="1 2/3 0")
    with pytest.raises(ValueError, match="move 2 is illegal"):
        package.replay(DOABLE, "RRDDD", metric="multi")


def test_read_names_the_line_of_a_fault(package, tmp_path):
    path = tmp_path / "boards"
    path.write_text("1 2/0 3\n1 2/3 0\n1 1/3 0\n")
    with pytest.raises(ValueError, match="boards:3: .*doubled"):
        package.read(path)
    path.write_text("1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n0 7 8\n")
    with pytest.raises(ValueError, match="pairs"):
        package.read(path)
    assert [goal for _, goal in package.read(path, pairs=True)] == ["1 2 3/4 5 6/0 7 8"]
    with pytest.raises(FileNotFoundError):
        package.read(tmp_path / "missing")
