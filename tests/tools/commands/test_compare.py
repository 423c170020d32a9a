import csv
import math
import re
import statistics

import pytest
from boards import EASY, KORF, KORF_LENGTH, UNSOLVABLE
from truth import after, distances

PRESET_DEPTHS = [0, 1, 2, 4, 7, 10, 13, 16, 19, 22]
SMALL_GOAL = "1 2 3/4 5 0"
MEANS = ["length", "initial_h", "expanded", "generated", "max_queue", "ms", "b*", "times fewer"]


def methods(results):
    """Each as "algorithm heuristic", and then its partition or weight."""
    fields = ("algorithm", "heuristic", "partition", "weight")
    return [" ".join(str(result[field]) for field in fields if field in result) for result in results]


def means_in(text, title):
    """A table of means as {(section, method): {column: text}}."""
    table, section = {}, ""
    for line in text.split(title)[1].split("\n\n")[0].splitlines()[2:]:
        cells = re.split("  +", line.replace(",", ""))
        if title == "Means by depth":
            section = cells.pop(0) or section
        table[section, cells[0]] = dict(zip([*MEANS, "note"], cells[1:]))
    return table


def heuristic_value(name, board, goal=SMALL_GOAL):
    def places(text):
        return {tile: (y, x) for y, row in enumerate(text.split("/")) for x, tile in enumerate(row.split())}

    cost = {
        "zero": lambda a, b: 0,
        "misplaced": lambda a, b: a != b,
        "euclidean": math.dist,
        "manhattan": lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]),
    }[name]
    return sum(cost(place, places(goal)[tile]) for tile, place in places(board).items() if tile != "0")


def branching_factor(generated, depth):
    """By Newton's method, where the program bisects."""
    b = generated ** (1 / depth)
    for _ in range(30):
        powers = range(1, depth + 1)
        b -= (sum(b**n for n in powers) - generated) / sum(n * b ** (n - 1) for n in powers)
    return b


def test_default(slidestar, tmp_path):
    results = slidestar.jsonl("compare", "--timeout", 0, "--html", tmp_path / "page.html")
    assert methods(results) == ["ucs zero", "astar misplaced", "astar manhattan"] * 10
    assert [result["length"] for result in results] == sorted(PRESET_DEPTHS * 3)
    for field in ("expanded", "max_queue"):
        assert results[-3][field] > results[-2][field] > results[-1][field] > 0

    text = slidestar("compare", "--timeout", 0).stdout
    lines = text.split("\n\n")[0].replace(",", "").splitlines()
    assert lines[-3].startswith("oh-boy")
    numbers = [[int(word) for word in line.split()[-4:-1]] for line in lines[1:]]
    assert numbers == [[result["length"], result["expanded"], result["max_queue"]] for result in results]
    assert len(means_in(text, "Means over 10 boards")) == 3 and "Means by depth" not in text


@pytest.mark.parametrize(
    "flags, expected",
    [
        ("--heuristic linear-conflict,zero", ["astar linear-conflict", "astar zero"]),
        ("--algorithm ida,auto,ida", ["ida misplaced", "ida manhattan", "auto auto"]),
        ("--algorithm ucs,ida --heuristic pdb,zero --partition 1-4/5-8", ["ucs zero", "ida pdb 1-4/5-8", "ida zero"]),
        ("--algorithm bfs,plain-ida --heuristic euclidean", ["bfs zero", "plain-ida euclidean"]),
        ("--partition 1-4/5-8 --partition 1-3/4-8", ["ida pdb 1-4/5-8", "ida pdb 1-3/4-8"]),
        ("--algorithm plain-ida --partition 1-4/5-8", ["plain-ida pdb 1-4/5-8"]),
        ("--algorithm ida --partition 1-4/5-8", ["ida pdb 1-4/5-8"]),
        (
            "--algorithm ida --heuristic manhattan --weight 1,0.5",
            ["ida manhattan", "astar manhattan", "astar manhattan 0.5"],
        ),
    ],
)
def test_methods_on_request(slidestar, flags, expected):
    results = slidestar.jsonl("compare", "--preset", "fair", "--timeout", 0, *flags.split())
    assert methods(results) == expected and {result["length"] for result in results} == {10}


@pytest.mark.parametrize("flags", ["--weight -1", "--weight 2,1e10", "--partition 1-4/5-8 --partition smal"])
def test_one_wrong_method_stops_the_run_before_it_begins(slidestar, flags):
    assert slidestar("compare", *flags.split(), code=2).stdout == ""


@pytest.mark.parametrize(
    "flags, labels",
    [
        (
            "--algorithm bfs,astar --heuristic euclidean,manhattan",
            ["breadth-first", "A* Euclidean", "A* Manhattan"],
        ),
        (  # None of these proves a depth.
            "--algorithm dfs,greedy --heuristic misplaced --weight 5",
            ["depth-first", "greedy misplaced", "A* misplaced W=5"],
        ),
    ],
)
def test_means_by_optimal_depth(slidestar, flags, labels):
    depths = distances(SMALL_GOAL)
    call = ("compare", "-", "--timeout", 0, *flags.split())
    results = slidestar.jsonl(*call, stdin="\n".join(depths))
    text = slidestar(*call, stdin="\n".join(depths)).stdout
    assert any(result["length"] > depths[result["board"]] for result in results) == ("dfs" in flags)
    for result in results:
        depth = depths[result["board"]]
        assert result["initial_h"] == pytest.approx(heuristic_value(result["heuristic"], result["board"]), abs=1e-5)
        assert result["length"] == depth or not result["optimal"]
        result["b*"] = branching_factor(result["generated"], depth) if depth else None

    def assert_means(table, section, runs):
        for method, label in enumerate(labels):
            row, own = table.pop((section, label)), runs[method :: len(labels)]
            for column in ("length", "initial_h", "expanded", "generated", "max_queue", "b*"):
                if values := [run[column] for run in own if run[column] is not None]:
                    last_digit = 10 ** -len(row[column].partition(".")[2])
                    assert float(row[column]) == pytest.approx(statistics.mean(values), abs=0.51 * last_digit)
                else:
                    assert row[column] == "-"
            if nodes := sum(run["expanded"] for run in own):
                ratio = sum(run["expanded"] for run in runs[:: len(labels)]) / nodes
                assert float(row["times fewer"]) == pytest.approx(ratio, abs=0.0051)
            unproved = sum(not run["optimal"] for run in own)
            assert row.get("note") == (f"{unproved} not proved optimal" if unproved else None)

    assert_means(means_in(text, "Means over 360 boards"), "", results)
    table = means_in(text, "Means by depth")
    for depth in set(depths.values()):
        runs = [result for result in results if depths[result["board"]] == depth]
        boards = len(runs) // len(labels)
        assert_means(table, f"{depth} ({boards} board{'s' * (boards > 1)})", runs)
    assert table == {}


@pytest.mark.unsanitized
@pytest.mark.slow  # The search for the depth takes its ten seconds.
def test_a_length_that_nothing_proves_is_no_depth(slidestar, tmp_path):
    boards = slidestar("scramble", "--size", "5x5", "--seed", 1).stdout + f"{EASY}\n{EASY}\n"
    flags = ("--algorithm", "greedy", "--heuristic", "manhattan", "--timeout", 0, "--tables", tmp_path / "tables")
    table = means_in(slidestar("compare", "-", *flags, stdin=boards).stdout, "Means by depth")
    assert [section for section, _ in table] == ["2 (2 boards)", "unknown (1 board)"]
    assert table["unknown (1 board)", "greedy Manhattan"]["b*"] == "-"
    assert not list(tmp_path.glob("tables/*"))


def test_counts_that_a_limit_cut_are_bounds(slidestar):
    call = ("compare", "--preset", "oh-boy", "--board", UNSOLVABLE, "--heuristic", "manhattan", "--memory", "256K")

    def means(algorithms):
        text = slidestar(*call, "--timeout", 0, "--algorithm", algorithms, code=1).stdout
        ruled_out = int(re.search(r"uniform cost +> (\d+) +>= [\d,]+ +>= [\d,]+ +>= ", text)[1])
        by_method = means_in(text, "Means over 1 board, without 1 unsolvable or invalid")
        assert by_method["", "uniform cost"]["length"] == f">= {ruled_out + 1}.00"
        return list(by_method.values())

    cut, finished, also_cut = means("ucs,ida,bfs")
    assert [column for column in MEANS if not cut[column].startswith(">= ")] == ["initial_h", "times fewer"]
    assert [column for column in MEANS if finished[column].startswith(">= ")] == ["times fewer"]
    assert (cut["note"], also_cut["times fewer"]) == ("1 at a limit", "unknown")
    assert means("ida,ucs")[1]["times fewer"].startswith("<= ")


def test_beside_records_the_means_go_to_standard_error(slidestar):
    done = slidestar("compare", "--preset", "easy", "--heuristic", "euclidean", "--weight", "1,1.5", "--format", "csv")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [(row["initial_h"], row["partition"], row["weight"]) for row in rows] == [("2", "", ""), ("2", "", "1.5")]
    assert "Means over 1 board" in done.stderr


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "names", [["5-5-5", "small"], pytest.param(["5-5-5", "6-6-3", "7-8"], marks=pytest.mark.slow)], ids="+".join
)
def test_each_partition_is_the_search_that_solve_makes(slidestar, names):
    flags = ("--board", KORF, "--algorithm", "plain-ida", "--timeout", 0)
    results = slidestar.jsonl("compare", *flags, *(f"--partition={name}" for name in names))
    assert [(result["partition"], result["length"]) for result in results] == [(name, KORF_LENGTH) for name in names]
    for result in results:
        partition = ("--partition", result["partition"])
        (solved,) = slidestar.jsonl("solve", *flags, *partition)
        (inspected,) = slidestar.jsonl("inspect", "--board", KORF, "--heuristic", "pdb", *partition)
        assert (result["generated"], result["initial_h"]) == (solved["generated"], inspected["pdb"])


def true_depth(board, goal):
    """Widens the boards that so many moves reach from each end in turn, until they meet."""
    layers, depth = [{board}, {goal}], 0
    while not layers[0] & layers[1]:
        assert depth < 31
        layers = [layers[1], {child for parent in layers[0] for move in "UDLR" if (child := after(parent, move))}]
        depth += 1
    return depth


@pytest.mark.parametrize("blank", range(9))
def test_the_presets_keep_their_depths_with_any_goal(slidestar, blank):
    tiles = list("47182536")
    tiles.insert(blank, "0")
    goal = "/".join(" ".join(tiles[first : first + 3]) for first in (0, 3, 6))
    results = slidestar.jsonl("compare", "--goal", goal, "--heuristic", "manhattan", "--timeout", 0)
    assert [true_depth(result["board"], goal) for result in results] == PRESET_DEPTHS
    assert [result["length"] for result in results] == PRESET_DEPTHS


@pytest.mark.parametrize("goal", ["first", "snail", "2 1 3/4 5 6/7 8 0"])
def test_a_preset_is_the_same_board_in_every_command(slidestar, goal):
    flags = ("--preset", "oh-boy", "--goal", goal)
    (solved,) = slidestar.jsonl("solve", *flags)
    (compared,) = slidestar.jsonl("compare", *flags, "--heuristic", "manhattan")
    assert (solved["board"], solved["length"]) == (compared["board"], 22)


def test_moves_are_written_in_the_chosen_notation(slidestar):
    results = slidestar.jsonl("compare", "--board", EASY, "--notation", "numbers")
    assert [result["moves"] for result in results] == ["3 6"] * 3


def test_the_columns_are_the_same_whatever_the_flags(slidestar):
    for flags in ((), ("--weight", 2), ("--partition", "small")):
        header = slidestar("compare", "--preset", "easy", *flags, "--format", "csv").stdout.splitlines()[0]
        assert header.endswith(",algorithm,heuristic,max_queue,initial_h,partition,weight,goal,metric,notation,cause")


def test_a_hopeless_board_does_not_hang_the_rest(slidestar, tmp_path):
    flags = ["--algorithm", "ucs", "--memory", "16M", "--timeout", 0, "--html", tmp_path / "page.html"]
    results = slidestar.jsonl("compare", "-", *flags, stdin=f"{KORF}\n1 1/2 0\n1 2/0 3\n", code=1)
    assert [result["status"] for result in results] == ["limit", "invalid", "solved"]
    assert f"at least</small> <span>{results[0]['lower_bound']}<" in (tmp_path / "page.html").read_text()


def test_each_search_has_a_time_limit_unless_told_otherwise(slidestar, tmp_path):
    page = tmp_path / "page.html"
    for flags, conditions in (([], "1 thread and at most 10 s for each search."), (["--timeout", 0], "1 thread.")):
        slidestar("compare", "--board", "2 1/3 0", "--html", page, *flags)
        assert conditions in page.read_text() and not re.search(r"\b(nan|inf)", page.read_text())
