"""--retry: the boards at a limit are searched again, and all other results stay as they are."""

import json
import signal

import pytest
from boards import DEEPEST, EASY, ENDLESS_WITH_TABLES, UNSOLVABLE, essentials
from processes import PATIENCE, Hang, size_of, started, wait_until

DEEP, DEEP_LENGTH = "8 6 7/2 5 4/3 0 1", 31  # Too deep for uniform cost in a megabyte, or in a microsecond.


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def side_files(out):
    return sorted(path.name for path in out.parent.glob("out.*"))


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "tsv"])
@pytest.mark.parametrize("is_piped", [False, True])
def test_replaces_results_in_place_and_goes_on_after_the_end(slidestar, tmp_path, out, form, is_piped):
    text = "".join(f"{board}\n" for board in (DEEP, EASY, "1 1/2 0", UNSOLVABLE, DEEP, EASY, DEEP))
    (tmp_path / "boards").write_text(text)
    call = ("solve", "-" if is_piped else tmp_path / "boards", "--algorithm", "ucs", "--output", out)
    assert "--retry" in slidestar(*call, "--format", form, "--memory", "1M", stdin=text, code=1).stderr
    before = out.read_text().splitlines()[:-2]
    out.write_text("\n".join(before) + "\n")
    out.chmod(0o640)

    assert "2 boards at a limit again" in slidestar(*call, "--resume", "--retry", stdin=text, code=1).stderr
    after = out.read_text().splitlines()
    assert [old == new for old, new in zip(before, after)] == ["limit" not in old for old in before]
    (summary,) = slidestar.jsonl("summary", out)
    assert (summary["boards"], summary["limit"], summary["lengths"]) == (7, 0, {"2": 2, str(DEEP_LENGTH): 3})
    assert out.stat().st_mode & 0o777 == 0o640 and side_files(out) == ["out.resume"]


def test_the_timeout_may_differ_and_both_are_accepted_afterwards(slidestar, out):
    call = ("solve", "--board", DEEP, "--algorithm", "ucs", "--format", "jsonl", "--output", out, "--resume")
    slidestar(*call, "--timeout", 1e-6, code=1)
    assert json.loads(out.read_text())["cause"] == "timeout"
    slidestar(*call, "--retry", "--timeout", 1000)
    for timeout, code in ((1e-6, 0), (1000, 0), (5, 2)):
        slidestar(*call, "--timeout", timeout, code=code)
    assert essentials(out.read_text()) == [(1, DEEP, DEEP_LENGTH)]


def test_a_worse_result_does_not_replace_a_better_one(slidestar, out):
    call = ("solve", "--board", DEEP, "--algorithm", "ucs", "--format", "jsonl", "--output", out, "--resume")
    slidestar(*call, "--memory", "1M", code=1)
    before = out.read_text()
    slidestar(*call, "--retry", "--timeout", 1e-6, code=1)
    assert out.read_text() == before


def test_it_needs_resume(slidestar, out):
    assert "--resume" in slidestar("solve", "--board", EASY, "--output", out, "--retry", code=2).stderr


@pytest.fixture
def stuck(slidestar, out):
    """A run whose second board no retry can solve."""
    call = ("solve", "--board", DEEP, "--board", DEEPEST, "--heuristic", "manhattan", "--output", out, "--resume")
    slidestar(*call, "--format", "jsonl", "--timeout", 1e-9, code=1)
    assert essentials(out.read_text()) == [(1, DEEP, None), (2, DEEPEST, None)]
    return call


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_what_a_stopped_retry_has_finished_is_kept(slidestar, out, stuck, ending):
    with started(slidestar.path, *stuck, "--retry") as process:
        wait_until(lambda: size_of(out.with_suffix(".resume.retried")) > 0)
        assert "another run" in slidestar(*stuck, "--retry", code=2).stderr
        process.send_signal(ending)
        assert process.wait(PATIENCE) == -ending
    expected = [(1, DEEP, DEEP_LENGTH), (2, DEEPEST, None)]
    assert essentials(slidestar("merge", *out.parent.glob("out*")).stdout) == expected
    if ending == signal.SIGKILL:
        slidestar(*stuck, code=1)
    assert essentials(out.read_text()) == expected and side_files(out) == ["out.resume"]


def test_overwrite_forgets_a_killed_retry(slidestar, out, stuck):
    with started(slidestar.path, *stuck, "--retry") as process:
        wait_until(lambda: size_of(out.with_suffix(".resume.retried")) > 0)
        process.kill()
    slidestar("solve", "--board", EASY, "--output", out, "--overwrite")
    assert side_files(out) == ["out.resume"]


def test_a_killed_retry_carries_on_unless_its_timeout_changes(slidestar, out):
    call = ("solve", *["--board", DEEP] * 3, "--algorithm", "ucs", "--memory", "1M", "--output", out, "--resume")
    slidestar(*call, code=1)
    # As a retry leaves it that is killed when its first board has hit the limit once more.
    slidestar(*call, "--retry", code=1)
    retried = out.with_suffix(".resume.retried")
    for flags, boards in (((), 2), (("--timeout", 1000), 3)):
        retried.write_text(out.read_text().splitlines(keepends=True)[0])
        assert f"{boards} boards at a limit again" in slidestar(*call, "--retry", *flags, code=1).stderr
    assert "3 boards at a limit again" in slidestar(*call, "--retry", "--timeout", 1000, code=1).stderr


@pytest.mark.unsanitized
def test_a_retried_search_keeps_its_checkpoint_through_a_plain_resume(slidestar, tmp_path, out):
    call = ("solve", *ENDLESS_WITH_TABLES, "--threads", 1, "--output", out, "--resume", "--checkpoint-every", 0)
    slidestar(*call, "--timeout", 1e-9, code=1)
    hang = Hang(tmp_path, "checkpoint-1", after=1)
    with started(slidestar.path, *call, "--retry", env=hang.env) as process:
        hang.wait_for(process)
        process.kill()
    slidestar(*call, code=1)
    assert side_files(out) == ["out.checkpoint-1", "out.resume"]
    with started(slidestar.path, *call, "--retry") as process:
        assert any("carries on from its checkpoint" in line for line in process.stderr)
