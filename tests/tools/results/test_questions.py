"""Every result says which question it answers, and why it has no answer."""

import csv
import json
import random

import pytest
from boards import DEEPEST, EASY, KORF
from truth import variant_distances

FORMATS = ["jsonl", "csv", "tsv"]
SNAILS = {(2, 2): "1 2/0 3", (3, 2): "1 2 3/0 5 4", (2, 3): "1 2/0 3/5 4", (4, 1): "1 2 3 0", (1, 4): "1/2/3/0"}
DEFAULTS = {"goal": "last", "metric": "single"}


def rows_of(text, form):
    """With all values as text, and the defaults that jsonl leaves out."""
    if form != "jsonl":
        return list(csv.DictReader(text.splitlines(), delimiter="," if form == "csv" else "\t"))
    return [DEFAULTS | {name: str(value) for name, value in json.loads(line).items()} for line in text.splitlines()]


def fields_of(rows, *names):
    return [tuple(row.get(name, "") for name in names) for row in rows]


class Questions:
    """Random boards of one size with their goals, which a flag or the input gives."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.size = self.chance.choice(sorted(SNAILS))
        self.cells = self.size[0] * self.size[1]
        self.form = self.chance.choice(FORMATS)
        self.flags = {
            "--metric": self.chance.choice(["single", "multi"]),
            "--notation": self.chance.choice(["blank", "tile", "numbers"]),
        }
        count = self.chance.randint(4, 40)
        if self.chance.random() < 0.5:
            self.flags["--goal"] = self.any_goal()
        # Long stretches of one goal take the shortcut of large files when they are read back.
        self.goals = [self.flags.get("--goal") or self.any_goal()]
        while len(self.goals) < count:
            self.goals.append(
                self.goals[-1] if "--goal" in self.flags or self.chance.random() < 0.8 else self.any_goal()
            )
        self.boards = [self.text_of(self.chance.sample(range(self.cells), self.cells)) for _ in range(count)]

    def text_of(self, tiles):
        width = self.size[0]
        return "/".join(" ".join(map(str, tiles[first : first + width])) for first in range(0, self.cells, width))

    def any_goal(self):
        tiles = self.chance.sample(range(self.cells), self.cells)
        is_open = self.chance.sample(range(self.cells), 2)
        partial = ["?" if cell in is_open else tile for cell, tile in enumerate(tiles)]
        return self.chance.choice(["last", "first", "snail", self.text_of(tiles), self.text_of(partial)])

    def length_of(self, board, goal):
        named = {"last": [*range(1, self.cells), 0], "first": list(range(self.cells))}
        goal = self.text_of(named[goal]) if goal in named else SNAILS[self.size] if goal == "snail" else goal
        return str(variant_distances(goal, self.flags["--metric"]).get(board, ""))

    def input(self):
        size = "{}x{}".format(*self.size)
        goals = [{} if "--goal" in self.flags else {"goal": goal} for goal in self.goals]
        return "".join(
            json.dumps({"board": board, "size": size, **goal}) + "\n" for board, goal in zip(self.boards, goals)
        )

    def arguments(self, **changes):
        flags = self.flags | {f"--{name}": value for name, value in changes.items()}
        runs = ["--runs"] if flags["--notation"] != "numbers" and len(self.boards) % 2 else []
        return [*(f"{flag}={value}" for flag, value in flags.items()), *runs, "--size", "{}x{}".format(*self.size)]


@pytest.mark.parametrize("seed", [*range(24), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(24, 600))])
def test_a_result_file_needs_no_flags(slidestar, tmp_path, seed):
    questions = Questions(seed)
    chance, form, metric = questions.chance, questions.form, questions.flags["--metric"]
    (tmp_path / "boards").write_text(questions.input())

    def solve(name, **changes):
        slidestar("solve", "boards", *questions.arguments(**changes), "--output", f"{name}.{form}", cwd=tmp_path)
        return tmp_path / f"{name}.{form}"

    single = solve("single")
    rows = rows_of(single.read_text(), form)
    answer = ("board", "goal", "metric", "length")
    expected = [
        (board, goal, metric, questions.length_of(board, goal))
        for board, goal in zip(questions.boards, questions.goals)
    ]
    assert fields_of(rows, *answer) == expected
    assert {row["notation"] for row in rows} == {questions.flags["--notation"]}

    again = chance.choice(FORMATS)
    assert fields_of(rows_of(slidestar("solve", single, "--format", again).stdout, again), *answer) == expected
    verdicts = rows_of(slidestar("check", single, "--format", again).stdout, again)
    assert fields_of(verdicts, *answer[:3], "optimal_length") == expected

    count = chance.randint(2, 4)
    shards = [solve(f"shard{first}", shard=f"{first}/{count}") for first in range(1, count + 1)]
    merged = rows_of(slidestar("merge", *chance.sample(shards, count)).stdout, form)
    assert fields_of(merged, "index", "notation", *answer) == fields_of(rows, "index", "notation", *answer)

    assert f"shard {count}/{count}" in slidestar("merge", *shards[:-1], code=1).stderr
    others = {"metric": ["single", "multi"], "notation": ["blank", "tile", "numbers"], "goal": ["last", "first"]}
    flag = chance.choice(sorted(others))
    used = questions.goals[0] if flag == "goal" else questions.flags[f"--{flag}"]
    stranger = solve("stranger", shard=f"{count}/{count}", **{flag: next(v for v in others[flag] if v != used)})
    assert f"different --{flag}" in slidestar("merge", *shards[:-1], stranger, code=2).stderr


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("command", ["solve", "hint", "check --moves DR", "inspect", "compare - --algorithm ucs"])
def test_every_command_records_a_goal_that_comes_late(slidestar, form, command):
    boards = "board,goal\n1 2 3/4 0 6/7 5 8,last\n1 2 3/4 0 6/7 5 8,first\n"
    results = slidestar(*command.split(), "--format", form, stdin=boards, code=None).stdout
    assert set(fields_of(rows_of(results, form), "index", "goal")) == {("1", "last"), ("2", "first")}
    lengths = {(row.get("goal", "last"), row["length"]) for row in slidestar.jsonl("solve", stdin=results)}
    assert lengths == {("last", 2), ("first", 20)}


def test_each_row_has_its_own_metric_and_notation_unless_a_flag_overrides_it(slidestar):
    boards = f"{EASY}\n" * 40
    results = "".join(
        slidestar("solve", "--format", "jsonl", *flags.split(), stdin=boards).stdout
        for flags in ("--metric multi --notation tile", "--notation numbers", "--metric multi")
    )
    expected = [1] * 40 + [2] * 40 + [1] * 40
    assert [row["length"] for row in slidestar.jsonl("solve", stdin=results)] == expected
    assert [row["optimal_length"] for row in slidestar.jsonl("check", stdin=results)] == expected
    assert [row["distance"] + 1 for row in slidestar.jsonl("hint", stdin=results) if row["best"]] == expected
    assert {row["length"] for row in slidestar.jsonl("solve", "--metric", "single", stdin=results)} == {2}
    assert "--notation tile" in slidestar.jsonl("check", "--notation", "blank", stdin=results, code=1)[0]["advice"]


def test_a_result_that_is_cut_before_its_goal_is_not_solved_for_another(slidestar):
    text = slidestar("solve", "--goal", "first", "--format", "csv", stdin="1 2 3/4 0 6/7 5 8\n" * 3).stdout
    results = slidestar.jsonl("solve", stdin=text[: text.rindex(",first")], code=1)
    assert [result.get("length") for result in results] == [20, 20, None] and "cut short" in results[2]["error"]


@pytest.mark.parametrize("form", ["jsonl", "csv"])
@pytest.mark.parametrize("command", ["solve", "hint"])
@pytest.mark.parametrize(
    "board, flags, status, cause, code",
    [
        ("1 1/2 0", [], "invalid", "input", 1),
        (EASY, ["--goal", "1 2/3 0"], "invalid", "size", 1),
        (EASY, ["--partition", "9-11"], "invalid", "partition", 2),
        ("# goal: 1 ?/? ?\n1 2/0 3", ["--partition", "small"], "invalid", "options", 1),
        (DEEPEST, ["--partition", "1", "--timeout", 1e-9], "limit", "timeout", 1),
        (KORF, ["--partition", "small", "--tables", "/proc"], "limit", "tables", 2),
    ],
)
def test_a_board_without_an_answer_has_a_cause(slidestar, form, command, board, flags, status, cause, code):
    results = slidestar(command, *flags, "--format", form, stdin=board, code=code).stdout
    assert set(fields_of(rows_of(results, form), "status", "cause")) == {(status, cause)}
    assert "sets no goal" not in slidestar("inspect", stdin=results, code=None).stderr


@pytest.mark.parametrize("command", ["solve", "hint", "inspect", "check --moves R", "compare"])
@pytest.mark.parametrize("name", ["n: bad partition: x.txt", "the search needs tables: x.txt"])
def test_the_name_of_a_file_does_not_change_the_exit_code(slidestar, tmp_path, command, name):
    (tmp_path / name).write_text("1 1/2 0\n")
    slidestar(*command.split(), name, cwd=tmp_path, code=1)


@pytest.mark.parametrize("form", ["text", *FORMATS])
def test_only_its_cause_makes_a_resumed_run_search_a_board_again(slidestar, tmp_path, form):
    boards = tmp_path / "a: the search needs tables: b"
    boards.write_text(DEEPEST)
    call = ("solve", boards, "--partition", "1", "--timeout", 1e-9, "--format", form, "--output", tmp_path / "out")
    slidestar(*call, code=1)
    assert "Resuming after 1 result." in slidestar(*call, "--resume", code=1).stderr


def test_advice_names_flags_and_leaves_the_users_text_alone(slidestar, tmp_path):
    boards = tmp_path / "Options::within"
    boards.write_text(slidestar("scramble", "--size", "7x7", "--seed", 1).stdout)
    (result,) = slidestar.jsonl("solve", boards, "--within", 1.01, "--timeout", 0.01, code=1)
    assert result["error"].startswith(f"{boards}:1: ") and "--best-in" in result["error"]
