"""`merge` and `summary`: what becomes of the result files of shards."""

import collections
import csv
import gzip
import io
import itertools
import json
import re
import resource
import signal

import pytest
from boards import DEEPEST, EASY, UNSOLVABLE, write_cheap_boards
from processes import size_of, started, wait_until

FORMATS = ["jsonl", "csv", "tsv", "text"]


@pytest.fixture
def run(slidestar, tmp_path):
    return lambda line, *more, **options: slidestar(*line.split(), *more, cwd=tmp_path, **options)


def rows_of(text, form):
    if form == "text":
        return [
            {"index": line[:4].strip(), "board": line[6:17], "length": line[27:29].strip()}
            for line in text.splitlines()
        ]
    if form == "jsonl":
        return [json.loads(line) for line in text.splitlines()]
    return list(csv.DictReader(io.StringIO(text), delimiter="," if form == "csv" else "\t"))


def answers_in(text, form):
    return [(int(row["index"]), row["board"], int(row["length"])) for row in rows_of(text, form)]


def timeless_summary(run, *files):
    summary = json.loads(run("summary --format jsonl", *files).stdout)
    del summary["slowest"]
    return summary


def solve_in_shards(run, form, shards=3, flags=""):
    names = [f"shard{shard}" for shard in range(1, shards + 1)]
    for shard, name in enumerate(names, 1):
        run(f"solve boards --shard {shard}/{shards} --format {form} --output {name} {flags}", code=None)
    return names


@pytest.mark.parametrize(
    "form, count",
    [
        *((form, 900) for form in FORMATS),
        *(pytest.param(form, 300_000, marks=pytest.mark.slow) for form in FORMATS[:3]),
    ],
)
def test_shards_of_which_one_was_killed_merge_into_a_single_run(slidestar, run, tmp_path, form, count):
    expected = write_cheap_boards(tmp_path / "boards", count)
    boards = (tmp_path / "boards").read_text()
    run(f"solve boards --format {form} --output single")
    for shard in (1, 3):
        run(f"solve boards --shard {shard}/3 --format {form} --output shard{shard}")
    second = f"solve --shard 2/3 --format {form} --output shard2 --resume"
    with started(slidestar.path, *second.split(), cwd=tmp_path) as process:
        print(boards[: len(boards) // 2], end="", file=process.stdin, flush=True)
        wait_until(lambda: size_of(tmp_path / "shard2") > size_of(tmp_path / "shard1") / 4)
        process.send_signal(signal.SIGKILL)
    files = sorted(path.name for path in tmp_path.glob("shard*"))  # With the side files.
    assert "all of shard 2/3" in run("merge", *files, code=1).stderr
    run(second, stdin=boards)

    run("merge --output merged", *files)
    assert answers_in((tmp_path / "merged").read_text(), form) == expected
    assert answers_in((tmp_path / "single").read_text(), form) == expected
    summary = timeless_summary(run, *files)
    assert summary == timeless_summary(run, "single") == timeless_summary(run, "merged")
    lengths = [length for _, _, length in expected]
    assert summary["lengths"] == collections.Counter(map(str, lengths))
    assert summary["mean_length"] == pytest.approx(sum(lengths) / count)
    assert (summary["boards"], summary["solved"], summary["missing"], summary["doubled"]) == (count, count, [], [])


@pytest.mark.parametrize("form", FORMATS)
def test_summary_counts_each_status_and_finds_gaps_and_doubles(run, tmp_path, form):
    (tmp_path / "boards").write_text("\n".join([EASY, EASY, UNSOLVABLE, "1 1/2 0", EASY, DEEPEST, "1 2/0 3", ""]))
    solve_in_shards(run, form, flags="--heuristic manhattan --timeout 0.05")
    summary = json.loads(run("summary --format jsonl shard1 shard3 shard3 --count 8").stdout)
    slowest = summary.pop("slowest")
    assert summary == {
        "boards": 7,
        "solved": 2,
        "unsolvable": 2,
        "invalid": 1,
        "limit": 2,
        "optimal": 2,
        "mean_length": 1.5,
        "lengths": {"1": 1, "2": 1},
        "missing": [2, 5, 8],
        "missing_count": 3,
        "doubled": [3, 6],
        "doubled_count": 2,
    }
    assert [(row["index"], row["board"]) for row in slowest[:2]] == ([] if form == "text" else [(6, DEEPEST)] * 2)
    text = run("summary shard1 shard2").stdout
    assert "5 boards: 4 solved, 1 invalid.\nMissing: 3, 6.\nMean length 1.75." in text
    assert re.findall(r"^ +(\d+) +(\d+)  (#+)$", text, re.MULTILINE) == [("1", "1", "#" * 17), ("2", "3", "#" * 50)]
    (row,) = rows_of(run("summary --format csv shard1 shard2").stdout, "csv")
    assert (row["solved"], json.loads(row["missing"])) == ("4", [3, 6])


@pytest.mark.parametrize("form", FORMATS)
def test_a_damaged_line_is_named_and_the_rest_is_kept(run, tmp_path, form):
    expected = write_cheap_boards(tmp_path / "boards", 9)
    names = solve_in_shards(run, form)
    lines = (tmp_path / "shard3").read_text().splitlines(keepends=True)
    (tmp_path / "shard3").write_text("".join([*lines[:-2], "Killed\n", lines[-1][:28]]))
    done = run("merge --count 9", *names, code=1)
    assert answers_in(done.stdout, form) == [answer for answer in expected if answer[0] not in (6, 9)]
    assert f"shard3:{len(lines) - 1}: " in done.stderr and f"shard3:{len(lines)}: " in done.stderr
    assert "cut short" in done.stderr and "2 boards missing: 6, 9" in done.stderr
    assert "7 boards" in run("summary", *names, code=1).stdout


def test_files_as_spreadsheets_and_archives_leave_them(run, tmp_path):
    expected = write_cheap_boards(tmp_path / "boards", 9)
    first, second, third = (tmp_path / name for name in solve_in_shards(run, "csv"))
    plain = timeless_summary(run, first, second, third)
    (tmp_path / "joined").write_text("".join(path.read_text() for path in (first, second, third)))
    first.write_bytes(gzip.compress(first.read_bytes()))
    second.write_text(second.read_text().replace(",", ";").replace("true", "TRUE"), "utf-8-sig", newline="\r\n")
    third.write_text(third.read_text().rstrip("\n"), "utf-16")
    (tmp_path / "empty").touch()
    assert answers_in(run("merge empty", first, second, third).stdout, "csv") == expected
    assert timeless_summary(run, first, second, third) == plain == timeless_summary(run, "joined")


def test_shards_with_different_columns_keep_their_cells(run, tmp_path):
    (tmp_path / "a").write_text('index,board,id,status\n1,1 2/0 3,"a,b",limit\n')
    (tmp_path / "b").write_text('index,board,status,goal,id\n2,1 0/2 3,limit,first,"""c"""\n')
    merged = rows_of(run("merge a b").stdout, "csv")
    assert [(row["id"], row["goal"], row["status"]) for row in merged] == [
        ("a,b", "", "limit"),
        ('"c"', "first", "limit"),
    ]


@pytest.mark.parametrize("call", ["hint", "hint --format csv", "check --moves R --format jsonl", "solve --show"])
def test_results_of_several_lines_stay_together(run, tmp_path, call):
    write_cheap_boards(tmp_path / "boards", 5)
    for shard in (1, 2, 3):
        (tmp_path / f"shard{shard}").write_text(run(f"{call} boards --shard {shard}/3", code=None).stdout)
    assert run("merge shard3 shard1 shard2").stdout == run(f"{call} boards", code=None).stdout


def result_line(**fields):
    return json.dumps({"index": 1, "board": EASY, "status": "solved", "length": 2, "optimal": True, **fields}) + "\n"


def test_the_best_of_doubled_results_is_kept(run, tmp_path):
    rising = [
        result_line(status="limit", length=None, optimal=None, lower_bound=0),
        result_line(status="limit", length=None, optimal=None, lower_bound=2),
        result_line(length=6, optimal=False),
        result_line(length=4, optimal=False),
        result_line(),
    ]
    for worse, better in itertools.pairwise(rising):
        (tmp_path / "a").write_text(worse)
        (tmp_path / "b").write_text(better)
        assert run("merge a b").stdout == run("merge b a").stdout == better


@pytest.mark.parametrize(
    "other, cause",
    [
        (result_line(board=UNSOLVABLE), "a:1 and b:1 give different boards"),
        (result_line(length=4), "a:1 and b:1 disagree"),
        (result_line(status="unsolvable", length=None), "a:1 and b:1 disagree"),
        (result_line(status="limit", length=None, lower_bound=4), "a:1 and b:1 disagree"),
        (result_line(index=3) + result_line(index=2), "b:2: board 2 follows board 3"),
        ("index,board\n2,1 2/3 0\n", "a is jsonl, but b is csv"),
        (EASY, "b:1: this is no file of results"),
    ],
)
def test_files_that_do_not_belong_together_leave_the_output_as_it_was(run, tmp_path, other, cause):
    files = {"a": result_line(), "b": other, "old": "precious"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for flags in ("--output new", "--output old --overwrite"):
        assert cause in run(f"merge a b {flags}", code=2).stderr
    assert "--overwrite" in run("merge a --output old", code=2).stderr
    assert "is an input" in run("merge a --output a --overwrite", code=2).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_nothing_solved_a_huge_index_and_text_that_would_act_on_a_terminal(run):
    line = result_line(index=10**15, board="\x1b[2J", status="limit", length=None, ms=1)
    summary = json.loads(run("summary --format jsonl", stdin=line).stdout)
    assert (summary["mean_length"], summary["missing_count"], len(summary["missing"])) == (None, 10**15 - 1, 10**6)
    assert "\x1b" not in run("summary", stdin=line).stdout


@pytest.mark.unsanitized
def test_many_long_shards_merge_in_little_memory(run, tmp_path):
    shards, rows = 100, 3000
    for shard in range(1, shards + 1):
        lines = (f"{shard + row * shards},{'x' * 300}\n" for row in range(rows))
        (tmp_path / str(shard)).write_text("index,board\n" + "".join(lines))

    def set_limits():
        resource.setrlimit(resource.RLIMIT_NOFILE, (50, 200))
        resource.setrlimit(resource.RLIMIT_DATA, (40 << 20, 40 << 20))

    done = run("merge --output merged", *range(1, shards + 1), preexec_fn=set_limits)
    assert "Merged 300,000 boards from 100 files" in done.stderr and size_of(tmp_path / "merged") > 90_000_000


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("flags", ["--notation tile", "--goal first", "--metric multi"])
def test_shards_of_different_questions_are_refused(run, tmp_path, form, flags):
    write_cheap_boards(tmp_path / "boards", 4)
    run(f"solve boards --shard 1/2 --format {form} --output a")
    run(f"solve boards --shard 2/2 --format {form} --output b {flags}")
    assert f"different {flags.split()[0]}" in run("merge a b", code=2).stderr
    assert f"different {flags.split()[0]}" in run("summary a b", code=2).stderr


def test_gzipped_shards_keep_their_side_files(run, tmp_path):
    write_cheap_boards(tmp_path / "boards", 4)
    for name, flags in (("a", "--shard 1/2"), ("b", "--shard 2/2 --goal first")):
        run(f"solve boards {flags} --output {name}")
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress((tmp_path / name).read_bytes()))
        (tmp_path / name).unlink()
    assert "different --goal" in run("merge a.gz b.gz", code=2).stderr


def test_shards_of_an_input_that_mixes_the_metrics_are_merged(run, tmp_path):
    (tmp_path / "boards").write_text(f"board,metric\n{EASY},single\n{EASY},multi\n{EASY},multi\n")
    merged = rows_of(run("merge", *solve_in_shards(run, "csv", 2)).stdout, "csv")
    assert [(row["metric"], row["length"]) for row in merged] == [("single", "2"), ("multi", "1"), ("multi", "1")]


def test_a_goal_that_was_given_to_one_shard_must_be_that_of_all_boards(run, tmp_path):
    (tmp_path / "boards").write_text("1 2/0 3\n# goal: first\n1 0/2 3\n1 0/2 3\n")
    run("solve boards --shard 1/2 --output a.csv --goal last")
    run("solve boards --shard 2/2 --output b.csv")
    assert "different --goal" in run("merge a.csv b.csv", code=2).stderr


@pytest.mark.parametrize("form", FORMATS[:3])
def test_an_unproved_result_for_another_goal_is_refused(run, tmp_path, form):
    for name, flags in (("a", "--goal last"), ("b", "--goal first --algorithm greedy")):
        (tmp_path / name).write_text(run(f"solve --format {form} {flags}", stdin="1 2 3/4 0 6/7 5 8").stdout)
    assert "different goals: last and first" in run("merge a b", code=2).stderr


@pytest.mark.parametrize("piped", ["", "a", "ab"])
@pytest.mark.parametrize("changed_line", [0, 3])
def test_shards_of_different_inputs_are_refused(run, tmp_path, piped, changed_line):
    boards = [EASY] * 4
    other = [*boards[:changed_line], UNSOLVABLE, *boards[changed_line + 1 :]]
    if piped == "a" and changed_line > 0:
        other.append(EASY)  # A pipe and a file are compared only by their first boards and their lengths.
    for name, shard, lines in (("a", 1, boards), ("b", 2, other)):
        (tmp_path / "boards").write_text("\n".join(lines))
        run(f"solve {'-' if name in piped else 'boards'} --shard {shard}/2 --output {name}", stdin="\n".join(lines))
    assert "different input" in run("merge a b", code=2).stderr


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("calls", itertools.combinations(["solve", "hint", "check --moves DD", "inspect"], 2))
def test_results_of_different_commands_are_refused(run, tmp_path, form, calls):
    for shard, call in enumerate(calls, 1):
        run(f"{call} --shard {shard}/2 --format {form} --output {shard}", stdin=f"{EASY}\n" * 2)
    assert "different commands" in run("merge 1 2", code=2).stderr


@pytest.mark.parametrize("count, has_side_files", [(3, True), (5, False)])
def test_an_absent_shard_is_named(run, tmp_path, count, has_side_files):
    write_cheap_boards(tmp_path / "boards", count)
    first, second, _ = solve_in_shards(run, "csv")
    for side_file in [] if has_side_files else tmp_path.glob("*.resume"):
        side_file.unlink()
    assert "no file of shard 3/3" in run("merge", first, second, code=1).stderr


def test_boards_that_are_missing_at_the_end_are_noticed_without_a_count(run, tmp_path):
    write_cheap_boards(tmp_path / "boards", 6)
    names = solve_in_shards(run, "jsonl")
    (tmp_path / "shard3").write_text((tmp_path / "shard3").read_text().splitlines(keepends=True)[0])
    assert "1 board missing: 6" in run("merge", *names, code=1).stderr
    assert timeless_summary(run, *names)["missing"] == [6]


@pytest.mark.parametrize(
    "call", [*(f"solve --format {form}" for form in FORMATS), "hint --format csv", "compare --format jsonl"]
)
def test_a_row_that_is_there_twice_is_merged_once(run, tmp_path, call):
    write_cheap_boards(tmp_path / "boards", 3)
    whole = run(f"{call} boards").stdout
    (tmp_path / "doubled").write_text("".join(line * 2 for line in whole.splitlines(keepends=True)))
    assert run("merge doubled").stdout == whole


@pytest.mark.parametrize("form", FORMATS)
def test_a_row_that_is_cut_anywhere_is_named_and_left_out(run, tmp_path, form):
    (tmp_path / "boards").write_text(f"id,board\nfirst,{EASY}\nsecond,1 1/2 0\n")
    *earlier, last = run(f"solve boards --keep id --format {form}", code=1).stdout.splitlines(keepends=True)
    for length in {4, 12, len(last) // 2, *range(len(last) - 9, len(last) - 1)}:
        (tmp_path / "cut").write_text("".join(earlier) + last[:length])
        done = run("merge cut", code=1)
        assert done.stdout == "".join(earlier) and f"cut:{len(earlier) + 1}: " in done.stderr
        assert "1 board: 1 solved" in run("summary cut", code=1).stdout


def test_a_cut_gzip_file_gives_its_whole_rows_and_a_damaged_one_none(run, tmp_path):
    expected = write_cheap_boards(tmp_path / "boards", 600)
    packed = gzip.compress(run("solve boards --format csv").stdout.encode())
    (tmp_path / "cut.gz").write_bytes(packed[: len(packed) // 2])
    assert "cut.gz:" in run("merge cut.gz --output merged", code=1).stderr
    merged = answers_in((tmp_path / "merged").read_text(), "csv")
    assert len(merged) > 100 and merged == expected[: len(merged)]
    assert f"{len(merged)} boards" in run("summary cut.gz", code=1).stdout
    (tmp_path / "damaged.gz").write_bytes(packed[:-8] + bytes(4) + packed[-4:])
    assert "damaged" in run("merge damaged.gz --output other", code=2).stderr
    assert not (tmp_path / "other").exists()


def test_the_name_of_a_merged_file_cannot_promise_another_format(run):
    assert "merge keeps the format" in run("merge --output all.csv", stdin=result_line(), code=2).stderr


def test_damage_at_the_start_of_a_file_and_the_mode_of_the_output(run, tmp_path):
    (tmp_path / "log").write_text("Starting the job\n" + result_line())
    done = run("merge log", code=1)
    assert done.stdout == result_line() and "log:1: " in done.stderr
    (tmp_path / "whole").write_text("index,board,status\n1,2 1/3 0,unsolvable\n")
    (tmp_path / "cut").write_text("index,board,st")
    (tmp_path / "merged").touch(0o600)
    assert "cut:1: " in run("merge cut whole --output merged", code=1).stderr
    assert (tmp_path / "merged").read_text() == (tmp_path / "whole").read_text()
    assert (tmp_path / "merged").stat().st_mode & 0o777 == 0o600
