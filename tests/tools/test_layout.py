"""The rules of docs/architecture.md that the compiler does not enforce."""

import collections
import graphlib
import re

import pytest

pytestmark = pytest.mark.unsanitized


def sources(root, *rooms):
    return [
        path.relative_to(root) for room in rooms for path in (root / room).rglob("*") if path.suffix in (".h", ".cc")
    ]


def test_only_core_system_calls_the_operating_system(root):
    callers = {
        path.parent.as_posix()
        for path in sources(root, "core", "pdb", "parallel")
        if re.search(r"#include <(sys/|unistd|fcntl|poll|sched|csignal|pthread)", (root / path).read_text())
    }
    assert callers == {"core/system"}


def test_no_modules_include_each_other_in_a_circle(root):
    """A module is a header with its .cc file."""
    uses = collections.defaultdict(set)
    for path in sources(root, "core", "pdb", "parallel", "tools"):
        module = path.with_suffix("").as_posix()
        uses[module] |= set(re.findall(r'#include "(.*)\.h"', (root / path).read_text())) - {module}
    order = list(graphlib.TopologicalSorter(uses).static_order())  # Raises CycleError, which names the circle.
    assert order.index("pdb/kernel/kernel") < order.index("parallel/solver")
