import pytest
from truth import children, distances


@pytest.mark.parametrize("goal", ["1 2 3/4 5 0", "1 2/0 3/4 5", "1/0/2/3/4"])
def test_agrees_with_breadth_first_search(slidestar, tmp_path, goal):
    truth = distances(goal)
    (tmp_path / "boards").write_text("\n".join(truth))
    results = slidestar.jsonl("hint", "--goal", goal, tmp_path / "boards")
    assert [(r["board"], r["move"], r["distance"], r["best"]) for r in results] == [
        (board, move, truth[child], truth[child] < truth[board])
        for board in truth
        for move, child in children(board).items()
    ]


def test_text_and_notations(slidestar):
    lines = slidestar("hint", "--preset", "very-easy").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines[1:]] == [
        "U tile 5 2 moves left",
        "L tile 7 2 moves left",
        "R tile 8 0 moves left (best)",
    ]
    for notation, move in (("tile", "L"), ("numbers", "8")):
        results = slidestar.jsonl("hint", "--preset", "very-easy", "--notation", notation)
        assert [result["move"] for result in results if result["best"]] == [move]


def test_boards_without_hints(slidestar):
    results = slidestar.jsonl("hint", "--board", "2 1/3 0", "--board", "1 1/3 0", code=1)
    assert [(result["status"], "move" in result) for result in results] == [("unsolvable", False), ("invalid", False)]
    assert "--goal first" in slidestar("hint", "--board", "0 1/2 3").stdout
    assert "no move" in slidestar("hint", "--board", "0", "--size", "1x1").stdout


def test_an_unsuitable_partition_is_told_once_and_as_no_distance(slidestar):
    other = "1 2 3 4/5 6 7 8/9 10 0 11"
    lines = slidestar("hint", "--board", "1 2/0 3", "--board", other, "--partition", "9-11", code=1).stdout.splitlines()
    assert lines[1].startswith("  invalid: ") and lines[2] == f"board 2: {other}"


def test_a_limit_names_no_best_move(slidestar):
    board = slidestar("scramble", "--size", "6x6", "--seed", 1).stdout
    results = slidestar.jsonl("hint", "-", "--timeout", 0.02, stdin=board, code=1)
    assert {(result["status"], "best" in result, "distance" in result) for result in results} == {
        ("limit", False, False)
    }
