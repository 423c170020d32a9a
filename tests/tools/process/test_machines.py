"""Other kernels, file systems, users and limits than the developer's."""

import os
import resource
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from boards import DEEPEST, EASY, ENDLESS_WITH_TABLES, KORF, KORF_LENGTH
from processes import Hang, preloading, started, wait_until

pytestmark = pytest.mark.unsanitized

# The kernel refuses a start inside a page, and takes all of the last one.
LARGE_PAGES = """
#include <dlfcn.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

long sysconf(int what) noexcept {
  return what == _SC_PAGESIZE ? PAGE : reinterpret_cast<decltype(&sysconf)>(dlsym(RTLD_NEXT, "sysconf"))(what);
}

int madvise(void* start, size_t length, int advice) noexcept {
  const auto real = reinterpret_cast<decltype(&madvise)>(dlsym(RTLD_NEXT, "madvise"));
  if (advice != MADV_DONTNEED) return real(start, length, advice);
  if (reinterpret_cast<size_t>(start) & (PAGE - 1)) {
    errno = EINVAL;
    return -1;
  }
  return real(start, ((length - 1) | (PAGE - 1)) + 1, advice);
}
"""
NO_LOCKS = """
#include <errno.h>

extern "C" int flock(int, int) {
  errno = CAUSE;
  return -1;
}
"""
# As each host sees a lock under NFS's nolock, or Lustre's localflock.
LOCKS_OF_ANOTHER_HOST = 'extern "C" int flock(int, int) { return 0; }'
HARD_5X3 = "0 14 13 12 11/10 9 8 7 6/5 4 3 1 2"
SMALL = ("--partition", "small")


def limiting(which, amount):
    return {"preexec_fn": lambda: resource.setrlimit(which, (amount, amount))}


@pytest.fixture
def public():
    """A folder that any user may write to."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o1777)
        yield Path(folder)


@pytest.fixture
def guest(slidestar, public):
    """The program, for a user to whom the modes of files apply. Root becomes one who runs no other process."""
    program = type(slidestar)(shutil.copy(slidestar.path, public))
    user = {"user": 54321, "group": 54321, "extra_groups": []} if os.geteuid() == 0 else {}
    return lambda *arguments, **options: program.jsonl(*arguments, cwd=public, **user, **options)


def lengths_of(results):
    return [result.get("length") for result in results]


@pytest.mark.parametrize("page", [16 << 10, 64 << 10])
def test_large_pages_give_the_same_lengths(slidestar, tmp_path, page):
    boards = slidestar("scramble", "--length", 34, "--count", 60, "--seed", 1, *SMALL).stdout
    flags = ("--algorithm", "astar", "--heuristic", "manhattan", "--memory", "3M", "--threads", 8)
    results = slidestar.jsonl(
        "solve", *flags, stdin=boards, env=preloading(tmp_path, LARGE_PAGES, PAGE=page), code=None
    )
    assert len(results) == 60 and set(lengths_of(results)) - {None} == {34}
    assert all(result["lower_bound"] <= 34 for result in results)


@pytest.mark.parametrize("which", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_a_limit_on_address_space_means_fewer_threads(slidestar, which):
    done = slidestar("solve", "--board", KORF, *SMALL, "--threads", 64, **limiting(which, 1_000_000 << 10))
    assert f"Solved in {KORF_LENGTH} moves" in done.stdout and "of the 64 threads" in done.stderr


def test_the_default_budget_knows_the_limit_on_address_space(slidestar):
    flags = ("--board", DEEPEST, "--algorithm", "astar", "--heuristic", "manhattan")
    (result,) = slidestar.jsonl("solve", *flags, code=1, **limiting(resource.RLIMIT_AS, 300 << 20))
    assert 50 < float(result["error"].split("the memory budget of ")[1].split()[0]) <= 150


@pytest.mark.skipif(os.geteuid() != 0, reason="the limit counts all the processes of a user")
@pytest.mark.parametrize("most", [1, 2, 3, 6, 12])
def test_a_limit_on_processes_means_fewer_threads_or_a_message(guest, most):
    flags = ("--board", KORF, *SMALL, "--tables", "tables", "--threads", 64)
    has_room = most >= 6
    results = guest("solve", *flags, code=0 if has_room else 2, **limiting(resource.RLIMIT_NPROC, most))
    assert lengths_of(results) == ([KORF_LENGTH] if has_room else [])


@pytest.mark.parametrize("cause", ["ENOLCK", "ENOSYS", "EOPNOTSUPP"])
def test_tables_and_results_need_no_locks(slidestar, tmp_path, cause):
    env = preloading(tmp_path, NO_LOCKS.replace("CAUSE", cause))
    tables = tmp_path / "tables"
    call = (slidestar.path, "solve", "--board", KORF, *SMALL, "--tables", tables, "--output")
    with started(*call, tmp_path / "a", env=env) as first, started(*call, tmp_path / "b", env=env) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    assert all(f"{KORF_LENGTH} moves" in (tmp_path / name).read_text() for name in "ab")
    assert ", 0 bad" in slidestar("pdb", "verify", "--tables", tables).stderr
    assert not list(tables.glob("unfinished*"))


def test_a_build_leaves_alone_the_file_that_another_host_is_writing(slidestar, tmp_path):
    tables = tmp_path / "tables"
    call = ("solve", "--board", KORF, *SMALL, "--tables", tables)
    (tmp_path / "second").mkdir()
    hang = Hang(tmp_path, ".pdb", after=0)
    with started(slidestar.path, *call, env=hang.env) as first:
        hang.wait_for(first)
        (being_written,) = tables.glob("unfinished*")
        contents = being_written.read_bytes()
        results = slidestar.jsonl(*call, env=preloading(tmp_path / "second", LOCKS_OF_ANOTHER_HOST))
        first.kill()
    assert lengths_of(results) == [KORF_LENGTH]
    assert being_written.read_bytes() == contents


def test_a_second_user_adds_tables_to_a_shared_folder(slidestar, guest, public):
    slidestar("pdb", "build", "--size", "3x3", "--partition", "1-4/5-8", "--tables", public)
    (public / "unfinished.1.tmp").write_text("left by a build that was killed")
    os.utime(public / "unfinished.1.tmp", (0, 0))
    for name in ("lock", "unfinished.1.tmp"):
        (public / name).chmod(0o444)
    before = set(public.glob("*.pdb"))
    assert lengths_of(guest("solve", "--board", KORF, *SMALL, "--tables", public)) == [KORF_LENGTH]
    assert set(public.glob("*.pdb")) > before


def test_a_board_without_tables_fails_alone(slidestar, guest, public):
    tables = public / "tables"
    slidestar("pdb", "build", "--size", "4x4", *SMALL, "--tables", tables)
    tables.chmod(0o555)
    flags = ("--board", KORF, "--board", HARD_5X3, "--board", KORF, *SMALL, "--tables", tables)
    first, failed, last = guest("solve", *flags, code=1)
    assert lengths_of([first, last]) == [KORF_LENGTH] * 2
    assert failed["status"] == "limit" and failed["lower_bound"] >= 50
    assert str(tables) in failed["error"] and "Permission denied" in failed["error"]
    statuses = {(row["index"], row["status"]) for row in guest("hint", *flags, code=1)}
    assert statuses == {(1, "solved"), (2, "limit"), (3, "solved")}
    compared = guest("compare", *flags, "--algorithm", "ida", "--heuristic", "pdb", code=1)
    assert lengths_of(compared) == [KORF_LENGTH, None, KORF_LENGTH]


def test_a_resumed_run_tries_again_the_last_boards_that_lacked_tables(slidestar, tmp_path):
    call = ("solve", "--board", KORF, "--board", KORF, *SMALL, "--output", tmp_path / "out", "--resume")
    assert slidestar(*call, "--tables", "/proc", code=2).stderr.count("slidestar: ") == 1
    slidestar(*call)
    assert (tmp_path / "out").read_text().count(f"solved  {KORF_LENGTH} moves") == 2


def test_a_folder_that_cannot_exist_stops_a_run_that_can_then_be_resumed(slidestar, tmp_path):
    call = ("solve", *("--board", DEEPEST, "--board", EASY) * 2, "--output", tmp_path / "out", "--resume")
    assert "cannot create" in slidestar(*call, "--tables", "/dev/null/tables", code=2).stderr
    assert (tmp_path / "out").read_text() == ""


def test_a_checkpoint_outlives_a_run_without_its_tables(slidestar, tmp_path):
    call = ("solve", *ENDLESS_WITH_TABLES, "--board", EASY, "--output", tmp_path / "out", "--resume")
    checkpoint = tmp_path / "out.checkpoint-1"
    with started(slidestar.path, *call, "--checkpoint-every", 0):
        wait_until(checkpoint.exists)
    saved = checkpoint.read_bytes()
    assert "keeps its checkpoint" in slidestar(*call, "--tables", "/proc", code=2).stderr
    assert checkpoint.read_bytes() == saved and (tmp_path / "out").read_text() == ""


def test_a_check_without_tables_does_not_pass(slidestar):
    row = slidestar("solve", "--board", KORF, *SMALL, "--format", "csv").stdout.replace("true", "")
    (verdict,) = slidestar.jsonl("check", *SMALL, "--tables", "/proc", stdin=row, code=2)
    assert verdict["solves"] and "needs tables" in verdict["error"]


def test_verifying_a_folder_that_does_not_exist_is_an_error(slidestar, tmp_path):
    assert "no such folder" in slidestar("pdb", "verify", "--tables", tmp_path / "typo", code=2).stderr


@pytest.mark.parametrize("ignored, other", [(signal.SIGINT, signal.SIGTERM), (signal.SIGTERM, signal.SIGINT)])
def test_an_ignored_signal_stays_ignored(slidestar, ignored, other):
    def set_signals():
        signal.signal(ignored, signal.SIG_IGN)
        signal.signal(other, signal.SIG_DFL)

    with started(slidestar.path, "solve", "--format", "jsonl", preexec_fn=set_signals) as process:
        for _ in range(50):
            print(EASY, file=process.stdin, flush=True)
            assert '"length":2' in process.stdout.readline()
            process.send_signal(ignored)
        process.send_signal(other)
        assert process.wait() == -other
