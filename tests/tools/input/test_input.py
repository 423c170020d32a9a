"""Files as people publish them, and the program's own results, read through the command line."""

import csv
import gzip
import io
import json
import subprocess
from pathlib import Path

import pytest
from processes import started

FORMATS = Path(__file__).parents[2] / "formats"
MIXED = "1 2 3/4 5 6/7 0 8\n1 2 3 4 5 6 7 7 0\n1 2/0 3/5 4\n2 1 3/4 5 6/7 8 0\n1/2/0/3\n[[2], [1], [0]]\n"


def published_set(shared, name):
    lines = (shared / "sets" / f"{name}.txt").read_text().splitlines()
    return [line.split("\t")[:2] for line in lines if not line.startswith("#")]


@pytest.mark.unsanitized
def test_every_published_format(slidestar, shared):
    with (shared / "formats" / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert {row["file"] for row in rows} == {path.name for path in (shared / "formats").glob("*.*")} - {"expected.tsv"}
    for row in rows:
        arguments, expected = [shared / "formats" / row["file"], *row["flags"].split()], row["result"]
        kind, _, name = expected.partition(":")
        if kind == "boards":
            boards = [result["board"].replace("/", " ") for result in slidestar.jsonl("inspect", *arguments)]
            assert boards == [tiles for tiles, _ in published_set(shared, name)], row
        elif kind == "invalid":
            (result,) = slidestar.jsonl("solve", *arguments, code=1)
            assert f"{row['file']}:6: tile 42 is out of range" in result["error"]
        elif kind.startswith("all unsolvable"):
            done = slidestar("solve", *arguments, "--format", "csv")
            assert {result["status"] for result in csv.DictReader(done.stdout.splitlines())} == {"unsolvable"}
            assert "--goal first" in done.stderr
        else:
            lengths = [length for _, length in published_set(shared, name)] if kind == "set" else expected.split()
            results = slidestar.jsonl("solve", *arguments)
            assert [str(result.get("length", result["status"])) for result in results] == lengths, row


def rows_of(folder):
    with (FORMATS / folder / "expected.tsv").open() as table:
        return [pytest.param(folder, *row, id=" ".join(row[:2])) for row in list(csv.reader(table, delimiter="\t"))[1:]]


@pytest.mark.unsanitized
@pytest.mark.parametrize("folder, file, flags, expected, named", rows_of("reported") + rows_of("doubtful"))
def test_files_as_people_write_them(slidestar, folder, file, flags, expected, named):
    call = [slidestar.path, "solve", file, *flags.split(), "--format", "jsonl"]
    done = subprocess.run(call, cwd=FORMATS / folder, capture_output=True, text=True)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    messages = done.stderr + "".join(result.get("error", "") for result in results)
    outcome = " ".join(str(result.get("length", result["status"])) for result in results)
    assert done.returncode == (2 if not results else 1 if "invalid" in outcome else 0)
    if set(outcome.split()) <= {"invalid"}:
        outcome = "unread"
        assert f"{file}:" in messages
    assert outcome in expected.replace("refused", "unread").split(" | "), messages
    assert named in messages


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_any_encoding_packed_or_not(slidestar, tmp_path, encoding, pack):
    text = "Größe 3\r\n" + "1\xa02 3/4 5 6/0 7 8\r\n" * 3000
    (tmp_path / "boards").write_bytes(pack(text.encode(encoding)))
    assert [result["manhattan"] for result in slidestar.jsonl("inspect", tmp_path / "boards")] == [2] * 3000


def test_utf_16_without_a_byte_order_mark_is_refused(slidestar):
    assert "UTF-8" in slidestar("inspect", stdin="1 2/0 3\n".encode("utf-16-be"), code=2).stderr


def test_a_doubt_in_any_file_stops_the_run_before_its_first_answer(slidestar, tmp_path):
    (tmp_path / "sound.txt").write_text("1 2/0 3\n")
    late = json.dumps({"boards": [[1, 2, 3, 4, 0, 6, 7, 5, 8]] * 100_000, "goal": list(range(9))})
    (tmp_path / "late.json").write_text(late)
    (tmp_path / "late.txt").write_text("1 2 3/4 0 6/7 5 8\n" * 5000 + "# goal: first\n")
    for name, line in ("late.json", 1), ("late.txt", 5001):
        done = slidestar("solve", tmp_path / "sound.txt", tmp_path / name, "--output", tmp_path / "out.csv", code=2)
        assert f"{name}:{line}: " in done.stderr and "--goal" in done.stderr
        assert not (tmp_path / "out.csv").exists()
        with (tmp_path / name).open() as file:
            assert subprocess.run([slidestar.path, "inspect"], stdin=file, capture_output=True).stdout == b""
    piped = slidestar("inspect", "--shard", "1/50000", stdin=late, code=2)
    assert piped.stdout and "earlier answers may be for another goal" in piped.stderr


def test_a_goal_after_thirty_thousand_boards_is_theirs(slidestar, tmp_path):
    late = {"boards": [[1, 2, 3, 4, 0, 6, 7, 5, 8]] * 30_000, "goal": list(range(9))}
    (tmp_path / "late.json").write_text(json.dumps(late))
    assert [result["length"] for result in slidestar.jsonl("solve", tmp_path / "late.json", "--shard", "1/10000")] == [
        20
    ] * 3


@pytest.mark.parametrize(
    "text", ["0 1\n2 3\nEND\n", "\ufeffGoal:\r\n0 1\r\n2 3", "first\n", "[[0, 1], [2, 3]]", "0 1\n? ?"]
)
def test_the_goal_may_be_in_a_file(slidestar, tmp_path, text):
    (tmp_path / "goal.txt").write_text(text)
    assert slidestar.jsonl("solve", "--board", "1 0/2 3", "--goal-file", tmp_path / "goal.txt")[0]["moves"] == "L"


def test_a_goal_file_must_hold_one_goal_and_is_never_overwritten(slidestar, tmp_path):
    goal = tmp_path / "goal.txt"
    call = ["solve", "--board", "1 0/2 3", "--goal-file", goal]
    assert "goal.txt" in slidestar(*call, code=2).stderr
    for text, cause in ("\n0 1\n0 3", "goal.txt:2: the blank is doubled"), ("0 1/2 3\n1 2/3 0", "more than one"):
        goal.write_text(text)
        assert cause in slidestar(*call, code=2).stderr
    goal.write_text("0 1/2 3")
    slidestar(*call, "--goal", "first", code=2)
    assert "is an input" in slidestar(*call, "--output", goal, "--overwrite", code=2).stderr


def test_an_endless_scramble_is_refused(slidestar):
    text = "Scramble: R\n" + ("RL" * 500 + "\n") * 1100
    assert "stdin:1: the scramble is longer than the limit" in slidestar("check", stdin=text, code=2).stderr


def test_joined_gzip_files_are_read_and_a_cut_one_is_refused(slidestar, tmp_path):
    packed = gzip.compress(b"1 2/0 3\n" * 512) + gzip.compress(b"1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n", 0)
    (tmp_path / "boards.gz").write_bytes(packed)
    assert len(slidestar.jsonl("inspect", tmp_path / "boards.gz")) == 513
    (tmp_path / "boards.gz").write_bytes(packed[:-12])
    done = slidestar("inspect", tmp_path / "boards.gz", "--format", "jsonl", code=2)
    assert "boards.gz: the gzip data is cut short" in done.stderr
    assert [json.loads(line)["board"] for line in done.stdout.splitlines()] == ["1 2/0 3"] * 512


def test_the_boards_before_a_fault_in_gzip_data_are_answered(slidestar, tmp_path):
    packed = bytearray(gzip.compress(b"1 2/0 3\n" * 512))
    packed[-8] ^= 1  # The checksum.
    (tmp_path / "boards.gz").write_bytes(packed)
    done = slidestar("inspect", tmp_path / "boards.gz", "--format", "jsonl", code=2)
    assert "boards.gz: the gzip data is damaged" in done.stderr
    assert len(done.stdout.splitlines()) == 512


def test_a_named_start_waits_for_its_goal(slidestar):
    with started(slidestar.path, "solve", "--format", "jsonl") as process:
        process.stdin.write("start = 1 2 0 3 4 5 6 7 8\n")
        process.stdin.flush()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.stdin.write("goal = first\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["length"] == 2


@pytest.mark.parametrize("command", ["solve", "check", "hint", "inspect"])
def test_kept_fields_stay_text_in_every_format(slidestar, command):
    table = 'id,board,moves,"a,""b"\n007,1 2/0 3,R,"=é\x1b"\n'
    flags = [command, "--keep", "id", "--keep", 'a,"b', "--keep", "moves"]
    result = slidestar.jsonl(*flags, stdin=table)[0]
    assert (result["id"], result['a,"b'], result["input_moves"]) == ("007", "=é\x1b", "R")
    for form, delimiter in ("csv", ","), ("tsv", "\t"):
        text = slidestar(*flags, "--format", form, stdin=table).stdout
        row = next(csv.DictReader(io.StringIO(text), delimiter=delimiter))
        assert (row["id"], row['a,"b'], row["input_moves"]) == ("007", "'=é\\x1b", "R")
    assert "id=007" in slidestar(*flags, stdin=table).stdout
    done = slidestar(command, "--keep", "name", stdin=table, code=2)
    assert 'no column "name"' in done.stderr and not done.stdout


def test_pairs_of_boards_given_as_arguments(slidestar):
    assert slidestar.jsonl("solve", "--pairs", "--board", "1 0/2 3", "--board", "0 1/2 3")[0]["moves"] == "L"


@pytest.mark.parametrize("flag", [["--pairs"], ["--keep", "id"]])
def test_a_run_resumes_only_with_the_same_reading(slidestar, tmp_path, flag):
    (tmp_path / "in.csv").write_text("id,start,goal\n1,1 0/2 3,0 1/2 3\n")
    run = ["solve", tmp_path / "in.csv", "--output", tmp_path / "out.csv"]
    slidestar(*run, *flag)
    assert flag[0] in slidestar(*run, "--resume", code=2).stderr
    assert "Resuming after 1" in slidestar(*run, *flag, "--resume").stderr


@pytest.mark.slow
@pytest.mark.unsanitized
@pytest.mark.parametrize("form", ['{{"goal": "first", {}"last": "1 0/2 3"}}', '{{"boards": {{{}"last": "1 0/2 3"}}}}'])
def test_keyed_boards_are_read_in_flat_memory(slidestar, tmp_path, form):
    count = 500_000
    (tmp_path / "in.json").write_text(form.format("".join(f'"b{i}": [1, 0, 2, 3], ' for i in range(count - 1))))
    script = f'ulimit -d 200000; "$0" inspect "$1" --format jsonl --shard {count}/{count}'
    done = subprocess.run(["sh", "-c", script, slidestar.path, tmp_path / "in.json"], capture_output=True, check=True)
    assert json.loads(done.stdout)["index"] == count


@pytest.mark.parametrize("form", ["jsonl", "csv", "tsv"])
@pytest.mark.parametrize(
    "command", [["solve"], ["solve", "--all", "--notation", "numbers"], ["inspect"], ["compare", "--algorithm", "ucs"]]
)
def test_results_read_back_with_their_indexes(slidestar, command, form):
    def boards(text):
        return [(result["index"], result.get("board")) for result in slidestar.jsonl("inspect", stdin=text, code=1)]

    results = slidestar(*command, "-", "--format", form, stdin=MIXED, code=1).stdout
    assert boards(results) == boards(MIXED)


@pytest.mark.parametrize("form", ["text", "jsonl", "csv", "tsv"])
@pytest.mark.parametrize("size, goal, length", [("3x2", "snail", 9), ("4x1", "first", 2), ("1x4", "last", 2)])
def test_scrambles_read_back_with_their_size_and_goal(slidestar, form, size, goal, length):
    boards = slidestar("scramble", "--size", size, "--goal", goal, "--length", length, "--format", form).stdout
    assert [result["length"] for result in slidestar.jsonl("solve", stdin=boards)] == [length]


@pytest.mark.parametrize(
    "content, cause", [(b"", "there is no board"), (b"\1\0\0", "binary file"), (b"[" * 100, "nested deeper")]
)
def test_a_useless_file_is_refused_by_name(slidestar, tmp_path, content, cause):
    (tmp_path / "odd.txt").write_bytes(content)
    message = slidestar("inspect", tmp_path / "odd.txt", code=2).stderr
    assert "odd.txt" in message
    assert cause in message


@pytest.mark.slow
@pytest.mark.unsanitized
@pytest.mark.parametrize("target", ["reader", "moves", "table_header"])
def test_a_short_fuzz_finds_nothing(root, target):
    done = subprocess.run([root / "tests/fuzz/run", target, "20"], capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr[-4000:]
    assert "stat::number_of_executed_units" in done.stderr


@pytest.mark.parametrize("names", [("start =", "goal ="), ("Board:", "Goal:"), ("start1 =", "goal1 =")])
@pytest.mark.parametrize("goal_first", [False, True])
def test_each_board_gets_the_goal_beside_it(slidestar, names, goal_first):
    pairs = [("[[1,0,2],[3,4,5],[6,7,8]]", "[[0,1,2],[3,4,5],[6,7,8]]"), ("1 2 3 4 5 6 7 0 8", "1 2 3 4 5 6 7 8 0")]
    step = -1 if goal_first else 1
    text = "\n".join(f"{name} {board}" for pair in pairs * 100 for name, board in list(zip(names, pair))[::step])
    assert [result["moves"] for result in slidestar.jsonl("solve", stdin=text)] == ["L", "R"] * 100


@pytest.mark.parametrize("boards", ["start = 1 0/2 3\nstart = 2 1/0 3\n", "\n1 0/2 3\n"])
def test_a_goal_that_cannot_be_paired_is_refused(slidestar, boards):
    message = slidestar("solve", stdin=boards + "goal = 0 1/2 3\n", code=2).stderr
    assert "stdin:3:" in message and "# goal:" in message


def test_a_last_board_without_its_goal_is_refused(slidestar):
    text = "start = 1 0/2 3\ngoal = first\nstart = 1 2/0 3\n"
    assert "stdin:3: no goal" in slidestar("solve", stdin=text, code=2).stderr


@pytest.mark.parametrize(
    "line",
    [
        "1 2 3 4 ? ? 7 5 8",
        "1 2 3 4 O 6 l S 8",
        "? ? 3 4 5 6 7 1 8",
        "1,2,3,four,five,six,7,8,0",
        "1 2 3 4 5 6 7 8 0 ? ? 12 13 14 15 9",
        "1 2 3 4 0 6 7 5 8 -> 0 1 2 3 4 5 6 7 8",
        "1 2 3/4 0 6/7 5 8 to 0 1 2/3 4 5/6 7 8",
    ],
)
def test_a_garbled_line_is_invalid(slidestar, line):
    good = "1 2 3 4 5 6 7 0 8"
    results = slidestar.jsonl("solve", stdin=f"{good}\n{line}\nSet 2 of 3, from 4 May\n{good}\n", code=1)
    assert [result["status"] for result in results] == ["solved", "invalid", "solved"]
    assert results[1]["error"].startswith("stdin:2: ")


def test_a_row_with_a_name_and_no_board_is_invalid(slidestar):
    table = 'name,board\na,"1 2 3 4 0 6 7 5 8"\nb,\n# note,\nd,"1 2 3 4 5 6 7 0 8"\nTotal,\n'
    assert [result.get("length") for result in slidestar.jsonl("solve", stdin=table, code=1)] == [2, None, 1]


def test_column_numbers_on_the_first_line_are_refused(slidestar):
    numbers, board = "0,1,2,3,4,5,6,7,8\n", "1,2,3,4,5,6,7,0,8\n"
    assert "stdin:1: the first row may be a board" in slidestar("inspect", stdin=numbers + board, code=2).stderr
    assert len(slidestar.jsonl("inspect", stdin=board * 2 + numbers)) == 3
    assert len(slidestar.jsonl("inspect", stdin="#" + numbers + board)) == 1


def test_a_goal_gives_a_flat_board_its_shape(slidestar):
    board, goal = "1 2 3 4 5 6 7 8 9 10 0 11", "1 2 3 4/5 6 7 8/9 10 11 0"
    assert slidestar.jsonl("solve", "--board", board, "--goal", goal)[0]["moves"] == "R"
    assert slidestar.jsonl("solve", stdin=f"# goal: {goal}\n{board}\n")[0]["moves"] == "R"


@pytest.mark.parametrize("form", ["jsonl", "csv", "tsv"])
@pytest.mark.parametrize(
    "board, goal",
    [("1 0 2/3 4 5", "first"), ("1 2/3 0", "1 2/0 3"), ("1 2 0", "1 0 2"), ("1/0/2/3", "0/1/2/3")],
)
def test_results_keep_their_goal(slidestar, form, board, goal):
    results = slidestar("solve", "--board", board, "--goal", goal, "--format", form).stdout
    assert slidestar.jsonl("check", stdin=results)[0]["optimal_length"] == 1


def test_jsonl_leaves_out_the_default_goal(slidestar):
    results = slidestar.jsonl("solve", stdin="1 2/0 3\n# goal: first\n1 0/2 3\n")
    assert [result.get("goal") for result in results] == [None, "first"]


def test_an_encoding_without_a_converter_is_refused(slidestar):
    assert "encoding" in slidestar("inspect", stdin=b"\xdd\x73\x66\x73 1 2/0 3\n", code=2).stderr


@pytest.mark.parametrize("form", ["jsonl", "csv", "tsv"])
@pytest.mark.parametrize("size", ["4x1", "1x4", "9x1", "1x9", "16x1", "1x16"])
def test_results_of_one_row_or_column_keep_their_shape(slidestar, form, size):
    boards = slidestar("scramble", "--size", size, "--seed", 1).stdout
    results = slidestar("solve", "--format", form, stdin=boards).stdout
    assert slidestar.jsonl("inspect", stdin=results)[0]["board"] == boards.splitlines()[-1]


def test_a_board_in_place_of_a_file_names_the_flag(slidestar):
    assert '--board "1 2 3/4 0 6/7 5 8"' in slidestar("solve", "1 2 3/4 0 6/7 5 8", code=2).stderr
    assert "--board" not in slidestar("solve", "korf100.txt", code=2).stderr


def test_given_boards_come_first_then_presets_then_files(slidestar, tmp_path):
    (tmp_path / "boards").write_text("1 0/3 2\n")
    results = slidestar.jsonl(
        "solve", tmp_path / "boards", "--preset", "trivial", "--board", "1 2/0 3", "--board", "0 2/1 3"
    )
    boards = ["1 2/0 3", "0 2/1 3", "1 2 3/4 5 6/7 8 0", "1 0/3 2"]
    assert [(result["index"], result["board"]) for result in results] == list(enumerate(boards, 1))
