"""The tuned search gives other people's lengths, and its moves solve the boards."""

import functools

import pytest
from truth import after

pytestmark = pytest.mark.unsanitized


def check_set(slidestar, path, *flags):
    text = path.read_text()
    lengths = [int(line.split("\t")[1]) for line in text.splitlines() if not line.startswith("#")]
    results = slidestar.jsonl("solve", path, *flags, timeout=3600)
    assert [result["length"] for result in results] == lengths
    for result in results:
        end = functools.reduce(after, result["moves"], result["board"])
        tiles = list(map(int, end.replace("/", " ").split()))
        in_order = list(range(1, len(tiles)))
        assert tiles == ([0, *in_order] if "blank-first" in text else [*in_order, 0])
        assert len(result["moves"]) == result["length"]
        assert result["optimal"]


@pytest.mark.parametrize("threads", [1, 2, 8])
@pytest.mark.parametrize(
    "name",
    ["korf100", *(pytest.param(name, marks=pytest.mark.slow) for name in ("random15", "antipodes17", "hard15"))],
)
def test_15_puzzles(slidestar, shared, name, threads):
    check_set(slidestar, shared / "sets" / f"{name}.txt", "--threads", threads, "--memory", "1G")


@pytest.mark.slow
def test_24_puzzles(slidestar, shared):
    check_set(slidestar, shared / "sets" / "korf-felner-easy8.txt", "--memory", "4G")
