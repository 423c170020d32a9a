"""What the commands share: their flags, their help and the refusal of a wrong call."""

import pytest
from boards import EASY


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("", "name a command: solve, inspect"),
        ("slove", "name a command: solve, inspect"),
        ("pdb", "name a command: build, list, verify"),
        ("solve --board 1 2 3 4 5 6 7 0 8", "in quotes"),
        ("solve --goal last --goal first", "--goal: it is given more than once"),
        ("solve missing.txt", "missing.txt"),
        ("solve .", "directory"),
        ("solve --frobnicate", "--frobnicate"),
        ("solve --threads 0", "--threads"),
        ("solve --memory 5X", "--memory"),
        ("solve --timeout nan", "--timeout"),
        ("solve --within 0.5", "--within"),
        ("solve --shard 3/2", "--shard"),
        ("solve --format xml", "jsonl"),
        ("solve --preset unknown", "oh-boy"),
        ("solve --size 17x2", "--size"),
        ("solve --resume", "--output"),
        ("solve --all --within 2", "factor"),
        ("solve --weight -1", "--weight"),
        ("solve --algorithm ida --weight 2", "astar"),
        ("solve --weight 2 --algorithm ida", "astar"),
        ("solve --algorithm dfs --heuristic manhattan", "no heuristic"),
        ("solve --stats no/folder", "no/folder"),
        ("solve --output same --html same", "two outputs"),
        ("pdb build", "--size"),
        ("pdb build --size 3x3 --partition 1-5/5-8", "5"),
    ],
)
def test_a_wrong_call_names_its_cause(slidestar, tmp_path, call, cause):
    done = slidestar(*call.split(), stdin=EASY, code=2, cwd=tmp_path)
    assert cause in done.stderr
    assert done.stdout == ""


def test_help_and_version(slidestar):
    assert slidestar("--version").stdout.startswith("slidestar ")
    for command in ("", "solve", "inspect", "compare", "scramble", "check", "hint", "pdb", "pdb build", "pdb verify"):
        assert f"Examples:\n  slidestar {command}" in slidestar(*command.split(), "--help").stdout
