"""--output, --resume and the checkpoints of long searches."""

import csv
import json
import re
import signal
from pathlib import Path

import pytest
from boards import DEEPEST, EASY, ENDLESS_WITH_TABLES, LONG, LONG_LENGTH, essentials, write_cheap_boards
from processes import PATIENCE, Hang, size_of, started, started_on_terminal, wait_until

SMALL = ("--partition", "small", "--threads", 1, "--format", "jsonl")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def boards(tmp_path):
    path = tmp_path / "boards"
    path.write_text(f"1 2 3/4 5 5/7 8 0\n{EASY}\n1 2 3/4 5 6/8 7 0\n0 1 3/4 2 5/7 8 6\n")
    return path


def without_times(text):
    return re.sub(r'"ms":[\d.]+', "", re.sub(r"(?m)^((?:[^,\t\n]*[,\t]){9})[\d.]+", r"\1", text))


@pytest.mark.parametrize(("form", "goal"), [("text", ""), ("jsonl", ""), ("csv", ""), ("tsv", "# goal: first\n")])
def test_resumes_from_a_cut_anywhere(slidestar, boards, out, form, goal):
    boards.write_text(goal + boards.read_text())
    call = ("solve", boards, "--format", form, "--output", out, "--resume")
    slidestar(*call, code=1)
    whole = out.read_text()
    for cut in (0, 3, whole.index("\n") + 1, len(whole) // 2, len(whole) - 1, len(whole)):
        out.write_text(whole[:cut])
        slidestar(*call, code=1)  # The invalid board counts, whichever run met it.
        assert without_times(out.read_text()) == without_times(whole)


@pytest.mark.parametrize(
    "begun, resumed, advice",
    [
        ("", "--goal first", "without --goal;"),
        ("--goal last", "", "with --goal last;"),
        ("--metric single", "", "with --metric single;"),
        ("--goal first", "", "with --goal first;"),
        ("", "--format csv", "with --format text;"),
        ("--notation tile", "", "with --notation tile;"),
        ("--all", "", "with --all;"),
        ("", "--shard 1/2", "without --shard;"),
        ("", "--within 2", "without --within;"),
        ("--timeout 9", "--timeout 99", "with --timeout 9; give that to carry on, or add --retry"),
        ("--within 2", "--retry", "with --within 2;"),
    ],
)
def test_refuses_other_options_and_first_names_the_flag_to_restore(slidestar, boards, out, begun, resumed, advice):
    slidestar("solve", boards, "--output", out, *begun.split(), code=1)
    before = out.read_text()
    message = slidestar("solve", boards, "--output", out, "--resume", *resumed.split(), code=2).stderr
    assert message.index(f"begun {advice}") < message.index("--overwrite")
    assert out.read_text() == before


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "tsv"])
def test_adopts_the_format_of_the_file(slidestar, boards, tmp_path, form):
    out = tmp_path / "out.csv"
    slidestar("solve", boards, "--format", form, "--output", out, code=1)
    whole = out.read_text()
    out.write_text(whole[: len(whole) // 2])
    slidestar("solve", boards, "--output", out, "--resume", code=1)
    assert without_times(out.read_text()) == without_times(whole)


def test_adopts_a_header_that_a_spreadsheet_has_changed(slidestar, boards, out):
    slidestar("solve", boards, "--format", "csv", "--output", out, code=1)
    rows = list(csv.DictReader(out.read_text().splitlines()))
    columns = ["status", "note", "index", "board", "moves", "expanded", "goal"]
    with out.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=";", extrasaction="ignore")
        writer.writeheader()
        writer.writerows({**row, "note": "seen"} for row in rows[:2])
    before = out.read_bytes()
    slidestar("solve", boards, "--output", out, "--resume", code=1)
    assert out.read_bytes().startswith(before)
    later = list(csv.DictReader(out.read_text("utf-8-sig").splitlines(), delimiter=";"))[2:]
    assert later == [{column: row.get(column, "") for column in columns} for row in rows[2:]]


@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_refuses_to_cut_off_more_than_a_torn_last_line(slidestar, boards, out, form):
    slidestar("solve", boards, "--format", form, "--output", out, code=1)
    lines = out.read_text().splitlines(keepends=True)
    for damaged in ([*lines[:-2], lines[-2][:20] + "\n", lines[-1]], [*lines[:-1], "My remark\n"]):
        out.write_text("".join(damaged))
        assert "is damaged" in slidestar("solve", boards, "--output", out, "--resume", code=2).stderr
        assert out.read_text() == "".join(damaged)


def test_refuses_a_pipe_that_brings_the_same_boards_with_another_goal(slidestar, out):
    slidestar("solve", "--format", "csv", "--output", out, stdin="1 2/0 3\n1 2/0 3\n")
    done = slidestar("solve", "--output", out, "--resume", stdin="1 2/0 3\n# goal: first\n1 2/0 3\n", code=2)
    assert "line 3 has the goal last, not first" in done.stderr


@pytest.mark.parametrize("flag, earlier", [("--resume", ""), ("--resume", EASY), ("--overwrite", EASY)])
def test_a_signal_before_the_first_board_changes_nothing(slidestar, out, flag, earlier):
    call = ("solve", "--format", "csv", "--goal", "first", "--output", out)
    if earlier:
        slidestar(*call, stdin=earlier)
    before = {path: path.read_text() for path in out.parent.iterdir()}
    with started(slidestar.path, *call, flag) as process:
        wait_until(lambda: len(list(Path(f"/proc/{process.pid}/task").iterdir())) > 1)  # It handles signals.
        process.terminate()
        assert process.wait(PATIENCE) == -signal.SIGTERM
    assert {path: path.read_text() for path in out.parent.iterdir()} == before
    slidestar(*call, "--resume", stdin=f"{EASY}\n" * 3)
    assert len(out.read_text().splitlines()) == 4


def test_ctrl_c_makes_the_best_solution_so_far_a_result(slidestar, out):
    board = slidestar("scramble", "--size", "6x6", "--seed", 1).stdout.strip()
    call = ("solve", "--board", board, "--board", EASY, "--best-in", 1e6, "--notation", "tile", "--output", out)
    with started_on_terminal(slidestar.path, *call, "--format", "jsonl") as (process, lines):
        next(bound for bound, _ in progress_in(lines) if bound > 0)  # The proof begins after the first solution.
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
    result = json.loads(out.read_text())
    assert (result["status"], result["optimal"], result["notation"]) == ("solved", False, "tile")
    assert slidestar.jsonl("check", out, "--no-search")[0]["solves"]
    slidestar(*call, "--resume")
    assert essentials(out.read_text()) == [(1, board, result["length"]), (2, EASY, 2)]


def test_refuses_other_input_from_a_file_or_a_pipe(slidestar, boards, out):
    text = boards.read_text()
    slidestar("solve", boards, "--output", out, code=1)
    out.write_text(out.read_text().splitlines(keepends=True)[0])
    boards.write_text(text + EASY)
    assert "other input" in slidestar("solve", boards, "--output", out, "--resume", code=2).stderr

    slidestar("solve", "--output", out, "--overwrite", stdin=text, code=1)
    for other in (text.replace(EASY, "1 2 3/4 5 6/7 0 8"), text.splitlines()[0]):
        assert "line 2" in slidestar("solve", "--output", out, "--resume", stdin=other, code=2).stderr


@pytest.mark.parametrize("side", [None, "{", '{"version": 3}'])
def test_refuses_a_file_without_a_sound_side_file(slidestar, boards, out, side):
    out.write_text("precious\n")
    if side:
        out.with_suffix(".resume").write_text(side)
    assert "out.resume" in slidestar("solve", boards, "--output", out, "--resume", code=2).stderr
    assert out.read_text() == "precious\n"


def test_overwrites_only_when_told_and_never_the_input(slidestar, boards, out):
    text = boards.read_text()
    out.symlink_to(boards)
    for flags in (("--output", out, "--overwrite"), ("--stats", out), ("--html", boards)):
        assert "is an input" in slidestar("solve", boards, *flags, code=2).stderr
    assert "--overwrite" in slidestar("solve", "--board", EASY, "--output", boards, code=2).stderr
    slidestar("solve", "--output", boards, "--overwrite", stdin="no board here", code=2)
    assert boards.read_text() == text
    slidestar("solve", "--board", EASY, "--output", boards, "--overwrite")
    assert boards.read_text() == f"   1  {EASY}  solved   2 moves  DD\n"


def test_two_runs_cannot_write_one_file(slidestar, out):
    with started(slidestar.path, "solve", "--output", out) as process:
        print(EASY, file=process.stdin, flush=True)
        wait_until(lambda: size_of(out) > 0)
        assert "another run" in slidestar("solve", "--output", out, "--resume", stdin=EASY, code=2).stderr


@pytest.mark.parametrize("count", [20_000, pytest.param(1_000_000, marks=[pytest.mark.slow, pytest.mark.unsanitized])])
def test_killed_three_times_each_board_is_there_once(slidestar, tmp_path, out, count):
    expected = write_cheap_boards(tmp_path / "boards", count)
    text = (tmp_path / "boards").read_text()
    call = ("solve", "-", "--format", "jsonl", "--output", out, "--resume")
    for quarter, ending in enumerate((signal.SIGKILL, signal.SIGINT, signal.SIGKILL), 1):
        earlier = size_of(out)
        with started(slidestar.path, *call) as process:
            # The input stays open, so that the run cannot end before the signal.
            process.stdin.write(text[: len(text) * quarter // 4])
            process.stdin.flush()
            wait_until(lambda least=earlier + count * 20: size_of(out) > least)
            process.send_signal(ending)
            assert process.wait(PATIENCE) == -ending
    slidestar(*call, stdin=text)
    assert essentials(out.read_text()) == expected


def kill_after_checkpoint(slidestar, out, *search):
    checkpoint = out.with_suffix(".checkpoint-1")
    hang = Hang(out.parent, checkpoint.name, after=1)
    with started(slidestar.path, "solve", *search, "--output", out, "--checkpoint-every", 0, env=hang.env) as process:
        hang.wait_for(process)
        process.kill()
    assert size_of(out) == 0
    return checkpoint


def resume_long_board(slidestar, out):
    done = slidestar("solve", "--board", LONG, *SMALL, "--output", out, "--resume")
    result = json.loads(out.read_text())
    assert (result["length"], result["optimal"]) == (LONG_LENGTH, True)
    assert not list(out.parent.glob("*.checkpoint-*"))
    return done.stderr


@pytest.mark.unsanitized
def test_a_killed_search_carries_on(slidestar, out):
    kill_after_checkpoint(slidestar, out, "--board", LONG, *SMALL)
    assert "carries on from its checkpoint" in resume_long_board(slidestar, out)


@pytest.mark.unsanitized
def test_a_damaged_checkpoint_is_reported_and_not_used(slidestar, out):
    checkpoint = kill_after_checkpoint(slidestar, out, "--board", LONG, *SMALL)
    checkpoint.write_bytes(checkpoint.read_bytes()[:-1] + b"?")
    assert "is damaged" in resume_long_board(slidestar, out)


@pytest.mark.unsanitized
def test_another_boards_checkpoint_is_reported_and_not_used(slidestar, out):
    kill_after_checkpoint(slidestar, out, "--board", DEEPEST, *SMALL)
    assert "belongs to another board" in resume_long_board(slidestar, out)


def progress_in(lines):
    """The bound and the number of nodes in each line of progress."""
    for line in lines:
        if found := re.match(r"Board 1: bound (\d+), ([\d.]+) ?([kMG]?) nodes", line):
            yield int(found[1]), float(found[2]) * {"": 1, "k": 1e3, "M": 1e6, "G": 1e9}[found[3]]


@pytest.mark.slow
@pytest.mark.unsanitized
def test_ctrl_c_saves_the_bound_that_was_reached(slidestar, out):
    call = ("solve", *ENDLESS_WITH_TABLES, "--threads", 1, "--output", out, "--resume", "--checkpoint-every", 1e6)
    with started_on_terminal(slidestar.path, *call) as (process, lines):
        progress = progress_in(lines)
        passed, cost = next((bound, nodes) for bound, nodes in progress if nodes > 100e6)
        next(bound for bound, _ in progress if bound > passed)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
    with started_on_terminal(slidestar.path, *call) as (_, lines):
        assert next(nodes for bound, nodes in progress_in(lines) if bound > passed) < cost
