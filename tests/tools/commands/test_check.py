import csv
import json
import random

import pytest
from processes import started
from truth import children, distances

DOABLE = "0 1 2/4 5 3/7 8 6"
MIXED = "1 2 3/4 5 6/7 8 0\n8 7 1/6 0 2/5 4 3\n2 1 3/4 5 6/7 8 0\n1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n"


@pytest.fixture
def check(slidestar):
    def verdict(moves, *flags, board=DOABLE, code=0):
        (result,) = slidestar.jsonl("check", "--board", board, f"--moves={moves}", *flags, code=code)
        assert result["passed"] == (code == 0)
        return result

    return verdict


@pytest.mark.parametrize(
    "moves",
    [
        "RRDD",
        "r r d d",
        "R2D2",
        "R2, D1, D",
        "['Right', 'RIGHT', 'down', 'd']",
        "R -> R -> D2",
        "→→↓2",
        "1 2 3 6",
        "1236",
    ],
)
def test_notations(check, moves):
    result = check(moves)
    assert (result["solves"], result["length"], result["excess"], result["lost_at"]) == (True, 4, 0, [])


def test_numbers_of_two_digits(check):
    assert check("11,12", board="1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12")["excess"] == 0


@pytest.mark.parametrize(
    "moves, cause",
    [
        ("RRxD", 'at "RRxD"'),
        ("R0", "count is from 1"),
        ("R99999999999999999999", "count is from 1"),
        ("2R2D", "mixed"),
        ("1 9", "tile is from 1 to 8"),
        ("R\x1b[2J", "expected"),
    ],
)
def test_unreadable_moves(slidestar, check, moves, cause):
    assert cause in check(moves, code=1)["error"]
    assert "\x1b" not in slidestar("check", "--board", DOABLE, "--moves", moves, code=1).stdout


@pytest.mark.parametrize("moves, number, cause", [("DR3", 4, "cannot go right"), ("1 2 5", 3, "tile 5 is not next")])
def test_names_the_illegal_move(check, moves, number, cause):
    result = check(moves, code=1)
    assert result["illegal_move"] == number and cause in result["error"]
    assert not result["solves"] and "excess" not in result


def test_names_the_reading_that_would_work(check):
    assert "--notation tile" in check("LLUU", code=1)["advice"]
    assert check("LLUU", "--notation", "tile")["solves"]
    assert "--notation blank" in check("RRDD", "--notation", "tile", code=1)["advice"]
    assert "--goal first" in check("L", board="1 0 2/3 4 5/6 7 8", code=1)["advice"]
    assert "--notation tile --goal first" in check("R2", board="1 2 0/3 4 5/6 7 8", code=1)["advice"]
    assert "advice" not in check("RRD", code=1)


def test_no_moves_and_unsolvable_boards(slidestar, check):
    assert slidestar.jsonl("check", "--board", "1 2/3 0", "--moves", "")[0]["excess"] == 0
    assert slidestar.jsonl("check", "--board", DOABLE, "--moves", "", code=1)[0]["remaining"] == 4
    assert "unsolvable" in check("U", board="2 1/3 0", code=1)["error"]
    assert "--moves" in slidestar("check", "--board", DOABLE, code=2).stderr
    assert "no moves" in slidestar("check", "-", stdin=DOABLE, code=1).stdout


def test_lost_moves_agree_with_breadth_first_search(slidestar):
    goal = "1 2 3/0 4 5"
    truth = distances(goal)
    chance = random.Random(1)
    rows, expected = [], []
    for start in chance.sample(sorted(truth), 60):
        board, moves, lost = start, "", []
        while board != goal and len(moves) < 30:
            options = list(children(board).items())
            move, child = chance.choice(options) if chance.random() < 0.3 else min(options, key=lambda o: truth[o[1]])
            moves += move
            lost += [len(moves)] * (truth[child] > truth[board])
            board = child
        rows.append(json.dumps({"board": start, "moves": moves}))
        expected.append((board == goal, truth[start], truth[board], lost, 2 * len(lost) if board == goal else None))
    results = slidestar.jsonl("check", "--goal", goal, "-", stdin="\n".join(rows), code=1)
    fields = ("solves", "optimal_length", "remaining", "lost_at", "excess")
    assert [tuple(map(result.get, fields)) for result in results] == expected


def test_a_table_has_the_lost_moves_in_one_cell(slidestar):
    table = slidestar("check", "--board", DOABLE, "--moves", "DURRDLRD", "--format", "csv").stdout
    assert [row["lost_at"] for row in csv.DictReader(table.splitlines())] == ["1;6"]


def test_text(slidestar):
    text = slidestar("check", "--board", DOABLE, "--moves", "DURRDLRD").stdout
    assert "solved in 8 moves, 4 more than the optimal 4" in text and "moves 1, 6" in text


@pytest.mark.parametrize("form, notation", [("jsonl", "blank"), ("csv", "numbers"), ("tsv", "tile")])
@pytest.mark.parametrize("flags", [(), ("--all", "--max-listed", 3)])
def test_passes_the_solvers_own_results(slidestar, tmp_path, form, notation, flags):
    slidestar(
        "solve", "-", "--format", form, "--notation", notation, *flags, "--output", tmp_path / "results", stdin=MIXED
    )
    results = slidestar.jsonl("check", tmp_path / "results", "--notation", notation)
    assert [(result["solves"], result.get("excess")) for result in results] == [
        (True, 0),
        (True, 0),
        (False, None),
        (True, 0),
    ]


@pytest.mark.parametrize("form", ["jsonl", "csv", "tsv"])
@pytest.mark.parametrize("command", ["solve", "compare --algorithm ucs"])
def test_results_keep_the_goals_that_their_input_set(slidestar, form, command):
    boards = "# goal: blank-first\n1 0/2 3\n# goal: last\n1 0/3 2\n# goal: 3 1/0 2\n3 1/2 0\n"
    results = slidestar(*command.split(), "-", "--format", form, stdin=boards).stdout
    assert [result["optimal_length"] for result in slidestar.jsonl("check", stdin=results)] == [1, 1, 1]


def test_catches_each_false_claim(slidestar):
    honest = {"board": DOABLE, "status": "solved", "length": 4, "moves": "RRDD", "optimal": True}
    changes = [
        ({"length": 3}, "given as 3"),
        ({"moves": "RLRRDD", "length": 6}, "called optimal"),
        ({"moves": "RRD", "length": 3}, "do not solve"),
        ({"moves": None, "status": "unsolvable"}, "called unsolvable"),
        ({"moves": None, "status": "limit"}, "no moves"),
        ({"board": "0 1 1/4 5 3/7 8 6"}, "doubled"),
        ({"moves": "RLRRDD", "length": 6, "optimal": False}, None),
        ({}, None),
    ]
    rows = "".join(json.dumps({**honest, **change}) + "\n" for change, _ in changes)
    results = slidestar.jsonl("check", "-", stdin=rows, code=1)
    assert [result["passed"] for result in results] == [cause is None for _, cause in changes]
    for line, (result, (_, cause)) in enumerate(zip(results[:6], changes), 1):
        assert result["error"].startswith(f"stdin:{line}: ") and cause in result["error"]


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_catches_each_false_list_of_solutions(slidestar, form):
    # Opposite the goal on the ring of twelve boards, so there is a way in each direction.
    honest = {"board": "0 3/2 1", "status": "solved", "moves": "DRULDR", "optimal": True}
    honest |= {"solutions": ["DRULDR", "RDLURD"], "solution_count": 2}
    changes = [
        ({}, ""),
        ({"solutions": ["2 1 3 2 1 3"]}, ""),
        ({"solutions": ["DRULDR", "RDLUR"]}, "solution 2 does not solve"),
        ({"solutions": ["UDDRULDR"]}, "solution 1 does not solve"),
        ({"solutions": ["DRULDR", "Dx"]}, "in solution 2, cannot read"),
        ({"solutions": ["DRULDR", "RLRDLURD"]}, "solution 2 has 8 moves, but 6"),
        ({"solutions": ["DRULDR", "RLRDLURD"], "optimal": False}, ""),
        ({"solutions": ["DRULDR", "RDLURD", "2 1 3 2 1 3"]}, "solution 3 repeats solution 1"),
        ({"solution_count": 3}, "given as 3, but it is 2"),
        ({"board": "2 1/3 0", "status": "unsolvable", "moves": ""}, "said to have solutions"),
    ]
    rows = [honest | change for change, _ in changes]
    lines = map(json.dumps, rows)
    if form == "csv":
        cells = [(row | {"solutions": ";".join(row["solutions"])}).values() for row in rows]
        lines = [",".join(map(str, line)) for line in (honest, *cells)]
    results = slidestar.jsonl("check", stdin="\n".join(lines), code=1)
    for result, (_, cause) in zip(results, changes, strict=True):
        assert result["passed"] == (not cause) and cause in result.get("error", "")


def test_a_board_beyond_reach_is_still_replayed(slidestar, check):
    board = slidestar("scramble", "--size", "6x6", "--seed", 1).stdout.strip()
    (quick,) = slidestar.jsonl("solve", "--board", board, "--within", 4)
    for flags in (["--timeout", 0.05], ["--no-search", "--timeout", 0]):
        result = check(quick["moves"], *flags, board=board)
        assert result["passed"] and result["solves"] and "excess" not in result and "lost_at" not in result
        text = slidestar("check", "--board", board, "--moves", quick["moves"], *flags).stdout
        assert f"solved in {quick['length']} moves; the fewest possible" in text and "FAILED" not in text
    assert not check(quick["moves"][:-1], "--no-search", board=board, code=1)["solves"]

    with started(slidestar.path, "check", "--board", board, "--moves", quick["moves"], "--timeout", 0) as process:
        notice = next(line for line in process.stderr if "--no-search" in line)
    assert notice.startswith("The moves solve board 1.")


@pytest.mark.parametrize(
    "columns, cells, cause",
    [
        ("solution", "DD", ""),
        ("Moves,Solution", "2,DD", ""),
        ("moves,solution", "DD,a remark", ""),
        ("Moves,Solution,length", "2,DD,2", ""),
        ("Moves,Solution", ",DD", ""),
        ("moves,solution", "36,yes", ""),
        ("Moves,Length", "2,2", "2 looks like their count"),
        ("Moves,Solution", "4,DD", "the length is given as 4"),
        ("Moves", "2", "2 looks like their count"),
        ("solution", "20", "20 looks like their count"),
        ("Moves", "36", ""),  # The tiles 3 and 6.
        ("moves,length", "3,1", "do not solve"),
    ],
)
def test_moves_and_their_count_under_other_programs_names(slidestar, columns, cells, cause):
    table = f"board,{columns}\n1 2 0/4 5 3/7 8 6,{cells}\n"
    (result,) = slidestar.jsonl("check", stdin=table, code=1 if cause else 0)
    assert cause in result.get("error", "") and (cause or result["excess"] == 0)


def test_ends_with_the_shares_and_the_mean_excess(slidestar):
    table = "board,moves\n" + "".join(f"1 2 0/4 5 3/7 8 6,{moves}\n" for moves in ("DD", "LRDD", "LRLRDD", "D"))
    ending = "Checked 4 boards: 1 failed. Solved 3 (75.0%)"
    assert slidestar("check", stdin=table, code=1).stderr == f"{ending}, optimal 1 (25.0%), mean excess 2.00 moves.\n"
    unsearched = slidestar("check", "--no-search", stdin=table, code=1).stderr
    assert unsearched == f"{ending}; the fewest moves are unknown for 3.\n"


def test_a_row_that_is_not_called_optimal_passes_beyond_reach(slidestar):
    board = slidestar("scramble", "--size", "6x6", "--seed", 1).stdout.strip()
    (quick,) = slidestar.jsonl("solve", "--board", board, "--within", 4)
    changes = [{}, {"optimal": True}, {"lower_bound": quick["length"] + 1}]
    rows = "".join(json.dumps({**quick, **change}) + "\n" for change in changes)
    results = slidestar.jsonl("check", "--timeout", 0.05, stdin=rows, code=1)
    assert [result["passed"] for result in results] == [True, False, False]
    assert "excess" not in results[0]


def test_a_lower_bound_passes_only_as_far_as_it_is_confirmed(slidestar):
    board = slidestar("scramble", "--size", "7x7", "--seed", 1).stdout.strip()
    (quick,) = slidestar.jsonl("solve", "--board", board, "--within", 4)
    (inspected,) = slidestar.jsonl("inspect", "--board", board)
    bounds = [inspected["linear_conflict"], quick["length"], 10**12]
    rows = "".join(json.dumps({**quick, "lower_bound": bound}) + "\n" for bound in bounds)
    results = slidestar.jsonl("check", "--timeout", 0.05, stdin=rows, code=1)
    assert [(result["passed"], result["cause"]) for result in results] == [
        (ok, "timeout") for ok in (True, False, False)
    ]
    assert all(bounds[0] <= result["lower_bound"] < bounds[1] for result in results)
    assert f"confirmed only up to {results[1]['lower_bound']}" in results[1]["error"]


@pytest.mark.parametrize("bound, code", [(2, 0), (4, 0), (5, 1)])
def test_the_lower_bound_is_tested(slidestar, bound, code):
    row = json.dumps({"board": DOABLE, "moves": "RLRRDD", "lower_bound": bound})
    assert ("lower bound is given as 5" in slidestar("check", stdin=row, code=code).stdout) == bool(code)


def test_an_unsolvable_board_may_have_a_word_as_its_solution(slidestar):
    assert "as claimed" in slidestar("check", stdin="board,status,solution\n2 1/3 0,unsolvable,none\n").stdout


@pytest.mark.parametrize("moves", ["Right → Down", "R→D", "6 → 5", "→↓", "→ ↓", "→1↓"])
def test_an_arrow_between_words_or_tiles_is_no_move(slidestar, moves):
    (verdict,) = slidestar.jsonl(
        "check", "--board", "1 2 3/4 0 6/7 8 5", "--goal", "1 2 3/4 6 5/7 8 0", "--moves", moves
    )
    assert (verdict["solves"], verdict["length"]) == (True, 2)


def test_moves_that_cannot_be_read_are_not_called_wrong(slidestar):
    call = ["check", "--board", "1 2/0 3", "--moves", "slide it over"]
    (verdict,) = slidestar.jsonl(*call, code=1)
    assert "solves" not in verdict and verdict["cause"] == "input"
    done = slidestar(*call, code=1)
    assert "UNREADABLE" in done.stdout and "could not be read" in done.stderr


def test_reads_every_answer_of_the_sample(slidestar, root):
    path = root / "tests" / "formats" / "solutions" / "answers.csv"
    with path.open(encoding="utf-8", newline="") as file:
        lengths = [int(row["length"]) for row in csv.DictReader(file)]
    verdicts = slidestar.jsonl("check", path, "--moves-column", "response")
    assert [(verdict["solves"], verdict["length"]) for verdict in verdicts] == [(True, length) for length in lengths]


ANSWERS = [
    ("The goal is 1 2 3/4 5 6/7 8 0, and we have\n0 1 2\n4 5 3\n7 8 6\n\nAnswer: RRDD", True, 0),
    ("1 2 3/4 5 6/7 8 0", None, None),
    ("snail", None, None),
    ("goal", None, None),
    ('Sorry, "no" idea.', None, None),
    ("4", None, None),
    ("", False, None),
    ("RLRRDD", True, 2),
    ("RRD", False, None),
]


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize("copies", [1, 150])
def test_one_bad_answer_does_not_stop_a_batch(slidestar, tmp_path, form, copies):
    """The task's own solution and length are no claims about an answer."""
    rows = [{"board": DOABLE, "Model Reply": text, "solution": "RRDD", "length": 4} for text, *_ in ANSWERS] * copies
    with (tmp_path / "answers").open("w", newline="") as file:
        if form == "csv":
            csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)
    verdicts = slidestar.jsonl("check", tmp_path / "answers", "--moves-column", "model_reply", code=1)
    expected = [(solves, solves is True, excess) for _, solves, excess in ANSWERS] * copies
    assert [(verdict.get("solves"), verdict["passed"], verdict.get("excess")) for verdict in verdicts] == expected
    assert all(verdict["cause"] == "input" for verdict in verdicts if "solves" not in verdict)


@pytest.mark.parametrize(
    "text", [f"board,reply\n{DOABLE},RRDD\n", json.dumps({"board": DOABLE, "reply": "RRDD"}), DOABLE]
)
def test_a_mistyped_column_of_moves_is_refused(slidestar, tmp_path, text):
    (tmp_path / "answers").write_text(text)
    done = slidestar("check", tmp_path / "answers", "--moves-column", "replay", code=2)
    assert '"replay"' in done.stderr and done.stdout == ""


def test_an_answer_that_is_missing_or_cut_by_its_commas_is_not_called_wrong(slidestar):
    rows = "".join(json.dumps({"board": DOABLE, "reply": reply}) + "\n" for reply in (None, "RRDD"))
    missing, _ = slidestar.jsonl("check", "--moves-column", "reply", stdin=rows, code=1)
    assert "solves" not in missing and missing["error"].startswith("stdin:1: there are no moves")
    table = f"#,board,reply\n1,{DOABLE},R,R,D,D\n2,{DOABLE},RRDD\n3,{DOABLE},R,R\n"
    verdicts = slidestar.jsonl("check", "--moves-column", "reply", stdin=table, code=1)
    assert ["more fields" in verdict.get("error", "") for verdict in verdicts] == [True, False, True]


@pytest.mark.parametrize("moves", ["RRDD", "RRD", "no idea"])
def test_verdicts_in_text_are_not_merged_with_solutions(slidestar, tmp_path, moves):
    boards = ("--board", DOABLE) * 2
    slidestar("check", *boards, "--moves", moves, "--shard", "1/2", "--output", tmp_path / "a", code=None)
    slidestar("solve", *boards, "--shard", "2/2", "--output", tmp_path / "b")
    assert "different commands" in slidestar("merge", tmp_path / "a", tmp_path / "b", code=2).stderr
