"""Where --output, --stats and --html write, and where they must not."""

import os
import subprocess
from pathlib import Path

import pytest
from boards import DEEPEST
from processes import Hang, started, wait_until

BOARD = "1 2 3/4 5 6/7 0 8\n"


@pytest.mark.parametrize(
    "call",
    [
        "solve --stats in.resume",
        "solve --html in.resume",
        "solve --output in",
        "inspect --overwrite --output in.resume",
        "hint --overwrite --output in.resume",
        "check --moves R --overwrite --output in.resume",
    ],
)
def test_standard_input_is_never_overwritten(slidestar, tmp_path, call):
    boards = tmp_path / "in.resume"
    boards.write_text(BOARD)
    with boards.open() as stdin:
        done = subprocess.run([slidestar.path, *call.split()], stdin=stdin, cwd=tmp_path, capture_output=True)
    assert done.returncode == 2 and b"is an input" in done.stderr
    assert boards.read_text() == BOARD


@pytest.mark.parametrize(
    "call", ["solve", "inspect", "hint", "check --moves R", "compare -", "scramble --size 2x2 --length 7"]
)
def test_a_run_with_nothing_to_give_keeps_the_earlier_output(slidestar, tmp_path, call):
    (tmp_path / "out").write_text("precious")
    slidestar(*call.split(), "--output", tmp_path / "out", "--overwrite", stdin="no board here", code=2)
    assert (tmp_path / "out").read_text() == "precious"


def test_flags_that_contradict_each_other_begin_no_output(slidestar, tmp_path):
    call = "solve --all --within 2 --format csv --output out --resume"
    assert "factor" in slidestar(*call.split(), stdin=BOARD, cwd=tmp_path, code=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_dash_is_standard_output(slidestar, tmp_path):
    assert slidestar.jsonl("solve", "--output", "-", stdin=BOARD, cwd=tmp_path)[0]["moves"] == "R"
    assert slidestar.jsonl("solve", "--stats", "-", stdin=BOARD, cwd=tmp_path)[1]["boards"] == 1
    assert "</html>" in slidestar("solve", "--html", "-", stdin=BOARD, cwd=tmp_path).stdout
    assert "--resume" in slidestar("solve", "--output", "-", "--resume", stdin=BOARD, cwd=tmp_path, code=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("call", ["solve", "hint", "scramble --size 2x2"])
@pytest.mark.parametrize(
    "name, start", [("x.csv", "index,"), ("x.TSV", "index\t"), ("x.jsonl", '{"index"'), ("x.json", '{"index"')]
)
def test_the_name_chooses_the_format_unless_that_is_given(slidestar, tmp_path, call, name, start):
    slidestar(*call.split(), "--output", tmp_path / name, stdin=BOARD)
    assert (tmp_path / name).read_text().startswith(start)
    slidestar(*call.split(), "--output", tmp_path / name, "--overwrite", "--format", "text", stdin=BOARD)
    assert "index" not in (tmp_path / name).read_text()


def test_a_closed_pipe_does_not_cost_the_other_files(slidestar, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    for call in (["compare", "--html", "page"], ["solve", "--html", "player"]):
        subprocess.run([slidestar.path, *call, "--preset", "doable"], stdout=writing, cwd=tmp_path, check=True)
    os.close(writing)
    assert "doable" in (tmp_path / "page").read_text()
    assert "R,R,D,D" in (tmp_path / "player").read_text()


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "tsv"])
@pytest.mark.parametrize("call", ["solve --stats", "solve --html", "compare --html"])
def test_a_report_never_replaces_results(slidestar, tmp_path, form, call):
    slidestar("solve", "--preset", "hard", "--format", form, "--output", "stored", cwd=tmp_path)
    (tmp_path / "piped").write_text(slidestar("solve", "--preset", "hard", "--format", form, "--stats", "-").stdout)
    before = {path: path.read_text() for path in tmp_path.iterdir()}
    for path in before:
        assert str(path) in slidestar(*call.split(), path, "--preset", "easy", code=2).stderr
    slidestar(*call.split(), tmp_path / "stored", "--preset", "easy", "--overwrite", code=2)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "call, sign", [("solve --stats", "search_seconds"), ("solve --html", "</html>"), ("compare --html", "</html>")]
)
def test_a_report_replaces_only_an_empty_file_or_its_own_kind_unless_told(slidestar, tmp_path, call, sign):
    report = tmp_path / "report"
    arguments = (*call.split(), report, "--preset", "easy")
    other_kind = slidestar(
        "solve", "--html" if "--stats" in call else "--stats", "-", "--output", os.devnull, stdin=BOARD
    )
    page = "<!DOCTYPE html>\n<title>Notes on slidestar</title>\n"
    for own_text in ("My notes\n", page, '{"boards":["mine"],"search_seconds":1}', other_kind.stdout):
        report.write_text(own_text)
        assert "--overwrite" in slidestar(*arguments, code=2).stderr
        assert report.read_text() == own_text
    slidestar(*arguments, "--overwrite")
    slidestar(*arguments)
    report.write_text("")
    slidestar(*arguments)
    assert sign in report.read_text()


def test_the_name_of_a_side_file_may_be_somebodys_own(slidestar, tmp_path):
    (tmp_path / "my.resume").write_text("My career")
    assert "my.resume" in slidestar("solve", "--output", "my", stdin=BOARD, cwd=tmp_path, code=2).stderr
    slidestar("hint", "--output", "my", stdin=BOARD, cwd=tmp_path)
    assert (tmp_path / "my.resume").read_text() == "My career"


@pytest.mark.parametrize("call", ["hint boards", "merge part"])
def test_a_file_that_another_command_replaces_loses_its_side_file(slidestar, tmp_path, call):
    (tmp_path / "boards").write_text(BOARD)
    for name in ("part", "out"):
        slidestar("solve", "boards", "--output", name, cwd=tmp_path)
    slidestar(*call.split(), "--output", "out", "--overwrite", cwd=tmp_path)
    assert not (tmp_path / "out.resume").exists()


@pytest.mark.parametrize(
    "call, name",
    [
        ("solve boards --output out --resume", "out.resume"),
        ("solve boards --stats stats", "stats"),
        ("solve boards --html page", "page"),
        ("merge part --output merged", "merged"),
    ],
)
def test_the_next_run_removes_the_draft_of_a_killed_one(slidestar, tmp_path, call, name):
    (tmp_path / "boards").write_text(BOARD)
    slidestar("solve", "boards", "--output", "part", cwd=tmp_path)
    hang = Hang(tmp_path, name, after=0)
    with started(slidestar.path, *call.split(), cwd=tmp_path, env=hang.env) as process:
        hang.wait_for(process)
        process.kill()
    assert len(list(tmp_path.glob("*.tmp"))) == 1
    (tmp_path / "out.resume.4242.tmp" if "--resume" in call else tmp_path / "other").touch()  # As version 0.1 named it.
    own = "out.1.tmp" if "--resume" in call else f"{name}.1.tmp"
    (tmp_path / own).touch()
    slidestar(*call.split(), cwd=tmp_path)
    assert [path.name for path in tmp_path.glob("*.tmp")] == [own]


def test_a_report_spares_the_empty_file_of_a_run_and_results_that_came_meanwhile(slidestar, tmp_path):
    out = tmp_path / "out"
    with started(slidestar.path, "hint", "--board", DEEPEST, "--partition", "1", "--output", out):
        wait_until(lambda: out.exists() and f":{out.stat().st_ino} " in Path("/proc/locks").read_text())
        slidestar("solve", "--html", out, stdin=BOARD, code=2)
    with started(slidestar.path, "solve", "--stats", out) as process:
        print(BOARD, file=process.stdin, flush=True)
        assert "solved" in process.stdout.readline()
        out.write_text("1,2 0/1 3,solved")
        assert "did not write it" in process.communicate()[1] and process.returncode == 2
    assert out.read_text() == "1,2 0/1 3,solved"


def test_a_report_replaces_neither_the_side_file_nor_redirected_results(slidestar, tmp_path):
    call = "solve --output out --stats out.resume"
    assert "two outputs" in slidestar(*call.split(), stdin=BOARD, cwd=tmp_path, code=2).stderr
    with (tmp_path / "out").open("w") as out:
        done = subprocess.run([slidestar.path, "solve", "--preset", "easy", "--stats", out.name], stdout=out)
    assert done.returncode == 2


@pytest.mark.parametrize("flag", ["--output", "--stats", "--html"])
@pytest.mark.parametrize(
    "name, cause", [("x.csv.gz", "not be compressed"), ("x.ZIP", "not be compressed"), ("x.xlsx", "plain text")]
)
def test_a_name_that_promises_another_kind_of_file_is_refused(slidestar, tmp_path, flag, name, cause):
    assert cause in slidestar("solve", "--format", "csv", flag, tmp_path / name, stdin=BOARD, code=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("call", ["solve", "hint", "check --moves R", "compare --heuristic pdb"])
@pytest.mark.parametrize(
    "flags", ["in --partition smal", "in --partition 1-7/8-15", "- --partition 1-3/3", "- --size 3x3 --partition 9"]
)
def test_a_bad_partition_is_one_wrong_call(slidestar, tmp_path, call, flags):
    (tmp_path / "in").write_text(BOARD * 3)
    done = slidestar(*call.split(), *flags.split(), "--output", "out", stdin=BOARD * 3, cwd=tmp_path, code=2)
    assert done.stderr.count("bad partition") == 1 and not (tmp_path / "out").exists()


def test_a_partition_that_suits_no_board_of_a_pipe_is_a_wrong_call(slidestar):
    assert "bad partition" in slidestar("solve", "--partition", "9-11", stdin=BOARD, code=2).stdout
    slidestar("solve", "--partition", "9-11", stdin=BOARD + "\n1 2 3 4/5 6 7 8/9 10 0 11\n", code=1)
