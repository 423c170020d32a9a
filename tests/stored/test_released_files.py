"""Files that earlier releases left on users' disks go on working. README.md says how each was made."""

import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parent


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED / "f213283", tmp_path / "stored")


@pytest.fixture
def later(tmp_path):
    return shutil.copytree(STORED / "b1e20d3", tmp_path / "later")


def state_of(folder):
    """A table that is built again has the same bytes, but is a new file."""
    return {file.name: (file.stat().st_ino, file.stat().st_mtime_ns) for file in folder.glob("*.*pdb")}


@pytest.mark.parametrize(
    ("table", "board", "partition", "length"),
    [("2x3-t000001f-b5.pdb", "4 5 0/1 2 3", "default", 21), ("3x3-t000000f-b4.pdb", "8 6 7/2 5 4/3 0 1", "1-4", 31)],
)
def test_a_table_is_used_as_it_is(slidestar, stored, table, board, partition, length):
    folder = stored / "tables"
    before = state_of(folder)
    call = ("solve", "--board", board, "--partition", partition, "--tables", folder)
    assert slidestar.jsonl(*call)[0]["length"] == length
    assert table in slidestar("pdb", "verify", "--tables", folder).stdout
    assert state_of(folder) == before

    # The search does read this very file: once it is damaged, it is named.
    (folder / table).write_bytes(b"damaged")
    assert table in slidestar(*call).stderr


@pytest.mark.parametrize(
    ("form", "flags", "new_lines"),
    [
        ("text", "", [r" *4 .*\bRRDD\b", r" *5 .*\bDLDRURD\b"]),
        ("jsonl", "", [r'\{"index":4,.*"moves":"RRDD",', r'\{"index":5,.*"moves":"DLDRURD",']),
        (
            "csv",
            "--all --max-listed 5 --notation numbers --algorithm ida --heuristic manhattan --timeout 600.5 --size 3x3",
            ["4,0 1 2/4 5 3/7 8 6,solved,4,1 2 3 6,.*,1$", "5,1 0 3/8 2 5/4 7 6,solved,7,2 8 4 7 8 5 6,.*,1$"],
        ),
        (
            "tsv",
            "--notation tile --within 1.25 --shard 1/1 --goal '1 2 3/4 5 6/7 0 8'",
            ["4\t0 1 2/4 5 3/7 8 6\tsolved\t5\tLLUUR\t", "5\t1 0 3/8 2 5/4 7 6\tsolved\t"],
        ),
    ],
)
def test_a_torn_file_of_results_is_completed(slidestar, stored, form, flags, new_lines):
    out = stored / "results" / f"cut.{form}"
    *whole, torn = out.read_text().split("\n")
    assert torn
    call = ("solve", "boards.txt", "--format", form, "--output", out.name, "--resume", *shlex.split(flags))
    slidestar(*call, cwd=out.parent, code=1)  # The invalid board among the stored results counts.

    lines = out.read_text().splitlines()
    assert lines[:-2] == whole
    for line, pattern in zip(lines[-2:], new_lines):
        assert re.match(pattern, line)
    if separator := {"csv": ",", "tsv": "\t"}.get(form):
        assert [line.count(separator) for line in lines[-2:]] == [whole[0].count(separator)] * 2


def test_a_table_of_a_partial_goal_is_used_as_it_is(slidestar, later):
    folder = later / "tables"
    before = state_of(folder)
    goal = "1 2 3 4 ? ?/? ? ? ? ? ?/? ? ? ? ? ?"
    assert "building" not in slidestar("pdb", "build", "--size", "6x3", "--goal", goal, "--tables", folder).stderr
    assert "1 table in" in slidestar("pdb", "verify", "--tables", folder).stderr
    assert state_of(folder) == before


def resume(slidestar, later, name, *call, code=1, **options):
    """The file's whole lines before, and all its lines afterwards. The format is not given."""
    out = later / "results" / name
    *whole, _ = out.read_text().split("\n")
    slidestar("solve", *call, "--output", name, "--resume", cwd=out.parent, code=code, **options)
    return whole, out.read_text().splitlines()


def test_text_under_the_name_of_another_format_stays_text_and_can_be_retried(slidestar, later):
    before, after = resume(slidestar, later, "text.csv", "boards.csv", "--algorithm", "ucs", "--retry")
    assert after[:2] == before[:2]
    assert [re.search(r"solved +(\d+) moves", line)[1] for line in after[2:]] == ["31", "20", "2", "20"]


def test_jsonl_of_the_multi_tile_metric_is_completed(slidestar, later):
    flags = ("--metric", "multi", "--notation", "tile", "--runs")
    before, after = resume(slidestar, later, "cut.jsonl", "boards.csv", *flags)
    assert after[:4] == before
    assert [json.loads(line)["length"] for line in after[3:]] == [14, 2, 14]


def test_a_kept_column_that_is_named_as_a_newer_field_stays_the_kept_one(slidestar, later):
    before, after = resume(slidestar, later, "cut.tsv", "last.csv", "--keep", "cause", "--notation", "numbers")
    assert after[:5] == before
    assert [row["cause"] for row in csv.DictReader(after, delimiter="\t")] == list("abcee")


def test_csv_that_lost_its_goals_gets_a_column_for_them(slidestar, later):
    before, after = resume(slidestar, later, "cut.csv", "boards.csv")
    assert [line.rpartition(",")[0] for line in after[:5]] == before
    assert [row["goal"] for row in csv.DictReader(after)] == ["last", "", "last", "first", "last", "first"]
    verdicts = slidestar.jsonl("check", later / "results/cut.csv", code=1)
    assert [verdict.get("optimal_length") for verdict in verdicts] == [2, None, 31, 20, 2, 20]


def test_csv_from_a_pipe_stops_at_a_goal_without_a_column_until_it_is_retried(slidestar, later):
    side_file = later / "results/cut.csv.resume"
    side_file.write_text(json.dumps(json.loads(side_file.read_text()) | {"input": "0" * 16}))
    boards = (later / "results/boards.csv").read_text()
    before, after = resume(slidestar, later, "cut.csv", "--threads", 1, stdin=boards, code=2)
    assert after[:5] == before and len(after) < 7
    _, after = resume(slidestar, later, "cut.csv", "--retry", stdin=boards)
    assert [row["goal"] for row in csv.DictReader(after)][3:] == ["first", "last", "first"]


def test_boards_that_lacked_tables_are_searched_again(slidestar, later):
    boards = ("--board", "1 2/0 3", "--board", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2")
    before, after = resume(slidestar, later, "no-tables.csv", *boards, "--partition", "small", code=0)
    assert after[0] == before[0] and [row["length"] for row in csv.DictReader(after)] == ["1", "52"]


def test_a_run_that_was_ended_before_its_first_board_carries_on(slidestar, later):
    _, after = resume(slidestar, later, "no-board.csv", "--goal", "first", stdin="1 0/2 3\n", code=0)
    assert [(row["length"], row["goal"]) for row in csv.DictReader(after)] == [("1", "first")]


@pytest.mark.parametrize("path", sorted(STORED.glob("*/results/cut.*[vlt]")), ids=lambda path: path.name)
def test_the_whole_results_of_a_torn_file_are_merged_and_counted(slidestar, path):
    whole = path.read_text().rpartition("\n")[0] + "\n"
    assert slidestar("merge", path, code=1).stdout == whole
    (summary,) = slidestar.jsonl("summary", path, code=1)
    assert summary["boards"] == len(re.findall(r'(?m)^(?: *|{"index":)\d', whole))


def test_rows_that_are_merged_with_newer_ones_get_their_notation(slidestar, stored):
    call = ("solve", "boards.txt", "--notation", "tile", "--goal", "1 2 3/4 5 6/7 0 8", "--shard", "5/5")
    slidestar(*call, "--output", "new.tsv", cwd=stored / "results")
    merged = slidestar("merge", "cut.tsv", "new.tsv", cwd=stored / "results", code=1).stdout
    verdicts = slidestar.jsonl("check", stdin=merged, code=1)
    assert [verdict["passed"] for verdict in verdicts] == [True, False, True, True]  # The second is invalid.


def test_a_search_carries_on_from_a_checkpoint_of_version_2(slidestar, later):
    saved, total = 8_118_929, 10_330_402
    call = ("solve", "--board", "14 2 13 7/3 6 10 9/8 1 15 5/4 12 11 0", "--partition", "small", "--threads", 1)
    out = later / "checkpoints/small.jsonl"
    assert "carries on from its checkpoint" in slidestar(*call, "--memory", "1M", "--output", out, "--resume").stderr
    result = json.loads(out.read_text())
    assert result["length"] == 64 and saved < result["generated"] < total + saved // 2


# `saved` is the number of nodes in the checkpoint's finished slices, and `total` is what the release counts once it has
# carried on to the end.
@pytest.mark.parametrize("env", [{}, {"SLIDESTAR_KERNEL": "portable"}], ids=["usual", "portable"])
@pytest.mark.parametrize(
    ("name", "board", "flags", "length", "saved", "total"),
    [
        ("small", "14 2 13 7/3 6 10 9/8 1 15 5/4 12 11 0", "--partition small", 64, 10_736_980, 11_206_833),
        pytest.param(
            "forward",
            "15 12 9 13/0 11 10 14/3 7 2 5/4 8 6 1",
            "",
            79,
            2_593_070,
            2_908_867,
            marks=pytest.mark.unsanitized,
        ),
        pytest.param(
            "backward",
            "12 11 9 13/15 0 10 14/3 7 6 2/4 8 5 1",
            "",
            78,
            1_361_331,
            2_766_157,
            marks=pytest.mark.unsanitized,
        ),
    ],
)
def test_a_search_carries_on_from_its_checkpoint(slidestar, stored, env, name, board, flags, length, saved, total):
    # While tables are missing, a board is first searched without them, and those nodes would count too.
    side = board.count("/") + 1
    slidestar("pdb", "build", "--size", f"{side}x{side}", *flags.split())
    out = stored / "checkpoints" / f"{name}.jsonl"
    # With much memory, searches as short as these may end before they are cut into slices.
    call = ("solve", "--board", board, *flags.split(), "--format", "jsonl", "--threads", 1, "--memory", "1M")
    done = slidestar(*call, "--output", out, "--resume", env=env)
    assert "carries on from its checkpoint" in done.stderr

    result = json.loads(out.read_text())
    assert (result["length"], result["optimal"]) == (length, True)
    # To repeat the finished slices would add `saved` to the total, and to leave them uncounted would take it away.
    assert max(saved, total - saved // 2) < result["generated"] < total + saved // 2
    assert not list(out.parent.glob(f"{out.name}.checkpoint-*"))


TAILORED = "7 18 4 2 0/12 8 5 3 14/15 1 17 16 20/21 6 10 13 9/11 23 19 24 22"
# The paths in that board's checkpoint stay within their bound on this one too.
SIMILAR = "7 18 4 2 0/12 8 5 3 14/11 1 17 15 20/21 6 10 13 9/16 23 19 24 22"


def resume_tailored(slidestar, stored, *args, **options):
    out = stored / "checkpoints" / "tailored.jsonl"
    done = slidestar("solve", *args, "--format", "jsonl", "--output", out, "--resume", **options)
    return done.stderr, out.read_text()


@pytest.mark.slow
@pytest.mark.unsanitized
def test_a_checkpoint_of_other_partitions_keeps_its_bound(slidestar, stored):
    slidestar("pdb", "build", "--size", "5x5")
    messages, result = resume_tailored(slidestar, stored, "--board", TAILORED, "--timeout", 600)
    assert "carries on from its checkpoint" in messages
    assert json.loads(result)["length"] == 82


@pytest.mark.slow
@pytest.mark.unsanitized
@pytest.mark.parametrize("is_piped", [False, True])
def test_its_bound_is_not_lent_to_a_similar_board_even_at_the_second_try(slidestar, stored, is_piped):
    call, options = (("-",), {"stdin": SIMILAR}) if is_piped else (("--board", SIMILAR), {})
    out = stored / "checkpoints" / "tailored.jsonl"
    # This run stores the new input's hash, and ends before it has looked at the checkpoint.
    resume_tailored(slidestar, stored, *call, "--partition", "medium", "--tables", out / "tables", code=2, **options)
    messages, result = resume_tailored(slidestar, stored, *call, "--partition", "medium", **options)
    assert "belongs to another board" in messages
    assert json.loads(result)["length"] == 72


def test_the_version_is_newer_than_those_releases_and_has_its_upgrade_steps(slidestar, root):
    version = slidestar("--version").stdout.split()[1]
    assert tuple(map(int, version.split("."))) > (0, 1, 0)
    assert re.search(r"(?m)^## From \S+ to (\S+)", (root / "CHANGELOG.md").read_text())[1] == version
