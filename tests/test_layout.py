"""The rules of docs/internals.md that the compiler does not enforce."""

import collections
import graphlib
import os
import re
from pathlib import Path

import pytest
from examples import run

pytestmark = pytest.mark.unsanitized

ROOMS = ("core", "pdb", "parallel", "tools")


def sources(root, *rooms):
    return [
        path.relative_to(root) for room in rooms for path in (root / room).rglob("*") if path.suffix in (".h", ".cc")
    ]


def tracked_files(root):
    """In a copy without .git, the files outside the folders that .gitignore names."""
    if (root / ".git").exists():
        return [Path(name) for name in run("git", "ls-files", "-z", cwd=root).split("\0") if name]
    ignored = [pattern.rstrip("/") for pattern in (root / ".gitignore").read_text().split()]
    found = []
    for folder, subfolders, files in os.walk(root):
        place = Path(folder).relative_to(root)
        subfolders[:] = [name for name in subfolders if not any(map(("/" / place / name).match, ignored))]
        found += [place / name for name in files]
    return found


def mentioning(root, pattern, *rooms):
    return {path.as_posix() for path in sources(root, *rooms) if re.search(pattern, (root / path).read_text())}


def test_only_core_system_calls_the_operating_system(root):
    headers = r"#include <(sys/|unistd|fcntl|poll|sched|csignal|signal|pthread|malloc)"
    calls = r'\b(getenv|mallopt)\(|"/?(proc|sys)/'
    callers = mentioning(root, f"{headers}|{calls}", *ROOMS)
    assert {caller.rpartition("/")[0] for caller in callers} == {"core/system"}


def test_only_pages_maps_and_advises_memory(root):
    assert mentioning(root, r"\b(madvise|mmap|mremap|munmap)\(", *ROOMS) == {"core/system/pages.cc"}


def test_only_core_threads_knows_tbb(root):
    assert mentioning(root, r"tbb|TBB", *ROOMS, "bench") == {"core/threads/threads.cc", "core/threads/threads.h"}
    assert mentioning(root, r"<tbb/|tbb::", *ROOMS, "bench", "tests") == {"core/threads/threads.cc"}


def test_no_folder_has_more_than_24_files(root):
    files = collections.Counter(path.parent.as_posix() for path in tracked_files(root))
    assert {".", ".ci", "docs", "tests/fuzz/seeds"} <= set(files)
    assert {folder: count for folder, count in files.items() if count > 24} == {}


def test_no_modules_include_each_other_in_a_circle(root):
    """A module is a header with its .cc file."""
    uses = collections.defaultdict(set)
    for path in sources(root, *ROOMS):
        module = path.with_suffix("").as_posix()
        uses[module] |= set(re.findall(r'#include "(.*)\.h"', (root / path).read_text())) - {module}
    order = list(graphlib.TopologicalSorter(uses).static_order())  # Raises CycleError, which names the circle.
    assert order.index("pdb/kernel/kernel") < order.index("parallel/solver")
