"""Whichever call to the file system fails, or is the last before a kill, no finished result is lost."""

import itertools
import shutil
import signal

import pytest
from boards import EASY, UNSOLVABLE
from processes import preloading

# Of the calls about files in FOLDER, number $FAILING_CALL fails, or with $KILLS ends the process. A write puts out half
# of its bytes first. The name of that call goes to the file SIGN.
FAILING_CALLS = """
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

static bool is_due(const char* path) {
  static int calls = 0;
  return strncmp(path, FOLDER, strlen(FOLDER)) == 0 && __sync_add_and_fetch(&calls, 1) == atoi(getenv("FAILING_CALL"));
}
static bool is_due(int file) {
  char link[32], path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  return readlink(link, path, sizeof path - 1) > 0 && is_due(path);
}
static int fail(const char* call) {
  syscall(SYS_write, creat(SIGN, 0600), call, strlen(call));
  if (getenv("KILLS")) raise(SIGKILL);
  errno = EIO;
  return -1;
}

extern "C" {
ssize_t read(int file, void* to, size_t size) { return is_due(file) ? fail("read") : REAL(read)(file, to, size); }
ssize_t pread(int file, void* to, size_t size, off_t at) {
  return is_due(file) ? fail("read") : REAL(pread)(file, to, size, at);
}
ssize_t write(int file, const void* from, size_t size) {
  if (!is_due(file)) return REAL(write)(file, from, size);
  REAL(write)(file, from, size / 2);
  return fail("write");
}
int ftruncate(int file, off_t size) { return is_due(file) ? fail("truncate") : REAL(ftruncate)(file, size); }
int fsync(int file) { return is_due(file) ? fail("sync") : 0; }
int rename(const char* from, const char* to) { return is_due(to) ? fail("rename") : REAL(rename)(from, to); }
}
"""
# On SMB, a locked file can be read only through the descriptor that holds the lock.
LOCKS_OF_SMB = """
#include <dlfcn.h>
#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

static ino_t locked_by[1024];

static ino_t inode_of(int file) {
  struct stat status = {};
  fstat(file, &status);
  return S_ISREG(status.st_mode) ? status.st_ino : 0;
}
static bool is_denied(int file) {
  const ino_t inode = inode_of(file);
  for (int other = 0; inode != 0 && other < 1024; ++other) {
    if (other != file && locked_by[other] == inode && inode_of(other) == inode) return errno = EACCES;
  }
  return false;
}

extern "C" {
int flock(int file, int how) {
  const int result = REAL(flock)(file, how);
  if (result == 0) locked_by[file] = inode_of(file);
  return result;
}
ssize_t read(int file, void* to, size_t size) { return is_denied(file) ? -1 : REAL(read)(file, to, size); }
ssize_t pread(int file, void* to, size_t size, off_t at) {
  return is_denied(file) ? -1 : REAL(pread)(file, to, size, at);
}
}
"""

DEEP = "1 0 8/2 3 5/7 6 4"  # 19 moves, which uniform cost cannot reach in 256 KB.
# Enough for several reads of the results in any format.
BOARDS = [DEEP, EASY, "1 1/2 0", *[UNSOLVABLE] * 500, DEEP, EASY, DEEP]


def whole_lines(path):
    lines = path.read_text().splitlines(keepends=True) if path.exists() else []
    return [line for line in lines if line.endswith("\n")]


class Batch:
    """A run that was killed within its last but one result, and left two boards at a limit."""

    def __init__(self, slidestar, tmp_path, form):
        self.slidestar, self.folder, self.original = slidestar, tmp_path / "batch", tmp_path / "original"
        self.out = self.folder / "out"
        self.call = ("solve", self.folder / "boards", "--algorithm", "ucs", "--threads", 1, "--output", self.out)
        self.folder.mkdir()
        (self.folder / "boards").write_text("\n".join(BOARDS))
        slidestar(*self.call, "--format", form, "--memory", "256K", code=1)
        *self.earlier, torn, _ = whole_lines(self.out)
        self.out.write_text("".join(self.earlier) + torn[:25])
        shutil.copytree(self.folder, self.original)

    def restore(self):
        shutil.rmtree(self.folder)
        shutil.copytree(self.original, self.folder)

    def finished_results(self, is_retry):
        lines = whole_lines(self.out) + whole_lines(self.out.with_suffix(".resume.retried"))
        return {line for line in lines if not (is_retry and "limit" in line)}

    def expect_complete(self, is_retry):
        (summary,) = self.slidestar.jsonl("summary", self.out)
        assert (summary["boards"], summary["missing"], summary["doubled"]) == (len(BOARDS), [], [])
        assert (summary["limit"], summary["lengths"]) == (
            (0, {"2": 2, "19": 3}) if is_retry else (2, {"2": 2, "19": 1})
        )
        assert sorted(path.name for path in self.folder.iterdir()) == ["boards", "out", "out.resume"]


@pytest.mark.parametrize("form", ["csv", *(pytest.param(form, marks=pytest.mark.slow) for form in ("text", "jsonl"))])
@pytest.mark.parametrize("kills", [False, pytest.param(True, marks=pytest.mark.unsanitized)], ids=["error", "kill"])
@pytest.mark.parametrize("is_retry", [False, True], ids=["resume", "retry"])
def test_each_call_fails_in_turn(slidestar, tmp_path, form, kills, is_retry):
    batch, sign = Batch(slidestar, tmp_path, form), tmp_path / "sign"
    call = (*batch.call, "--resume", *["--retry"] * is_retry)
    failing = preloading(tmp_path, FAILING_CALLS, FOLDER=str(batch.folder), SIGN=str(sign))
    failed_calls = set()
    for number in itertools.count(1):
        batch.restore()
        sign.unlink(missing_ok=True)
        finished = batch.finished_results(is_retry)
        done = slidestar(*call, env={**failing, "FAILING_CALL": number, **({"KILLS": 1} if kills else {})}, code=None)
        if not sign.exists():
            break
        failed_calls.add(sign.read_text())
        assert done.returncode == (-signal.SIGKILL if kills else 2), (number, done.stderr)
        assert kills or "Input/output error" in done.stderr
        assert finished <= batch.finished_results(is_retry), number

        finished = batch.finished_results(is_retry)
        slidestar(*call, code=1)
        assert finished <= set(whole_lines(batch.out)), number
        batch.expect_complete(is_retry)
    assert failed_calls == {"read", "write", "truncate", "sync", "rename"}
    batch.expect_complete(is_retry)


@pytest.mark.parametrize("is_retry", [False, True], ids=["resume", "retry"])
def test_a_share_on_which_locks_keep_other_descriptors_from_reading(slidestar, tmp_path, is_retry):
    batch = Batch(slidestar, tmp_path, "csv")
    slidestar(*batch.call, "--resume", *["--retry"] * is_retry, env=preloading(tmp_path, LOCKS_OF_SMB), code=1)
    batch.expect_complete(is_retry)


@pytest.mark.parametrize("command", ["solve", "hint", "inspect", "compare", "check --moves DD", "scramble", "summary"])
def test_a_write_that_fails_only_at_the_sync_is_an_error(slidestar, tmp_path, command):
    failing = preloading(tmp_path, '#include <errno.h>\nextern "C" int fsync(int) { return errno = EDQUOT, -1; }')
    row = f'{{"index":1,"board":"{EASY}","status":"limit"}}'
    assert "quota" in slidestar(*command.split(), "--output", tmp_path / "out", stdin=row, env=failing, code=2).stderr
