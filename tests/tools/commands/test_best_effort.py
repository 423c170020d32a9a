"""--best-in, --within and --improve in `solve`, `hint` and `check`, and in Python."""

import functools
import random

import pytest
from boards import KORF, KORF_LENGTH
from truth import after, children, distances, slides, variant_distances

SMALL_GOAL = "1 2 3/4 5 0"
# Far too short for a search, so that only what is known can answer.
NO_TIME = ("--best-in", "0.000001")


def played(board, moves):
    return functools.reduce(after, moves, board)


def is_solved(board):
    tiles = board.replace("/", " ").split()
    return tiles == [*map(str, range(1, len(tiles))), "0"]


@pytest.fixture(scope="module")
def large(slidestar):
    """A 6x6 board, and a solution that is far shorter than a first one."""
    board = slidestar("scramble", "--size", "6x6", "--seed", 1).stdout.strip()
    return board, slidestar.jsonl("solve", "--board", board, "--within", 1.8)[0]["moves"]


def test_easy_boards_get_the_exact_search_and_no_beam(slidestar):
    boards = slidestar("scramble", "--size", "4x3", "--length", 20, "--count", 30, "--seed", 1).stdout
    outcome = lambda *flags: [  # noqa: E731
        (r["moves"], r["optimal"], r["generated"]) for r in slidestar.jsonl("solve", *flags, stdin=boards)
    ]
    assert outcome("--best-in", 1000) == outcome()


@pytest.mark.unsanitized
def test_stored_tables_are_used_however_short_the_time(slidestar):
    slidestar("pdb", "build", "--size", "4x4")
    results = slidestar.jsonl("solve", "--best-in", 0.1, "--threads", 1, stdin=f"{KORF}\n" * 20)
    assert (results[-1]["length"], results[-1]["optimal"]) == (KORF_LENGTH, True)


def test_the_answer_is_never_longer_than_a_known_solution(slidestar, large):
    board, moves = large
    assert slidestar.jsonl("solve", "--board", board, *NO_TIME, "--improve", moves)[0]["moves"] == moves
    as_tiles = moves.translate(str.maketrans("UDLR", "DURL"))
    flags = ("--notation", "tile", "--improve", " ".join(as_tiles))
    assert slidestar.jsonl("solve", "--board", board, *NO_TIME, *flags)[0]["moves"] == as_tiles
    [result] = slidestar.jsonl("solve", "--board", "1 2 3/4 0 5", "--best-in", 1000, "--improve", "UDR")
    assert (result["moves"], result["optimal"]) == ("R", True)


@pytest.mark.parametrize("command", ["solve", "hint"])
@pytest.mark.parametrize(("moves", "cause"), [("L", "it ends at 1 2 3/0 4 5"), ("RR", "move 2 is illegal")])
def test_moves_that_are_no_solution_are_refused(slidestar, command, moves, cause):
    [result] = slidestar.jsonl(command, "--board", "1 2 3/4 0 5", "--best-in", 1, "--improve", moves, code=1)
    assert (result["status"], result["cause"]) == ("invalid", "options")
    assert cause in result["error"]
    assert "--best-in" in slidestar(command, "--board", "1 2 3/4 0 5", "--improve", "R", code=2).stderr


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("goal", [SMALL_GOAL, "1 2 3/? ? ?"])
def test_hints_in_reach_are_exact(slidestar, metric, goal):
    truth = {board: length for board, length in variant_distances(goal, metric).items() if length % 5 < 2}
    everything = variant_distances(goal, metric)
    hints = slidestar.jsonl("hint", "--best-in", 1000, "--goal", goal, "--metric", metric, stdin="\n".join(truth))
    assert [(h["board"], h["move"], h["distance"], h["optimal"], h["best"]) for h in hints] == [
        (board, move, everything[child], True, everything[child] < truth[board])
        for board in truth
        for move, child in slides(board, metric).items()
    ]


def test_hints_out_of_reach_say_what_is_only_known(slidestar, large):
    board, moves = large
    hints = slidestar.jsonl("hint", "--board", board, *NO_TIME, "--improve", moves)
    assert [hint["move"] for hint in hints] == list(children(board))
    for hint in hints:
        assert hint["distance"] == len(hint["remaining_moves"]) == len(moves) + (-1 if hint["move"] == moves[0] else 1)
        assert is_solved(played(board, hint["move"] + hint["remaining_moves"]))
        assert hint["lower_bound"] < hint["distance"]
        assert not hint["optimal"]
        assert "best" not in hint
    text = slidestar("hint", "--board", board, *NO_TIME, "--improve", moves).stdout
    assert text.endswith(f"  the best known solution: {moves}\n")


def test_a_check_out_of_reach_proves_no_more_than_it_can(slidestar, large):
    board, moves = large
    [verdict] = slidestar.jsonl("check", "--board", board, "--moves", moves, *NO_TIME)
    assert verdict["passed"]
    assert verdict["lower_bound"] < verdict["best_length"] == len(moves)
    assert not verdict.keys() & {"optimal_length", "excess", "lost_at"}

    [verdict] = slidestar.jsonl("check", "--board", board, "--moves", moves[:3], *NO_TIME, code=1)
    assert verdict["best_remaining"] > verdict["lower_bound"]
    assert "remaining" not in verdict

    [verdict] = slidestar.jsonl("check", *NO_TIME, stdin=f"board,moves,optimal\n{board},{moves},true\n", code=1)
    assert "could not be confirmed" in verdict["error"]
    there_and_back = (moves[0] + moves[0].translate(str.maketrans("UDLR", "DURL"))) * 500
    claim = f"board,moves,optimal\n{board},{there_and_back}{moves},true\n"
    assert "are enough" in slidestar.jsonl("check", "--within", 3, stdin=claim, code=1)[0]["error"]


def test_a_check_in_reach_is_exact(slidestar):
    question = ("check", "--preset", "doable", "--moves", "D U R2 D L R D")
    exact = slidestar.jsonl(*question)[0]
    assert slidestar.jsonl(*question, "--best-in", 1000) == [exact | {"best_length": 4, "best_remaining": 0}]


def test_a_limit_keeps_the_best_solution_so_far(slidestar, large):
    board, _ = large
    [result] = slidestar.jsonl("solve", "--board", board, "--within", 1.01, "--memory", "1M", "--timeout", 2, code=1)
    assert (result["status"], result["optimal"]) == ("limit", False)
    assert result["length"] == len(result["moves"]) > 1.01 * result["lower_bound"]
    assert is_solved(played(board, result["moves"]))


def test_merge_keeps_the_limit_that_proves_most_and_then_the_shortest(slidestar, tmp_path):
    def merged(*rows):
        paths = [tmp_path / f"{number}.csv" for number in range(len(rows))]
        for path, row in zip(paths, rows):
            path.write_text(f"index,board,status,length,moves,optimal,lower_bound\n1,1 2 3/4 0 5,limit,{row}\n")
        return slidestar("merge", *paths).stdout.splitlines()[1].split("limit,")[1]

    for better, worse in ("3,UDR,false,1", ",,,0"), (",,,1", "3,UDR,false,0"), ("3,UDR,false,1", ",,,1"):
        assert merged(better, worse) == merged(worse, better) == better


@pytest.mark.unsanitized
@pytest.mark.parametrize("size", [5, 6])
def test_a_player_who_slips_loses_two_moves_each_time(package, size):
    chance = random.Random(size)
    board, way = package.scramble(size, seed=size)[0], None
    allowed = made = 0
    while way != "":
        hints = package.hint(board, best_in=0.002, improve=way)
        best = min(hints, key=hints.get)
        allowed = allowed or hints[best] + 1
        move = chance.choice(list(hints)) if chance.random() < 0.1 else best
        allowed += 2 * (move != best)
        board, way, made = package.replay(board, move)[-1], hints.results[move].moves, made + 1
        assert made + len(way) <= allowed
    assert package.solve(board).length == 0


@pytest.mark.unsanitized
def test_python_says_what_is_proved(package, large):
    truth = distances(SMALL_GOAL)
    small = [[row.split() for row in board.split("/")] for board in truth]
    found = package.solve_many([[list(map(int, row)) for row in board] for board in small], best_in=1000)
    assert found.lengths.tolist() == list(truth.values())
    assert found.optimal.all()

    boards = package.scramble(6, 3, seed=1)
    found = package.solve_many(boards, within=2.5)
    assert not found.optimal.any()
    assert (found.lengths <= 2.5 * found.lower_bounds).all()
    verdict = package.check(*large, best_in=1e-6)
    assert (verdict.passed, verdict.excess, verdict.best_length) == (True, None, len(large[1]))
    with pytest.raises(ValueError, match="does not solve the board"):
        package.solve(large[0], best_in=1, improve=large[1][:-1])
