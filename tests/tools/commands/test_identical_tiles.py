"""Goals with identical tiles, and the goals `row` and `fringe`, through every command and form of input."""

import json

import pytest
from truth import children, distances, variant_distances

GOAL = "1 1 2/3 3 2/4 5 0"
BOARD = "3 1 2/0 5 1/4 2 3"
# So few different tiles that nothing but the goal shows these to be boards.
PLAIN_GOAL, PLAIN_BOARD = "1 1 1/1 1 1/2 2 0", "2 1 1/1 0 1/1 1 2"


def grid(board):
    return board.replace("/", "\n") + "\n"


def rows(board):
    return [[int(tile) for tile in row.split()] for row in board.split("/")]


FORMS = {
    "comment": lambda board, goal: f"# goal: {goal}\n{board}\n{board}\t7\n",
    "flat lines": lambda board, goal: f"# goal: {goal}\n{board}\n{board}\n".replace("/", " "),
    "grids below their goal": lambda board, goal: f"Goal:\n{grid(goal)}\n{grid(board)}\n{grid(board)}",
    "named grids": lambda board, goal: f"Start:\n{grid(board)}Goal:\n{grid(goal)}" * 2,
    "csv": lambda board, goal: f"board,goal\n{board},{goal}\n{board},{goal}\n",
    "json": lambda board, goal: (json.dumps({"board": rows(board), "goal": rows(goal)}) + "\n") * 2,
    "flat json": lambda board, goal: (
        (json.dumps({"board": sum(rows(board), []), "goal": sum(rows(goal), [])}) + "\n") * 2
    ),
}


@pytest.mark.parametrize(("board", "goal"), [(BOARD, GOAL), (PLAIN_BOARD, PLAIN_GOAL)])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_shortest_solution(slidestar, tmp_path, form, board, goal):
    (tmp_path / "boards").write_text(FORMS[form](board, goal))
    results = slidestar.jsonl("solve", tmp_path / "boards")
    assert [(r["board"], r["goal"], r["length"]) for r in results] == [(board, goal, distances(goal)[board])] * 2


@pytest.mark.parametrize("write", [str, grid, lambda board: board.replace("/", " "), lambda board: str(rows(board))])
def test_the_flag_shows_what_a_board_is(slidestar, write):
    results = slidestar.jsonl("solve", "--goal", PLAIN_GOAL, stdin=(write(PLAIN_BOARD) + "\n") * 3)
    assert [result["length"] for result in results] == [distances(PLAIN_GOAL)[PLAIN_BOARD]] * 3


@pytest.mark.parametrize("extension", ["jsonl", "csv"])
@pytest.mark.parametrize("notation", ["blank", "numbers"])
def test_scrambles_and_results_read_back(slidestar, tmp_path, extension, notation):
    goal = "1 1 1 2/2 1 1 0"
    results = tmp_path / f"results.{extension}"
    boards = slidestar("scramble", "--goal", goal, "--count", 3000, "--seed", 1).stdout
    slidestar("solve", "--output", results, "--notation", notation, stdin=boards)
    verdicts = slidestar.jsonl("check", results)
    assert len(verdicts) == 3000
    assert {(v["board"], v["length"], v["excess"]) for v in verdicts} == {
        (*each, 0) for each in distances(goal).items()
    }


def test_no_tiles_pass_for_an_index_or_the_numbers_of_rows(slidestar):
    board, goal = "1 4 2/2 3 1/3 5 0", "1 1 2/2 3 4/3 5 0"
    text = f"Start:\n{grid(board)}\nGoal:\n{grid(goal)}"
    assert "--size" in slidestar("solve", stdin=text, code=2).stderr
    assert slidestar.jsonl("solve", "--size", "3x3", stdin=text)[0]["length"] == distances(goal)[board]
    flat = "Start: 1 1 2 3 0 4\nGoal: 1 1 2 3 4 0\n"
    assert slidestar.jsonl("solve", stdin=flat, code=1)[0]["status"] == "invalid"
    assert slidestar.jsonl("solve", "--size", "3x2", stdin=flat)[0]["moves"] == "R"


def test_small_boards_with_slashes(slidestar):
    board, goal = "1 0 1/2 2 1", "1 1 1/2 2 0"
    for text, flags in (f"Goal: {goal}\n{board}\n" * 2, ()), (f"{board}\n{goal}\n" * 2, ("--pairs",)):
        assert [r["length"] for r in slidestar.jsonl("solve", *flags, stdin=text)] == [distances(goal)[board]] * 2


def test_other_repeated_numbers_keep_their_meaning(slidestar):
    damaged = slidestar.jsonl("solve", stdin="[[1,2,3,4,5,6,7,0,8],[1,2,3,4,5,6,7,8,8]]", code=1)
    assert [result["status"] for result in damaged] == ["solved", "invalid"]
    sized = "Puzzle:\n2 2\n1 2\n0 3\nGoal:\n2 2\n1 2\n3 0\n"
    assert slidestar.jsonl("solve", stdin=sized)[0]["moves"] == "R"


def test_hints_agree_with_breadth_first_search(slidestar):
    truth = distances(GOAL)
    hints = slidestar.jsonl("hint", "--board", BOARD, "--goal", GOAL)
    assert {hint["move"]: hint["distance"] for hint in hints} == {m: truth[to] for m, to in children(BOARD).items()}


def test_a_doubled_tile_needs_such_a_goal(slidestar):
    assert "tile 3 is doubled" in slidestar.jsonl("solve", "--board", "3 1 2/0 5 6/4 7 3", code=1)[0]["error"]
    [result] = slidestar.jsonl("solve", "--board", "3 1 2/0 5 1/4 1 3", "--goal", GOAL, code=1)
    assert result["cause"] == "input"
    assert result["error"].endswith("the goal has tile 1 twice, but the board has it on 3 cells")


def test_a_number_that_two_movable_tiles_have_is_unreadable(slidestar):
    question = ("check", "--board", "1 0 1/2 3 4", "--goal", "0 1 1/2 3 4", "--notation", "numbers")
    [verdict] = slidestar.jsonl(*question, "--moves", "1", code=1)
    assert "solves" not in verdict
    assert "add the direction" in verdict["error"]
    assert slidestar.jsonl(*question, "--moves", "1R")[0]["solves"]


@pytest.mark.parametrize(("name", "goal"), [("row", "1 2 3/? ? ?"), ("fringe", "1 2 3/4 ? ?")])
def test_row_and_fringe(slidestar, name, goal):
    truth = {board: length for board, length in variant_distances(goal, "single").items() if length > 8}
    results = slidestar.jsonl("solve", stdin=f"# goal: {name}\n" + "\n".join(truth))
    assert {result["board"]: result["length"] for result in results} == truth
    assert {result["goal"] for result in results} == {name}


def test_row_is_no_goal_where_nothing_says_so(slidestar):
    text = json.dumps({"board": "1 2 3/4 5 6/7 0 8", "order": "row"})
    assert slidestar.jsonl("solve", stdin=text)[0]["moves"] == "R"
    assert slidestar.jsonl("solve", stdin="Tiles by row\n1 2 3/4 5 6/7 0 8\n")[0]["moves"] == "R"


@pytest.mark.unsanitized
def test_python(package):
    length = distances(GOAL)[BOARD]
    result = package.solve(rows(BOARD), goal=rows(GOAL))
    assert result.length == length
    assert package.replay(BOARD, result.moves, goal=GOAL)[-1].tolist() == rows(GOAL)
    assert package.check(BOARD, result.moves, goal=GOAL).excess == 0
    assert package.distances([rows(BOARD), rows(GOAL)], goal=GOAL).tolist() == [length, 0]
    with pytest.raises(ValueError, match="is doubled"):
        package.solve(BOARD)
    with pytest.raises(ValueError, match="row 1: the goal has tile 1 twice"):
        package.distances([rows(BOARD), rows("1 2 3/4 5 6/7 8 0")], goal=GOAL)
