"""The multi-tile metric, partial goals, --best-in, and the notation of people who solve by hand."""

import functools
import itertools
import json
import random
import re
import select

import pytest
from processes import PATIENCE, started
from truth import after, meets, slides, variant_distances

DOABLE = "0 1 2/4 5 3/7 8 6"  # RRDD
WHOLE, PARTIAL = "1 2 3/4 5 0", "1 ? ?/4 ? ?"
QUESTIONS = [(WHOLE, "multi"), (PARTIAL, "single"), (PARTIAL, "multi")]
MULTI = ("--metric", "multi")


def sample(goal, metric, count=40):
    return random.Random(1).sample(sorted(variant_distances(goal, metric)), count)


def runs_of(moves):
    return ["".join(run) for _, run in itertools.groupby(moves)]


def length_of(moves, metric):
    return len(runs_of(moves) if metric == "multi" else moves)


@pytest.mark.parametrize("goal, metric", QUESTIONS)
def test_solve_agrees_with_breadth_first_search(slidestar, goal, metric):
    boards = sample(goal, metric)
    results = slidestar.jsonl("solve", "--goal", goal, "--metric", metric, stdin="\n".join(boards))
    for board, result in zip(boards, results, strict=True):
        assert result["length"] == result["lower_bound"] == variant_distances(goal, metric)[board]
        assert result["length"] == length_of(result["moves"], metric)
        assert meets(functools.reduce(after, result["moves"], board), goal)
        assert (result["goal"], result.get("metric")) == (goal, "multi" if metric == "multi" else None)


@pytest.mark.parametrize("goal, metric", QUESTIONS)
def test_hint_lists_each_slide(slidestar, goal, metric):
    truth, boards = variant_distances(goal, metric), sample(goal, metric)
    rows = slidestar.jsonl("hint", "--goal", goal, "--metric", metric, stdin="\n".join(boards))
    assert [(row["board"], row["move"], row["distance"], row["best"]) for row in rows] == [
        (board, slide, truth[child], truth[child] < truth[board])
        for board in boards
        for slide, child in slides(board, metric).items()
    ]


@pytest.mark.parametrize("goal, metric", QUESTIONS)
def test_check_names_the_moves_that_gain_nothing(slidestar, goal, metric):
    truth, chance = variant_distances(goal, metric), random.Random(2)
    rows, expected = [], []
    for start in sample(goal, metric):
        path, moves = [start], ""
        while truth[path[-1]] > 0 and len(path) < 25:
            options = [o for o in slides(path[-1], metric).items() if metric == "single" or o[0][0] != moves[-1:]]
            slide, child = chance.choice(options) if chance.random() < 0.3 else min(options, key=lambda o: truth[o[1]])
            moves += slide
            path.append(child)
        lost = [step for step in range(1, len(path)) if truth[path[step]] >= truth[path[step - 1]]]
        rows.append(json.dumps({"board": start, "moves": moves}))
        expected.append((len(path) - 1, truth[start], truth[path[-1]], lost, len(moves), len(runs_of(moves))))
    results = slidestar.jsonl("check", "--goal", goal, "--metric", metric, stdin="\n".join(rows), code=None)
    fields = ("length", "optimal_length", "remaining", "lost_at", "single_tile_length", "multi_tile_length")
    assert [tuple(map(result.get, fields)) for result in results] == expected


@pytest.mark.parametrize("form, notation", [("jsonl", "blank"), ("csv", "tile"), ("tsv", "numbers")])
@pytest.mark.parametrize("goal, metric", [*QUESTIONS, (WHOLE, "single")])
def test_results_read_back_without_flags(slidestar, form, notation, goal, metric):
    spelling = ("--notation", notation, *(() if notation == "numbers" else ("--runs",)))
    boards = sample(goal, metric, 10)
    flags = ("--goal", goal, "--metric", metric, "--format", form, *spelling)
    results = slidestar("solve", *flags, stdin="\n".join(boards)).stdout
    verdicts = slidestar.jsonl("check", *spelling[:2], stdin=results)
    assert [(v["length"], v["excess"]) for v in verdicts] == [(variant_distances(goal, metric)[b], 0) for b in boards]


def test_check_names_the_metric_that_a_length_is_in(slidestar):
    row = {"board": DOABLE, "moves": "RRDD", "length": 2}
    assert "right with --metric multi" in slidestar("check", stdin=json.dumps(row), code=1).stdout
    single = json.dumps(row | {"length": 4})
    assert "right with --metric single" in slidestar("check", *MULTI, stdin=single, code=1).stdout
    marked = json.dumps(row | {"metric": "multi"})
    assert "leave out --metric single" in slidestar("check", "--metric", "single", stdin=marked, code=1).stdout
    slidestar("check", stdin=json.dumps(row | {"length": 4, "metric": "manhattan"}))
    counted = json.dumps(row | {"metric": "multi", "solution_count": 1})
    assert "cannot be counted" in slidestar("check", stdin=counted, code=1).stdout
    assert slidestar.jsonl("check", "--board", DOABLE, "--moves", "R2D3", *MULTI, code=1)[0]["illegal_move"] == 2


def test_texts(slidestar):
    shown = slidestar("solve", "--board", DOABLE, *MULTI, "--runs", "--show").stdout
    assert "2 multi-tile moves" in shown and re.findall(r"Move \d: (.*)", shown) == ["R2", "D2"]
    hinted = slidestar("hint", "--board", DOABLE, *MULTI, "--runs").stdout
    assert re.search(r"R2 +tiles 1 2 +1 move left +\(best\)", hinted)
    checked = slidestar("check", "--board", DOABLE, "--moves", "DUR2D2", *MULTI).stdout
    assert "6 single-tile moves, 4 multi-tile moves" in checked and "move 1 did not bring" in checked


def test_runs(slidestar):
    assert slidestar.jsonl("solve", "--board", DOABLE, "--runs", "--notation", "tile")[0]["moves"] == "L2U2"
    assert {row["moves"] for row in slidestar.jsonl("compare", "--board", DOABLE, "--runs")} == {"R2D2"}
    line = "0 " + " ".join(map(str, range(1, 13)))
    assert slidestar.jsonl("solve", "--board", line, "--runs")[0]["moves"] == "R12"
    for form in ("jsonl", "csv"):
        results = slidestar("solve", "--preset", "oh-boy", "--all", "--runs", "--format", form).stdout
        assert not re.search(r"([UDLR])\1", results)
        slidestar("check", stdin=results)


@pytest.mark.parametrize(
    "flags, board",
    [
        (("U2L2", "--size", "3x3"), DOABLE),
        (("d2 r2", "--size", "3x3", "--notation", "tile"), DOABLE),
        (("", "--size", "2x2"), "1 2/3 0"),
        (("R", "--size", "3x2", "--goal", "first"), "1 0 2/3 4 5"),
        (("L", "--goal", "3 2 1/4 5 0"), "3 2 1/4 0 5"),
        (("U", "--goal", PARTIAL), "1 2 0/4 5 3"),
        (("L", "--size", "4x1"), "1 2 0 3"),
        (("U", "--size", "1x4"), "1/2/0/3"),
    ],
)
def test_a_scramble_of_moves(slidestar, flags, board):
    (result,) = slidestar.jsonl("inspect", "--scramble", *flags)
    assert (result["board"], result["solvable"]) == (board, True)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (("solve", "--scramble", "U"), "--size"),
        (("solve", "--scramble", "D2R2", "--size", "3x3"), "add --notation tile"),
        (("hint", "--scramble", "U3", "--size", "3x3"), "move 3 of the scramble is illegal"),
        (("solve", "--scramble", "U\x1bx", "--size", "3x3"), "cannot read"),
        (("solve", "--scramble", "U", "--goal", "4 ? ?/1 ? ?"), "does not meet"),
        (("solve", "--scramble", "U", "--goal", PARTIAL, "--size", "3x3"), "the goal is 3x2"),
        (("solve", "--runs", "--notation", "numbers"), "--runs needs letters"),
        (("solve", "--metric", "both"), "single, multi"),
        (("solve", "--best-in", 0), "above 0"),
        (("solve", "--best-in", 1, "--within", 2), "cannot be combined"),
        (("solve", "--best-in", 1, "--timeout", 2), "cannot be combined"),
        (("solve", *MULTI, "--all"), "cannot be combined"),
        (("solve", "--goal", PARTIAL, "--algorithm", "astar"), "cannot be combined"),
        (("hint", *MULTI, "--partition", "small"), "cannot be combined"),
        (("check", "--goal", PARTIAL, "--partition", "small"), "cannot be combined"),
        (("compare", "--goal", PARTIAL), "whole goal"),
        (("scramble", "--goal", PARTIAL), "whole goal"),
    ],
)
def test_a_wrong_call_touches_no_file(slidestar, tmp_path, arguments, cause):
    done = slidestar(*arguments, "--output", tmp_path / "results", stdin=WHOLE, code=2)
    assert cause in done.stderr and "\x1b" not in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_partial_goal_of_a_file_fails_only_its_board(slidestar):
    rows = f"board,goal\n{WHOLE},{PARTIAL}\n{WHOLE},last\n"
    results = slidestar.jsonl("solve", "--algorithm", "astar", stdin=rows, code=1)
    assert [result["status"] for result in results] == ["invalid", "solved"]


def test_inspect_counts_only_the_named_tiles(slidestar):
    (result,) = slidestar.jsonl("inspect", "--board", "2 1 3/8 7 6/0 5 4", "--goal", "1 2 3/? ? ?/? ? ?")
    assert [result[name] for name in ("solvable", "misplaced", "manhattan", "linear_conflict")] == [True, 2, 2, 4]


@pytest.mark.parametrize(
    "text",
    [
        f"Scramble: {DOABLE}\nSolution: L2U2",
        "Scramble: D2R2\nSolution: L2U2\n",
        "Time: 1.230\nScramble: D2\nR2\n4 moves\nSolution: L2U2",
        "Scramble: 0 1 2\n4 5 3\n7 8 6\nSolution: L2U2",
        f"\ufeffSCRAMBLE : {DOABLE}\r\nTime: 1.250\r\nMoves: 4\r\nsolution:l2 u2\r\n",
        f"3x3, 2024-01-02 12:30\nTime: 1.2, Moves: 4\n1. **Scramble:** `{DOABLE}`\n**Solution (4):** L2U2\n4 moves",
        "Scramble:\n0 1 2\n4 5 3\n7 8 6\n\nSolution:\nL2U2\n",
    ],
)
def test_pasted_solves(slidestar, text):
    done = slidestar("check", "--notation", "tile", "--size", "3x3", "--format", "jsonl", stdin=f"{text}\n" * 2)
    results = map(json.loads, done.stdout.splitlines())
    fields = ("board", "excess", "single_tile_length", "multi_tile_length")
    assert [tuple(map(result.get, fields)) for result in results] == [(DOABLE, 0, 4, 2)] * 2
    assert len(done.stderr.splitlines()) == 1


def test_faults_in_pasted_solves(slidestar, tmp_path):
    solves = [
        ("Solution: R", "no Scramble:"),
        (f"Scramble: {DOABLE}", "no Solution:"),
        (f"Scramble: {DOABLE}\nSolution: R2D2", ""),
        ("UD", "write it on one line"),
        ("Scramble: 1 2/3 0\nSolution:\n0 moves", ""),
        ("Scramble: 1 2/2 0\nSolution: R", "doubled"),
        ("Scramble: U2\nSolution: D2", "--size"),
        (f"Scramble: {DOABLE}\nSolution: L2U2", "illegal"),
        (f"Scramble: {DOABLE}", "no Solution:"),
    ]
    (tmp_path / "solves").write_text("\n".join(text for text, _ in solves))
    results = slidestar.jsonl("check", "solves", cwd=tmp_path, code=1)
    line = 1
    for result, (text, cause) in zip(results, solves, strict=True):
        assert re.match(f"solves:{line}: .*{cause}", result["error"]) if cause else result["passed"]
        line += text.count("\n") + 1
    assert "add --notation tile" in results[7]["advice"]


@pytest.mark.parametrize("goal", ["# goal first", "Target:\n0 1 2\n3 4 5", "Goal: 0 1 2/3 4 5"])
def test_pasted_solves_take_their_goal_from_the_flag(slidestar, goal):
    text = f"{goal}\nScramble: 1 0 2 3 4 5\nSolution: L"
    assert "stdin:1: a goal is not read" in slidestar("check", stdin=text, code=2).stderr
    slidestar("check", "--goal", "0 1 2/3 4 5", stdin=text)


@pytest.mark.parametrize(
    "text",
    [
        f"Scramble: {DOABLE}\nSolution: R2D2",
        f"at,board,moves\n12:30,{DOABLE},R2D2",
        json.dumps({"board": DOABLE, "solution": "R2D2"}, indent=1),
    ],
)
def test_check_answers_through_an_open_pipe(slidestar, text):
    with started(slidestar.path, "check", "--format", "jsonl") as process:
        print(text, file=process.stdin, flush=True)
        assert select.select([process.stdout], [], [], PATIENCE)[0]
        assert json.loads(process.stdout.readline())["passed"]


@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_summary_and_merge_keep_the_metrics_apart(slidestar, tmp_path, form):
    boards = f"2 1/3 0\n{DOABLE}\n{DOABLE}\n"
    for name, shard, metric in (("a", "1/2", "multi"), ("b", "2/2", "multi"), ("c", "2/2", "single")):
        flags = ("--shard", shard, "--metric", metric, "--format", form)
        (tmp_path / name).write_text(slidestar("solve", *flags, stdin=boards).stdout)
    merged = slidestar("merge", "a", "b", cwd=tmp_path).stdout
    (summary,) = slidestar.jsonl("summary", stdin=merged)
    assert (summary["lengths"], summary["metric"]) == ({"2": 2}, "multi")
    assert "metric" not in slidestar.jsonl("summary", "c", cwd=tmp_path)[0]
    for command in ("summary", "merge"):
        assert "cannot be mixed" in slidestar(command, "a", "c", cwd=tmp_path, code=2).stderr


@pytest.mark.parametrize("flags", [MULTI, ("--runs",), ("--best-in", 0.01), ("--scramble", "L")])
def test_resume_notes_the_new_flags(slidestar, tmp_path, flags):
    call = ("solve", "--scramble", "U", "--size", "3x2", "--output", tmp_path / "results", "--resume")
    slidestar(*call, *flags)
    assert "Resuming" in slidestar(*call, *flags).stderr
    assert "cannot resume" in slidestar(*call, code=2).stderr


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_best_in_answers_large_boards(slidestar, metric):
    boards = slidestar("scramble", "--size", "6x6", "--count", 2, "--seed", 1).stdout
    results = slidestar.jsonl("solve", "--best-in", 0.02, "--metric", metric, stdin=boards)
    assert [result["optimal"] for result in results] == [False, False]
    assert all(result["lower_bound"] < result["length"] == length_of(result["moves"], metric) for result in results)
    slidestar("check", "--no-search", stdin="\n".join(map(json.dumps, results)))


@pytest.mark.parametrize("goal, metric", [*QUESTIONS, (WHOLE, "single")])
def test_best_in_ends_with_a_proof(slidestar, goal, metric):
    boards = sample(goal, metric, 5)
    results = slidestar.jsonl("solve", "--best-in", 1000, "--goal", goal, "--metric", metric, stdin="\n".join(boards))
    assert [(result["optimal"], result["lower_bound"], result["length"]) for result in results] == [
        (True, *[variant_distances(goal, metric)[board]] * 2) for board in boards
    ]


def test_a_limit_of_within_points_to_best_in(slidestar):
    board = slidestar("scramble", "--size", "7x7", "--seed", 1).stdout
    done = slidestar("solve", "--within", 1.01, "--timeout", 0.05, stdin=board, code=1)
    assert "--best-in" in done.stdout and "Options::" not in done.stdout + done.stderr
