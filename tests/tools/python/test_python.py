"""The Python package, as the ordinary build assembles it."""

import functools
import os
import pickle
import signal
import sys

import numpy as np
import pytest
from boards import DEEPEST, DEEPEST_LENGTH, KORF
from processes import PATIENCE, cpu_seconds, started, wait_until
from truth import after, children, distances, slides, variant_distances

pytestmark = pytest.mark.unsanitized

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


def text_of(array):
    return "/".join(" ".join(map(str, row)) for row in array.tolist())


@pytest.mark.parametrize(
    "board",
    [
        HARDEST,
        np.array(HARDEST, np.uint64),
        np.array(HARDEST).ravel(),
        list(np.array(HARDEST)),
        "8 6 7/2 5 4/3 0 1",
        "867254301",
        (8, 6, 7, 2, 5, 4, 3, None, 1),
        [["8", "6", "7"], ["2", "5", "4"], ["3", " ", "1"]],
    ],
)
def test_solve_takes_any_form(package, board):
    result = package.solve(board)
    assert (result.status, result.length, result.optimal) == ("solved", 31, True)
    assert functools.reduce(after, result.moves, "8 6 7/2 5 4/3 0 1") == "1 2 3/4 5 6/7 8 0"
    assert pickle.loads(pickle.dumps(result)) == result


def test_solve_has_options_and_other_outcomes(package):
    assert package.solve([[1, 2, 0, 3]]).moves == "R"
    assert package.solve([1, 2, 0, 4, 5, 3], size=(3, 2)).moves == "D"
    assert package.solve([[1, 0, 2], [3, 4, 5]], goal=[0, 1, 2, 3, 4, 5]).moves == "L"
    assert package.solve("0 3/2 1", all_solutions=True).solutions == ("DRULDR", "RDLURD")
    capped = package.solve("0 3/2 1", all_solutions=True, max_listed=1)
    assert (len(capped.solutions), capped.solution_count) == (1, 2)
    unsolvable = package.solve("2 1/3 0")
    assert (unsolvable.status, unsolvable.length, unsolvable.moves) == ("unsolvable", None, None)
    limited = package.solve(DEEPEST, heuristic="manhattan", timeout=0.05)
    assert (limited.status, limited.cause, limited.length) == ("limit", "timeout", None)
    assert 0 < limited.lower_bound <= 80


@pytest.mark.parametrize(
    "options, factor",
    [
        ({"algorithm": "plain-ida", "heuristic": "manhattan"}, 1),
        ({"algorithm": "bfs"}, 1),
        ({"algorithm": "astar", "heuristic": "euclidean"}, 1),
        ({"weight": 2}, 2),
        ({"algorithm": "greedy"}, 100),
        ({"algorithm": "dfs"}, 100),
    ],
)
def test_solve_runs_the_textbook_searches(package, options, factor):
    board, goal = "4 5 0/1 2 3", "1 2 3/4 5 0"
    result, least = package.solve(board, **options), distances(goal)[board]
    assert functools.reduce(after, result.moves, board) == goal
    assert least <= result.length <= factor * least
    assert result.length == least or not result.optimal
    assert result.max_queue > 0


def test_within_keeps_its_promise(package):
    result = package.solve(DEEPEST, within=3, heuristic="linear-conflict")
    assert result.lower_bound < DEEPEST_LENGTH <= result.length <= 3 * result.lower_bound
    assert not result.optimal


def test_the_version_and_the_counts_are_those_of_the_program(package, slidestar):
    assert package.__version__ == slidestar("--version").stdout.split()[1]
    (printed,) = slidestar.jsonl(
        "solve", "--board", "8 6 7/2 5 4/3 0 1", "--algorithm", "astar", "--heuristic", "manhattan"
    )
    result = package.solve(HARDEST, algorithm="astar", heuristic="manhattan")
    assert (result.expanded, result.generated) == (printed["expanded"], printed["generated"])
    assert result.seconds > 0


def test_a_weight_trades_length_for_nodes(package):
    plain, weighted = (package.solve(HARDEST, heuristic="manhattan", weight=w) for w in (1, 5))
    assert weighted.length > plain.length and weighted.expanded < plain.expanded


@pytest.mark.parametrize(
    "board, options, cause",
    [
        ([[1, 1], [2, 0]], {}, "tile 1 is doubled"),
        ([[1, 2, 3], [4, 0]], {}, "row 2 has 2 tiles"),
        ([1, 2, 3, 4, 5, 0], {}, "size"),
        ([HARDEST, HARDEST], {}, "many boards"),
        ([], {}, "no board"),
        (HARDEST, {"goal": "1 2/3 0"}, "goal"),
        (HARDEST, {"goal": "middle"}, "goal"),
        (HARDEST, {"algorithm": "magic"}, "ida, astar"),
        (HARDEST, {"within": 0.5}, "within"),
        (HARDEST, {"weight": -1}, "weight"),
        (HARDEST, {"weight": 2, "algorithm": "ida"}, "astar"),
        (HARDEST, {"timeout": float("nan")}, "timeout"),
    ],
)
def test_solve_names_what_is_wrong(package, board, options, cause):
    with pytest.raises(ValueError, match=cause):
        package.solve(board, **options)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", "i8", "u8"])
def test_distances_agree_with_breadth_first_search(package, dtype):
    truth = distances("0 1 2/3 4 5")
    rows = np.random.default_rng(1).permuted(np.tile(np.arange(6), (200, 1)), axis=1).astype(dtype)
    expected = [truth.get(text_of(board), -1) for board in rows.reshape(-1, 2, 3)]
    assert -1 in expected
    assert package.distances(rows, size="3x2", goal="first").tolist() == expected
    assert package.distances(np.asfortranarray(rows.reshape(-1, 2, 3))[::-2], goal="first").tolist() == expected[::-2]


def test_distances_keep_their_order_across_parts(package):
    truth = distances("1 2/3 0")
    boards = package.scramble(2, 40_000, seed=1)
    lengths = package.distances(boards)
    assert (boards.dtype, lengths.dtype) == (np.uint8, np.int32)
    assert lengths.tolist() == [truth[text_of(board)] for board in boards]
    assert package.distances([]).shape == package.distances(np.empty((0, 16), int)).shape == (0,)


@pytest.mark.parametrize(
    "boards, error, cause",
    [
        ([[1, 2, 3, 0], [1, 2, 2, 0]], ValueError, "row 1: tile 2 is doubled"),
        ([[1, 2, 3, 0], [1, 2, 3, 0], [1, 2, 3, 256]], ValueError, "row 2: tile 256 is out of range"),
        ([[1, 2, 3, -1]], ValueError, "row 0: tile -1"),
        ([[1, 2, 3, 4, 5, 0]], ValueError, "size="),
        ([1, 2, 3, 0], ValueError, "shape"),
        ([[1.5, 2, 3, 0]], TypeError, "integers"),
    ],
)
def test_distances_name_the_bad_row(package, boards, error, cause):
    with pytest.raises(error, match=cause):
        package.distances(boards)


@pytest.mark.parametrize("options, goal", [({}, "1 2 3/4 5 0"), ({"goal": "first"}, "0 1 2/3 4 5")])
def test_hint_and_scramble_agree_with_breadth_first_search(package, options, goal):
    truth = distances(goal)
    boards = package.scramble("3x2", 10, seed=3, length=12, **options)
    assert boards.shape == (10, 2, 3)
    for board in boards:
        assert truth[text_of(board)] == 12
        left = {move: truth[child] for move, child in children(text_of(board)).items()}
        assert package.hint(board, **options) == package.hint(board.ravel(), size=(3, 2), **options) == left
    assert package.hint("2 1/3 0") == {"U": -1, "L": -1}


def test_hint_and_scramble_raise_where_they_have_no_answer(package):
    with pytest.raises(TimeoutError, match="time limit"):
        package.hint(package.scramble(6, seed=1)[0], timeout=0.01)
    with pytest.raises(RuntimeError, match="out of reach"):
        package.scramble(6, length=900, timeout=0.01)
    with pytest.raises(ValueError, match="is 1"):
        package.scramble(2, 2, length=6)  # Only one board is opposite the goal on the ring of twelve.


def test_scramble_gives_the_boards_of_the_program(package, slidestar):
    printed = slidestar.jsonl("scramble", "--size", "4x3", "--count", 5, "--seed", 9)
    expected = [[list(map(int, row.split())) for row in result["board"].split("/")] for result in printed]
    assert package.scramble((4, 3), 5, seed=9).tolist() == expected


@pytest.mark.parametrize("length", [(3, 9), range(3, 10)])
def test_scramble_gives_the_programs_boards_for_a_range_of_lengths(package, slidestar, length):
    printed = slidestar.jsonl("scramble", "--size", "4x3", "--count", 30, "--seed", 9, "--length", "3-9")
    boards = package.scramble((4, 3), 30, seed=9, length=length)
    assert [text_of(board) for board in boards] == [result["board"] for result in printed]


def test_a_range_with_too_few_boards_gives_them_all(package, caplog):
    truth = distances("1 2 3/4 5 0")
    assert sorted(map(text_of, package.scramble("3x2", 1000, length=(0, sys.maxsize)))) == sorted(truth)
    assert "only 360 boards" in caplog.text


@pytest.mark.parametrize("length", [(5, 4), (-1, 4), (1, 2, 3), range(0), range(2, 9, 2), (1.5, 3), "1-3"])
def test_scramble_refuses_a_bad_range(package, length):
    with pytest.raises(ValueError, match="shortest, longest"):
        package.scramble(3, length=length)


def searching_script(build, script):
    """A Python process for a search that cannot end, so that a fault does not hang this one."""
    return started(
        *(sys.executable, "-c", f"from slidestar import *\nDEEPEST = {DEEPEST!r}\n{script}"),
        env={**os.environ, "PYTHONPATH": str(build / "python")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_a_pool_of_spawned_processes_takes_the_functions_and_a_solvers_methods(package, build):
    script = f"""
import multiprocessing
boards = [{HARDEST}, "1 2/0 3"]
with multiprocessing.get_context("spawn").Pool(2) as pool:
    for function in (solve, Solver(threads=1).solve):
        print(*(result.length for result in pool.map(function, boards)))
    print(*pool.map(solve_many, [[boards[0]]])[0].lengths)
"""
    with searching_script(build, script) as child:
        assert child.communicate(timeout=PATIENCE) == ("31 1\n31 1\n31\n", "")


def test_a_pickled_solver_keeps_its_arguments_and_arrives_once(package, tmp_path):
    assert pickle.loads(pickle.dumps(package.solve)) == package.solve
    solver = package.Solver(memory=1 << 20, tables=tmp_path)
    assert solver.solve(HARDEST).length == 31
    first, second = (pickle.loads(pickle.dumps(solver)) for _ in range(2))
    assert first is second
    assert "memory budget of 1" in first.solve(DEEPEST, algorithm="astar", heuristic="manhattan").error
    assert first.solve(HARDEST, partition="1-4/5-8").length == 31
    assert list(tmp_path.glob("*.pdb"))


def test_a_pickled_estimate_goes_on_from_its_board(package):
    estimate = package.estimate("1 2 0/3 4 5", "misplaced", goal="first")
    estimate.move("L")
    arrived = pickle.loads(pickle.dumps(estimate))
    assert (arrived.value, arrived.board.tolist()) == (1, [[1, 0, 2], [3, 4, 5]])
    assert arrived.move("L") and arrived.is_solved


def test_solve_in_a_loop_takes_no_more_memory_than_its_first_call(package, build):
    script = f"""
for _ in range(100):
    solve({KORF!r}, partition="small")
    print(open("/proc/self/status").read().split("VmRSS:")[1].split()[0])
"""
    with searching_script(build, script) as child:
        first, *_, last = (int(kibibytes) << 10 for kibibytes in child.communicate(timeout=PATIENCE)[0].split())
    assert last - first < 20 << 20


def test_other_threads_run_during_a_search(package, build):
    script = """
import os, threading, time
search = threading.Thread(target=lambda: solve(DEEPEST, heuristic="manhattan"))
start = time.process_time()
search.start()
while search.is_alive() and time.process_time() < start + 0.5:
    time.sleep(0.005)
print(search.is_alive(), flush=True)
os._exit(0)
"""
    with searching_script(build, script) as child:
        assert child.communicate(timeout=PATIENCE)[0] == "True\n"


@pytest.mark.parametrize(
    "call", ["solve(DEEPEST, heuristic='manhattan')", "distances(boards)", "best_moves(boards, timeout=1e6)"]
)
def test_ctrl_c_stops_a_search_and_the_next_call_works(package, build, call):
    script = f"""
boards = scramble(7, 2, seed=1)
try:
    print("ready", flush=True)
    {call}
except KeyboardInterrupt:
    print(solve("1 2/0 3").moves)
"""
    with searching_script(build, script) as child:
        assert child.stdout.readline() == "ready\n"
        before = cpu_seconds(child.pid)
        wait_until(lambda: cpu_seconds(child.pid) > before + 0.3)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=PATIENCE)[0] == "R\n"


def run_python(build, script):
    with started(sys.executable, "-c", script, env={**os.environ, "PYTHONPATH": str(build / "python")}) as process:
        return *process.communicate(timeout=PATIENCE), process.returncode


@pytest.mark.parametrize(
    "call", [f"solve({DEEPEST!r}, heuristic='manhattan')", "solve('1 2/0 3')", "scramble(4, 10000)"]
)
def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_call(package, build, call):
    script = f"""
import atexit, threading, time
atexit.register(lambda: print(slidestar.solve("1 2/0 3").moves))
import slidestar
def work():
    while True:
        slidestar.{call}
before = time.process_time()
threading.Thread(target=work, daemon=True).start()
while time.process_time() < before + 0.1:
    time.sleep(0.01)
"""
    assert run_python(build, script) == ("R\n", "", 0)


def test_a_quick_call_is_answered_beside_an_endless_one(package, build):
    script = f"""
import threading, time, slidestar
boards = [[int(tile) for tile in {DEEPEST!r}.replace("/", " ").split()]] * 64
before = time.process_time()
threading.Thread(target=lambda: slidestar.distances(boards, partition="1"), daemon=True).start()
while time.process_time() < before + 0.3:
    time.sleep(0.01)
print(slidestar.solve("1 2 3/4 5 6/7 0 8", timeout=0.1).moves)
"""
    assert run_python(build, script) == ("R\n", "", 0)


def test_ctrl_c_does_not_wait_for_tables_to_be_built(package, build, tmp_path):
    script = f"""
import logging, os, signal, slidestar
class Interrupt(logging.Handler):
    def emit(self, record):
        os.kill(os.getpid(), signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
logging.getLogger("slidestar").addHandler(Interrupt())
try:
    slidestar.Solver(tables={str(tmp_path)!r}).solve({DEEPEST!r}, partition="1-8")
except KeyboardInterrupt:
    print("stopped")
"""
    assert run_python(build, script) == ("stopped\n", "", 0)
    assert not list(tmp_path.glob("*.pdb"))


def test_notices_and_errors_name_what_python_can_set(package, caplog):
    package.Solver().solve(package.scramble(7, seed=1)[0], timeout=1.5)
    assert " best_in=10" in caplog.text and "--" not in caplog.text and "Options" not in caplog.text
    with pytest.raises(ValueError, match="say which with size="):
        package.solve([1, 2, 3, 4, 5, 0])
    with pytest.raises(ValueError, match="bad partition"):
        package.distances([HARDEST], partition="1-9")


@pytest.mark.parametrize("board", [np.arange(16), np.arange(16).reshape(4, 4), HARDEST, "8 6 7/2 5 4/3 0 1"])
def test_distances_of_one_board_says_so(package, board):
    with pytest.raises(ValueError, match="one board"):
        package.distances(board)


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("goal", ["1 ? ?/4 ? ?", [[1, "?", "?"], [4, "?", "?"]], [1, "?", "?", 4, "?", "?"]])
def test_partial_goals_in_both_metrics(package, goal, metric):
    truth = variant_distances("1 ? ?/4 ? ?", metric)
    texts = sorted(truth)[::37]
    boards = np.array([text.replace("/", " ").split() for text in texts], int).reshape(-1, 2, 3)
    assert list(package.distances(boards, goal=goal, metric=metric)) == [truth[text] for text in texts]
    assert package.solve(texts[0], goal=goal, metric=metric).length == truth[texts[0]]
    left = {slide: truth[child] for slide, child in slides(texts[0], metric).items()}
    assert package.hint(texts[0], goal=goal, metric=metric) == left


def test_best_in(package):
    result = package.solve(package.scramble(6, seed=1)[0], best_in=0.02)
    assert result.status == "solved" and result.lower_bound < result.length == len(result.moves)


def test_what_the_speedsolvers_options_refuse(package):
    for call, cause in [
        (lambda: package.solve(HARDEST, best_in=0), "above 0"),
        (lambda: package.solve(HARDEST, best_in=1, within=2), "cannot be combined"),
        (lambda: package.solve(HARDEST, metric="both"), "metric: expected"),
        (lambda: package.solve([[1, "?"], ["?", 0]]), "not a tile"),
        (lambda: package.distances([HARDEST], metric="multi", partition="small"), "cannot be combined"),
        (lambda: package.scramble(2, goal="1 ?/? ?"), "whole goal"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
