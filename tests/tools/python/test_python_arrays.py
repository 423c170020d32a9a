"""The Python package's functions for training sets: solutions, best moves, heuristic values and paths, in bulk."""

import copy
import gc
import itertools
import pickle

import numpy as np
import pytest
from boards import DEEPEST, KORF, LONG
from whole_space import after_move, whole_space

pytestmark = pytest.mark.unsanitized

EIGHT = "1 2 3/4 5 6/7 8 0"
SMALL_QUESTIONS = list(
    itertools.product(["1 2 3/4 5 0", "3 0/1 2/5 4", "1 ? ?/4 ? ?", "? 0 ?/? ? 2", "1 2 0 3"], ["single", "multi"])
)
LARGE_QUESTIONS = [
    (EIGHT, {"metric": "multi"}),
    ("1 2 3/? ? ?/? ? ?", {}),
    ("1 2 3/? ? ?/? ? ?", {"metric": "multi"}),
    # With tables, the searches of the neighbours leave out the move back, and perhaps its mirror image.
    (EIGHT, {"partition": "1-4/5-8"}),
    ("1 2 3/8 0 4/7 6 5", {"partition": "1-4/5-8"}),
]


def grid(text):
    return np.array([row.split() for row in text.split("/")], np.uint8)


def best_by_neighbours(package, boards, **options):
    own = package.distances(boards, **options)
    return np.stack([package.distances(after_move(boards, move)[1], **options) < own for move in "UDLR"], axis=1)


@pytest.mark.parametrize(
    "goal, options, stride",
    [
        (EIGHT, {}, 1),
        *((goal, options, 41) for goal, options in LARGE_QUESTIONS),
        *(pytest.param(goal, options, 1, marks=pytest.mark.slow) for goal, options in LARGE_QUESTIONS),
        *((goal, {"metric": metric}, 1) for goal, metric in SMALL_QUESTIONS),
    ],
)
def test_best_moves_agree_with_breadth_first_search(package, goal, options, stride):
    space = whole_space(goal, options.get("metric", "single"))
    best = package.best_moves(space.boards[::stride], goal=goal, **options)
    assert best.dtype == bool
    np.testing.assert_array_equal(best, space.best_moves[::stride])
    np.testing.assert_array_equal(best.any(axis=1), space.distances[::stride] > 0)


@pytest.mark.parametrize("goal", ["last", "first"])
def test_best_moves_of_15_puzzles_agree_with_the_distances_of_their_neighbours(package, goal):
    boards = np.concatenate(
        [package.scramble(4, 100, seed=1, goal=goal), package.scramble(4, 100, seed=1, length=(0, 9), goal=goal)]
    )
    np.testing.assert_array_equal(package.best_moves(boards, goal=goal), best_by_neighbours(package, boards, goal=goal))


def test_best_moves_of_deep_boards_where_most_are_best(package, root):
    lines = (root / "data/deep-15.txt").read_text().splitlines()
    boards = np.array([grid(line) for line in lines if not line.startswith("#")])
    np.testing.assert_array_equal(package.best_moves(boards), best_by_neighbours(package, boards))


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"partition": "small"}])
def test_best_moves_of_long_searches(package, options):
    boards = np.array([grid(KORF), grid(LONG), *([] if options else [grid(DEEPEST)])])
    np.testing.assert_array_equal(package.best_moves(boards, **options), best_by_neighbours(package, boards))


@pytest.mark.parametrize("goal, metric", SMALL_QUESTIONS)
def test_solve_many_gives_shortest_paths_that_replay(package, goal, metric):
    space = whole_space(goal, metric)
    distance_of = dict(zip(map(bytes, space.boards), space.distances))
    solutions = package.solve_many(space.boards, goal=goal, metric=metric)
    assert solutions.lengths.dtype == np.int32
    np.testing.assert_array_equal(solutions.lengths, space.distances)
    paths = package.replay(space.boards, solutions.moves, metric=metric)
    for board, length, path in zip(space.boards, solutions.lengths, paths):
        assert (path[0] == board).all()
        assert [distance_of[bytes(each)] for each in path] == ([-1] if length < 0 else list(range(length, -1, -1)))


def test_solve_many_keeps_the_order_of_15_puzzles(package):
    boards = package.scramble(4, 50, seed=2)
    solutions = package.solve_many(boards.reshape(-1, 16))
    assert [len(moves) for moves in solutions.moves] == list(solutions.lengths) == list(package.distances(boards))
    for board, moves in zip(boards, solutions.moves):
        assert package.replay(board, moves)[-1].ravel().tolist() == [*range(1, 16), 0]


def test_a_timeout_raises_and_keeps_the_answers_of_the_other_boards(package):
    near = np.roll(np.arange(49), -1).reshape(1, 7, 7)
    boards = np.concatenate([package.scramble(7, 2, seed=1), after_move(near, "U")[1]])[[0, 2, 1]]
    answers = []
    for function in (package.distances, package.solve_many, package.best_moves):
        with pytest.raises(TimeoutError, match=r"row 0 and 1 more: .* 0\.05 s") as caught:
            function(boards, timeout=0.05)
        error = pickle.loads(pickle.dumps(caught.value))
        assert isinstance(error, package.BatchTimeout) and error.finished.tolist() == [False, True, False]
        answers.append(error.answers)
    assert answers[0].tolist() == answers[1].lengths.tolist() == [1] and answers[1].moves == ["D"]
    assert answers[2].tolist() == [[False, True, False, False]]


@pytest.mark.parametrize("function", ["distances", "solve_many", "best_moves"])
def test_another_limit_than_time_raises_and_names_the_row(package, function):
    beyond_the_kernel = np.array([0, *range(23, 0, -1)]).reshape(12, 2)
    boards = np.stack([np.roll(np.arange(24), -1).reshape(12, 2), beyond_the_kernel])
    partition = "1,3,5,7,9/2,4,6,8,10/11,13,15,17,19/12,14,16,18,20/21-23"
    with pytest.raises(RuntimeError, match="row 1: the solution is longer"):
        getattr(package, function)(boards, partition=partition)


def test_no_timeout_makes_a_best_move_look_bad(package):
    boards = package.scramble(4, 200, seed=3)
    truth = package.best_moves(boards)
    for timeout in (1e-7, 1e-5, 1e-4, 1e-3):
        try:
            finished, answers = slice(None), package.best_moves(boards, timeout=timeout)
        except package.BatchTimeout as error:
            finished, answers = error.finished, error.answers
        np.testing.assert_array_equal(answers, truth[finished])


def offsets_from_home(boards, goal):
    """In rows and in columns, for each tile but the blank."""
    width = goal.shape[1]
    cells, homes = np.argsort(boards.reshape(len(boards), -1))[:, 1:], np.argsort(goal, None)[1:]
    return cells // width - homes // width, cells % width - homes % width


@pytest.mark.parametrize("goal", [EIGHT, "3 0/1 2/5 4"])
def test_heuristics_follow_their_formulas_and_never_overestimate(package, goal):
    space = whole_space(goal)
    boards, distances = space.boards[::7], space.distances[::7]
    down, right = offsets_from_home(boards, grid(goal))
    names = ("zero", "misplaced", "euclidean", "manhattan", "linear-conflict", "pdb")
    values = {name: package.heuristic(boards, name, goal=goal) for name in names}
    assert not values["zero"].any()
    np.testing.assert_array_equal(values["misplaced"], ((down != 0) | (right != 0)).sum(axis=1))
    np.testing.assert_array_equal(values["manhattan"], (abs(down) + abs(right)).sum(axis=1))
    np.testing.assert_allclose(values["euclidean"], np.hypot(down, right).sum(axis=1), atol=1e-3)
    np.testing.assert_array_equal(package.heuristic(boards, goal=goal), values["linear-conflict"])
    solvable = distances >= 0
    assert (values["pdb"][~solvable] == -1).all()
    for name in names:
        assert values[name].dtype == (np.float64 if name == "euclidean" else np.int32)
        assert (values[name] <= distances)[solvable].all(), name
    for name in ("linear-conflict", "pdb"):
        gain = (values[name] - values["manhattan"])[solvable]
        assert gain.min() == 0 and gain.max() > 0 and not (gain % 2).any(), name


def test_a_table_of_all_tiles_gives_the_distances(package):
    space = whole_space("1 2 3/4 5 0")
    np.testing.assert_array_equal(package.heuristic(space.boards, partition="1-5"), space.distances)


@pytest.mark.parametrize("name", ["misplaced", "euclidean", "manhattan", "linear-conflict", "pdb"])
def test_an_estimate_follows_a_walk(package, name):
    boards = package.scramble("3x2", seed=1, goal="snail")
    estimate = package.Solver().estimate(boards[0], name, goal="snail").copy()
    gc.collect()  # The copy alone keeps the solver and its tables.
    start = copy.deepcopy(estimate)
    values = [estimate.value]
    for move in np.random.default_rng(1).choice(list("UDLR"), 100):
        legal, moved = after_move(boards[-1:], move)
        assert estimate.move(move) == legal[0]
        assert (estimate.board == moved[0]).all()
        boards = np.concatenate([boards, moved])
        values.append(estimate.value)
    np.testing.assert_allclose(values, package.heuristic(boards, name, goal="snail"))
    assert start.value == values[0] > 0 and not start.is_solved
    assert all(map(start.move, package.solve(boards[0], goal="snail").moves)) and start.is_solved


def test_replay_of_one_board(package):
    path = package.replay("0 1 2/4 5 3", "RRD")
    assert path.dtype == np.uint8
    assert path.reshape(4, -1).tolist() == [
        [0, 1, 2, 4, 5, 3],
        [1, 0, 2, 4, 5, 3],
        [1, 2, 0, 4, 5, 3],
        [1, 2, 3, 4, 5, 0],
    ]
    assert (package.replay([0, 1, 2, 4, 5, 3], "RRD", size="3x2", metric="multi") == path[[0, 2, 3]]).all()
    assert (package.replay(path[0], "") == path[:1]).all()


@pytest.mark.parametrize("boards", [[], np.empty((0, 16), int)])
def test_no_boards(package, boards):
    solutions = package.solve_many(boards)
    assert solutions.lengths.shape == package.heuristic(boards, "pdb").shape == (0,)
    assert solutions.moves == package.replay(boards, []) == []
    assert package.best_moves(boards).shape == (0, 4)


GOOD, BAD = [1, 2, 0, 3], [1, 2, 2, 0]


@pytest.mark.parametrize(
    "function, arguments, options, cause",
    [
        *((name, [[GOOD, BAD]], {}, "row 1: tile 2 is doubled") for name in ("solve_many", "best_moves", "heuristic")),
        *((name, [[GOOD]], {"goal": EIGHT}, "needs 4 tiles") for name in ("solve_many", "best_moves", "heuristic")),
        ("best_moves", [GOOD], {}, "one board"),
        ("solve_many", [[GOOD, GOOD[:3]]], {}, r"row 1: the board has the shape \(3,\)"),
        ("best_moves", [[GOOD]], {"timeout": -1}, "timeout"),
        ("best_moves", [[GOOD]], {"partition": "1-9"}, "bad partition"),
        ("heuristic", [[GOOD], "magic"], {}, "misplaced, manhattan"),
        ("heuristic", [[GOOD], "manhattan"], {"partition": "1-3"}, "needs the heuristic pdb"),
        ("heuristic", [[GOOD], "manhattan"], {"goal": "1 ?/? ?"}, r"without \?"),
        ("estimate", ["2 1/3 0", "pdb"], {}, "unsolvable"),
        ("replay", [GOOD, "RR"], {}, "^move 2 is illegal: the blank cannot go right"),
        ("replay", [[GOOD, GOOD], ["R", "Rx"]], {}, "row 1: cannot read the moves at .Rx."),
        ("replay", [[GOOD, BAD], ["R", ""]], {}, "row 1: tile 2 is doubled"),
        ("replay", [[GOOD, GOOD], ["R"]], {}, "2 boards, but 1"),
    ],
)
def test_errors_name_the_row_and_the_cause(package, function, arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(package, function)(*arguments, **options)


def test_arguments_of_the_wrong_type_are_named(package):
    with pytest.raises(TypeError, match="partition cannot be 78"):
        package.solve_many([GOOD], partition=78)
    with pytest.raises(TypeError, match="the moves must be a string, not None"):
        package.replay(GOOD, None)
    with pytest.raises(TypeError, match="row 1: the moves must be a string, not None"):
        package.replay([GOOD, GOOD], ["R", None])


def test_an_estimate_refuses_another_letter(package):
    with pytest.raises(ValueError, match="U, D, L or R"):
        package.estimate(GOOD).move("RR")
