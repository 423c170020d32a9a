"""Running programs, and ways to catch them in the act whatever the machine's speed.

A test waits for a condition, never for a time, and holds the program in the state that it needs: with an open pipe, a
search that cannot end, or a hang at a chosen write. PATIENCE only ends a test that has failed.
"""

import json
import os
import pty
import select
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 300

HANGING_RENAME = """
#include <dlfcn.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

extern "C" int rename(const char* from, const char* to) {
  static int allowed = ALLOWED;
  if (strstr(to, NAME) && allowed-- <= 0) {
    close(creat(SIGN, 0600));
    for (;;) pause();
  }
  return reinterpret_cast<decltype(&rename)>(dlsym(RTLD_NEXT, "rename"))(from, to);
}
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)


def size_of(path):
    return path.stat().st_size if path.exists() else 0


def cpu_seconds(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().split()[13]) / os.sysconf("SC_CLK_TCK")


def has_huge_pages():
    switch = Path("/sys/kernel/mm/transparent_hugepage/enabled")
    return switch.exists() and "[never]" not in switch.read_text()


def table_offsets(pid):
    """Where the process's mappings of tables start in their files. A copy leaves only a file's end mapped."""
    mappings = [line.split() for line in Path(f"/proc/{pid}/maps").read_text().splitlines() if line.endswith(".pdb")]
    return [int(fields[2], 16) for fields in mappings]


@contextmanager
def started(*command, **options):
    """A running program with text pipes, which does not outlive the test."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(list(map(str, command)), text=True, **{**pipes, **options}) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


def lines_of_terminal(screen):
    shown = b""
    while True:
        assert select.select([screen], [], [], PATIENCE)[0], "the terminal stays blank"
        *lines, shown = (shown + os.read(screen, 4096)).replace(b"\r\n", b"\n\r\x1b[K").split(b"\r\x1b[K")
        yield from (line.decode() for line in lines if line)


@contextmanager
def started_on_terminal(*command):
    """As started(), and also gives each line of standard error once it is ended by "\\n", which it keeps, or erased."""
    screen, terminal = pty.openpty()
    try:
        with started(*command, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
            yield process, lines_of_terminal(screen)
    finally:
        os.close(screen)
        os.close(terminal)


def preloading(folder, source, **macros):
    """The environment in which the functions of a C++ source take the place of the system's."""
    library = folder / "preloaded.so"
    defined = [f"-D{name}={json.dumps(value)}" for name, value in macros.items()]
    command = ["c++", "-shared", "-fPIC", *defined, "-o", library, "-x", "c++", "-", "-ldl"]
    subprocess.run(command, input=source, text=True, check=True)
    sanitizer = os.environ["ASAN_OPTIONS"] + ":verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": str(library), "ASAN_OPTIONS": sanitizer}


class Hang:
    """A program that is run with `env` puts `after` files in place whose paths hold `name`, and hangs at the next.

    That one is whole, but still under its scratch name.
    """

    def __init__(self, folder, name, after):
        self.sign = folder / "hanging"
        self.env = preloading(folder, HANGING_RENAME, NAME=name, ALLOWED=after, SIGN=str(self.sign))

    def wait_for(self, process):
        wait_until(lambda: self.sign.exists() or process.poll() is not None)
        assert self.sign.exists(), f"the program ended before that write\n{process.stderr.read()}"
