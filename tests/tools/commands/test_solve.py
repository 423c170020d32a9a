"""The flags, formats and exit codes of solve."""

import csv
import io
import json
import subprocess
from pathlib import Path

import pytest
from boards import DEEPEST, DEEPEST_LENGTH, EASY, UNSOLVABLE, essentials, write_cheap_boards
from processes import started

MIXED = f"{EASY}\n1 2 3/4 5 5/7 8 0\n{UNSOLVABLE}\n1 2 3/4 5 6/7 8 0\n"
COLUMNS = "index,board,status,length,moves,optimal,lower_bound,expanded,generated,ms,error,goal,metric,notation,cause"


def test_one_board_is_a_paragraph(slidestar):
    done = slidestar("solve", "--preset", "easy", "--show")
    assert done.stdout.startswith("  1 2 .\n  4 5 3\n  7 8 6\n\nSolved in 2 moves, the fewest possible")
    assert "Move 2: D\n  1 2 3\n  4 5 6\n  7 8 .\n" in done.stdout
    assert "Goal: last" in done.stderr


@pytest.mark.parametrize("size, cells", [("2x8", 16), ("16x1", 16), ("3x2", 6), ("2x3", 6)])
@pytest.mark.parametrize("tile_1", ["1", "?"])
def test_a_goal_without_rows_takes_the_shape_of_the_size(slidestar, size, cells, tile_1):
    others = " ".join(map(str, range(2, cells - 1)))
    flags = [f"--goal={tile_1} {others} {cells - 1} 0", f"--size={size}"]
    for order in (flags, flags[::-1]):
        [result] = slidestar.jsonl("solve", *order, "--board", f"1 {others} 0 {cells - 1}")
        assert result["moves"] == "R"


@pytest.mark.parametrize(
    "size, goal, fault",
    [
        ("3x2", "1 2 3 4 0 0", "blank is doubled"),
        ("3x2", "1 7 ? ? ? ?", "7 is out of range"),
        ("3x3", "1 2 3 4 5 0", "needs 9"),
    ],
)
def test_a_faulty_goal_is_judged_by_the_given_size(slidestar, size, goal, fault):
    assert fault in slidestar("solve", "--size", size, "--goal", goal, "--board", EASY, code=2).stderr


def test_a_goal_of_another_size_makes_the_boards_invalid(slidestar):
    [result] = slidestar.jsonl("solve", "--size=3x2", "--goal=1 2/3 4/5 0", "--board=1 2 3 4 0 5", code=1)
    assert "the board is 3x2" in result["error"]


def test_a_batch_is_a_line_a_board_and_a_bad_line_costs_only_itself(slidestar):
    done = slidestar("solve", "-", stdin=MIXED, code=1)
    lines = done.stdout.splitlines()
    assert len(lines) == 4
    assert lines[0] == f"   1  {EASY}  solved   2 moves  DD"
    assert lines[1].startswith("   2  -  invalid  stdin:2: ")
    assert lines[2] == f"   3  {UNSOLVABLE}  unsolvable"
    assert "4 boards: 2 solved, 1 unsolvable, 1 invalid." in done.stderr


@pytest.mark.parametrize(("name", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_tables_hold_what_jsonl_holds(slidestar, name, delimiter):
    records = slidestar.jsonl("solve", stdin=MIXED, code=1)
    text = slidestar("solve", "--format", name, stdin=MIXED, code=1).stdout
    assert text.splitlines()[0] == COLUMNS.replace(",", delimiter)
    for row, record in zip(csv.DictReader(io.StringIO(text), delimiter=delimiter), records, strict=True):
        for column in set(row) - {"ms"}:
            default = {"goal": "last" if "board" in record else "", "metric": "single"}.get(column, "")
            value = record.get(column, default)
            assert row[column] == (value if isinstance(value, str) else json.dumps(value))


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "tsv"])
def test_a_file_name_stays_text(slidestar, tmp_path, form):
    name = '=1+1,"\x1b[2J\n\t.txt'
    (tmp_path / name).write_text(MIXED)
    done = slidestar("solve", name, "--format", form, code=1, cwd=tmp_path)
    assert "\x1b" not in done.stdout + done.stderr
    assert len(done.stdout.splitlines()) == (4 if form in ("text", "jsonl") else 5)
    if form in ("csv", "tsv"):
        rows = list(csv.DictReader(io.StringIO(done.stdout), delimiter="," if form == "csv" else "\t"))
        assert rows[1]["error"].startswith("'=1+1,\"")


@pytest.mark.parametrize(("notation", "moves"), [("blank", "RDRD"), ("tile", "LULU"), ("numbers", "1 2 5 6")])
def test_notations(slidestar, notation, moves):
    [result] = slidestar.jsonl("solve", "--board", "0 1 3/4 2 5/7 8 6", "--notation", notation, "--all")
    assert (result["moves"], result["solutions"]) == (moves, [moves])


@pytest.mark.parametrize("cap", [0, 1])
def test_all_counts_beyond_the_cap(slidestar, cap):
    board = "0 3/2 1"  # Opposite the goal on the ring of twelve boards.
    [result] = slidestar.jsonl("solve", "--board", board, "--all", "--max-listed", cap)
    assert (result["length"], result["solution_count"], len(result["solutions"])) == (6, 2, cap)


def test_trace_goes_to_standard_error(slidestar):
    done = slidestar("solve", "--board", EASY, "--trace", "--algorithm", "astar", "--format", "jsonl")
    assert done.stderr.startswith(f"g=0 h=2  {EASY}\ng=1 h=1  1 2 3/4 5 0/7 8 6\n")
    assert json.loads(done.stdout)["length"] == 2


def test_a_trace_of_grids_shows_f_and_the_queue(slidestar):
    trace = slidestar("solve", "--board", EASY, "--trace-grids", "--weight", 1.5).stderr
    assert trace.startswith("g=0 h=2 f=3 queue=0\n  1 2 .\n  4 5 3\n  7 8 6\n\ng=1 h=1 f=2.5 queue=1\n  1 2 3\n")


def test_a_named_algorithm_shows_its_largest_queue(slidestar):
    # A* expands the start, with two children, and then one of those, with two more.
    call = ("solve", "--board", EASY, "--algorithm", "astar")
    assert slidestar.jsonl(*call)[0]["max_queue"] == 3
    assert "The largest queue held 3 nodes." in slidestar(*call).stdout
    assert "max_queue" not in slidestar.jsonl("solve", "--board", EASY)[0]


@pytest.mark.parametrize(
    ("flags", "is_optimal"),
    [
        ("--algorithm bfs", True),
        ("--algorithm plain-ida --heuristic euclidean", True),
        ("--algorithm dfs", False),
        ("--algorithm greedy", False),
        ("--weight 5", False),
    ],
)
def test_a_textbook_search_says_whether_it_is_optimal(slidestar, flags, is_optimal):
    call = ("solve", "--board", "8 7 1/6 0 2/5 4 3", *flags.split())
    [result] = slidestar.jsonl(*call)
    assert (result["optimal"], result["length"] == 22) == (is_optimal, is_optimal)
    assert result["lower_bound"] <= 22
    assert ("the fewest possible" in slidestar(*call).stdout) == is_optimal


def test_a_weight_of_one_is_a_star(slidestar):
    call = ("solve", "--preset", "oh-boy", "--heuristic", "manhattan")
    [weighted], [plain] = slidestar.jsonl(*call, "--weight", 1), slidestar.jsonl(*call, "--algorithm", "astar")
    assert (weighted["expanded"], weighted["max_queue"]) == (plain["expanded"], plain["max_queue"])


def test_euclidean_a_star_queues_children_in_the_users_order(slidestar):
    flags = ("--goal", "first", "--algorithm", "astar", "--heuristic", "euclidean")
    assert slidestar.jsonl("solve", "--board", "3 5 0/4 2 1/6 7 8", *flags)[0]["moves"] == "LDRULDLU"


def test_the_goal_flag_outranks_the_file(slidestar):
    text = "# goal: blank-first\n1 0 2/3 4 5/6 7 8\n"
    done = slidestar("solve", "--format", "jsonl", stdin=text)
    assert json.loads(done.stdout)["moves"] == "L"
    assert "Goal: first" in done.stderr
    assert slidestar.jsonl("solve", "--goal", "1 2 0/3 4 5/6 7 8", stdin=text)[0]["moves"] == "R"
    assert "stdin:2:" in slidestar.jsonl("solve", "--goal", "1 2/3 0", stdin=text, code=1)[0]["error"]


def test_another_goal_is_named_once_and_not_for_a_mixture(slidestar):
    for_first = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15\n"
    for_last = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n"
    many = slidestar("solve", stdin=for_first * 20).stderr
    assert many.count("--goal first") == 1
    assert "swapped" not in many
    assert "--goal" not in slidestar("solve", stdin=(for_first + for_last) * 10).stderr


@pytest.mark.parametrize("command", ["solve", "hint", "inspect"])
def test_an_unsolvable_board_near_its_goal_has_two_tiles_swapped(slidestar, command):
    done = slidestar(command, "--board", "2 1 3/4 5 6/7 8 0")
    assert "swapped" in done.stdout + done.stderr and "--goal" not in done.stdout + done.stderr


def test_a_much_nearer_goal_is_named_before_tables_are_built(slidestar, tmp_path):
    said = slidestar("solve", "--board", "1 2 0/3 4 5/6 7 8", "--partition", "1-4/5-8", "--tables", tmp_path).stderr
    assert said.index("--goal first") < said.index("building")


def test_a_time_limit_gives_a_bound_and_the_rest_go_on(slidestar):
    flags = ("--heuristic", "manhattan", "--timeout", 1)  # EASY takes microseconds.
    first, second = slidestar.jsonl("solve", *flags, stdin=f"{DEEPEST}\n{EASY}\n", code=1)
    assert (first["status"], second["length"]) == ("limit", 2)
    assert 58 <= first["lower_bound"] <= DEEPEST_LENGTH
    assert first["error"].startswith("stdin:1: ")


def test_shards_split_the_input_and_keep_its_indices(slidestar, tmp_path):
    expected = write_cheap_boards(tmp_path / "boards", 100)
    for shard in (1, 2, 3):
        done = slidestar("solve", tmp_path / "boards", "--shard", f"{shard}/3", "--format", "jsonl")
        assert essentials(done.stdout) == expected[shard - 1 :: 3]


def test_stats_add_up(slidestar, tmp_path):
    results = slidestar.jsonl("solve", "--stats", tmp_path / "stats", stdin=MIXED, code=1)
    stats = json.loads((tmp_path / "stats").read_text())
    assert list(stats) == ["boards", "generated", "expanded", "load_seconds", "search_seconds", "kernel"]
    assert stats["boards"] == 4
    for count in ("generated", "expanded"):
        assert stats[count] == sum(result[count] for result in results) > 0


def test_the_kernel_is_chosen_by_name_and_reported(slidestar, monkeypatch):
    def kernel(**variables):
        return slidestar.jsonl("solve", "--board", EASY, "--stats", "-", env=variables)[-1]["kernel"]

    monkeypatch.delenv("SLIDESTAR_KERNEL", raising=False)
    flags = set(Path("/proc/cpuinfo").read_text().split())
    assert kernel() == ("avx512" if {"avx512bw", "avx512vl"} <= flags else "avx2" if "avx2" in flags else "portable")
    assert kernel(SLIDESTAR_KERNEL="portable") == "portable"
    assert "SLIDESTAR_KERNEL" in slidestar("solve", "--board", EASY, env={"SLIDESTAR_KERNEL": "avx9"}, code=2).stderr


@pytest.mark.parametrize(
    ("name", "board"),
    [("Blank First", "1 0/2 3"), ("zero_first", "1 0/2 3"), ("LAST", "1 2/0 3"), ("spiral", "1 2/3 0")],
)
def test_flags_and_files_know_the_same_goal_names(slidestar, name, board):
    by_flag = slidestar.jsonl("solve", "--goal", name, stdin=board)[0]
    in_file = slidestar.jsonl("solve", stdin=f"# goal: {name}\n{board}")[0]
    assert by_flag["length"] == in_file["length"] == 1


def test_stats_on_a_redirected_standard_output_follow_the_results(slidestar, tmp_path):
    with (tmp_path / "log").open("w") as log:
        subprocess.run([slidestar.path, "solve", "--board", EASY, "--stats", "/dev/stdout"], stdout=log, check=True)
    assert "Solved in 2 moves" in (tmp_path / "log").read_text().split('{"boards":1')[0]


def test_boards_before_an_unusable_file_are_answered(slidestar, tmp_path):
    (tmp_path / "empty").touch()
    done = slidestar("solve", "--board", EASY, tmp_path / "empty", code=2)
    assert "DD" in done.stdout
    assert "empty" in done.stderr


def test_a_dropped_leading_zero_is_named(slidestar):
    (result,) = slidestar.jsonl("solve", "--board", "12345678", code=1)
    assert "leading 0" in result["error"]


@pytest.mark.parametrize("command, flag", [("solve", " --best-in 10"), ("hint", ". --best-in 10")])
def test_a_notice_names_flags(slidestar, command, flag):
    board = slidestar("scramble", "--size", "7x7", "--seed", 1).stdout
    with started(slidestar.path, command, "--board", board) as process:
        notice = process.stderr.readline()
    assert flag in notice and "--timeout" in notice and "Options" not in notice
