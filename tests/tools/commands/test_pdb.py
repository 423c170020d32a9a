"""The stored tables. Whatever happens to them ends in a rebuild or a clear error, never in a wrong length."""

import csv
import fcntl
import os
import resource
import statistics
import time

import pytest
from boards import DEEPEST, KORF, KORF_LENGTH
from processes import PATIENCE, Hang, cpu_seconds, has_huge_pages, started, table_offsets, wait_until
from truth import distances

SMALL = ("--partition", "small")
SOLVE = ("solve", "--board", KORF, *SMALL, "--format=tsv")


def solve(slidestar, folder, **options):
    return slidestar(*SOLVE, "--tables", folder, **options)


def length_of(output):
    header, row = output.splitlines()
    return int(row.split("\t")[header.split("\t").index("length")])


def truncate(data):
    return data[: len(data) // 2]


def flip_a_bit(data):
    return data[:-999] + bytes([data[-999] ^ 16]) + data[-998:]


@pytest.mark.parametrize("damage", [truncate, flip_a_bit])
def test_a_damaged_table_is_named_and_rebuilt(slidestar, tmp_path, damage):
    slidestar("pdb", "build", "--size", "4x4", *SMALL, "--tables", tmp_path)
    table = min(tmp_path.glob("*.pdb"))
    sound = table.read_bytes()
    table.write_bytes(damage(sound))

    verdict = slidestar("pdb", "verify", "--tables", tmp_path, code=1)
    assert table.name in verdict.stdout + verdict.stderr
    run = solve(slidestar, tmp_path)
    assert length_of(run.stdout) == KORF_LENGTH
    assert f"{table} is damaged" in run.stderr
    assert table.read_bytes() == sound
    slidestar("pdb", "verify", "--tables", tmp_path)


def test_a_kill_during_generation_leaves_no_table_and_no_lock(slidestar, tmp_path):
    folder = tmp_path / "tables"
    hang = Hang(tmp_path, ".pdb", after=0)
    with started(slidestar.path, *SOLVE, "--tables", folder, env=hang.env) as process:
        hang.wait_for(process)
        process.kill()
    assert not list(folder.glob("*.pdb"))
    (left,) = folder.glob("unfinished*")
    left.write_bytes(truncate(left.read_bytes()))

    run = solve(slidestar, folder)
    assert length_of(run.stdout) == KORF_LENGTH
    assert "building tables" in run.stderr
    assert "damaged" not in run.stderr
    assert not left.exists()


def test_the_file_of_a_build_on_another_host_is_removed_after_a_day(slidestar, tmp_path):
    folder = tmp_path / "tables"
    folder.mkdir()
    left, notes = folder / "unfinished.another-host.4194305.slidestar-7.tmp", folder / "unfinished.txt"
    for file in (left, notes):
        file.touch()
    assert "building tables" in solve(slidestar, folder).stderr and left.exists()
    two_days_ago = time.time() - 2 * 24 * 3600
    for file in (left, notes):
        os.utime(file, (two_days_ago, two_days_ago))
    assert "building tables" not in solve(slidestar, folder).stderr
    assert list(folder.glob("unfinished*")) == [notes]


def test_a_failed_write_is_an_error_and_leaves_no_part(slidestar, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    run = solve(slidestar, tmp_path, code=2, preexec_fn=limit_file_size)
    assert f"cannot write {tmp_path}/4x4-" in run.stderr
    assert "File too large" in run.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["lock"]
    assert length_of(solve(slidestar, tmp_path).stdout) == KORF_LENGTH


def test_a_folder_that_cannot_be_created_is_an_error(slidestar, tmp_path):
    (tmp_path / "file").write_text("")
    run = solve(slidestar, tmp_path / "file" / "tables", code=2)
    assert f"cannot create the folder for the tables, {tmp_path}/file/tables" in run.stderr


def test_two_builds_at_once_both_end_right(slidestar, tmp_path):
    call = (slidestar.path, *SOLVE, "--tables", tmp_path)
    with (tmp_path / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with started(*call) as first, started(*call) as second:
            for process in (first, second):
                assert any("waiting for another process" in line for line in process.stderr)
            fcntl.flock(lock, fcntl.LOCK_UN)
            assert [process.wait(PATIENCE) for process in (first, second)] == [0, 0]
            outputs = [(process.stdout.read(), process.stderr.read()) for process in (first, second)]
    assert [length_of(stdout) for stdout, _ in outputs] == [KORF_LENGTH] * 2
    assert not any("damaged" in stderr for _, stderr in outputs)
    slidestar("pdb", "verify", "--tables", tmp_path)


@pytest.mark.parametrize("metric, is_stored", [("single", True), ("multi", False)])
def test_a_build_calls_tables_ready_only_if_it_stored_some(slidestar, tmp_path, metric, is_stored):
    for _ in range(2):
        message = slidestar("pdb", "build", "--size", "3x3", "--metric", metric, "--tables", tmp_path).stderr
        assert ("are ready" in message) == bool(list(tmp_path.glob("*pdb"))) == is_stored
        assert ("need to be stored" in message) != is_stored


def test_pdb_builds_lists_and_verifies(slidestar, tmp_path):
    tables = ("--tables", tmp_path / "tables")
    assert slidestar.jsonl("pdb", "list", *tables) == []
    slidestar("pdb", "build", "--size", "3x3", "--goal", "snail", "--partition", "1-3/4-8", *tables)
    listed = slidestar.jsonl("pdb", "list", *tables)
    assert sorted((table["size"], len(table["cells"])) for table in listed) == [("3x3", 3), ("3x3", 5)]
    assert slidestar("pdb", "verify", *tables).stdout.count("  ok\n") == 2


def test_the_list_describes_a_table_of_all_tiles_or_its_damage(slidestar, tmp_path):
    truth = distances("0 1 2/3 4 5").values()
    slidestar("pdb", "build", "--size", "3x2", "--goal", "first", "--partition", "1-5", "--tables", tmp_path)
    (file,) = tmp_path.glob("*.pdb")
    call = ("pdb", "list", "--tables", tmp_path)
    (table,) = slidestar.jsonl(*call)
    assert (table["file"], table["bytes"]) == (str(file), file.stat().st_size)
    assert (table["entries"], table["max"]) == (len(truth), max(truth))
    assert table["mean"] == pytest.approx(statistics.mean(truth), abs=1e-4)
    (row,) = csv.DictReader(slidestar(*call, "--format", "csv").stdout.splitlines())
    assert (int(row["entries"]), list(map(int, row["cells"].split(";")))) == (len(truth), table["cells"])

    file.write_bytes(truncate(file.read_bytes()))
    (table,) = slidestar.jsonl(*call)
    assert table["error"] and "entries" not in table


@pytest.mark.parametrize(
    ("flags", "unset", "folder"),
    [
        ("--tables own", [], "own"),
        ("", [], "SLIDESTAR_TABLES"),
        ("", ["SLIDESTAR_TABLES"], "XDG_CACHE_HOME/slidestar"),
        ("", ["SLIDESTAR_TABLES", "XDG_CACHE_HOME"], "HOME/.cache/slidestar"),
    ],
)
def test_the_flag_or_else_the_environment_chooses_the_folder(slidestar, tmp_path, monkeypatch, flags, unset, folder):
    for name in ("SLIDESTAR_TABLES", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    for name in unset:
        monkeypatch.delenv(name)
    slidestar("pdb", "build", "--size", "3x2", *flags.split(), cwd=tmp_path)
    assert {file.parent for file in tmp_path.rglob("*.pdb")} == {tmp_path / folder}


@pytest.mark.unsanitized
@pytest.mark.skipif(not has_huge_pages(), reason="tables are copied only into huge pages")
def test_a_long_search_copies_its_tables_unless_they_are_to_be_shared(slidestar, tmp_path):
    tables = ("--partition", "1-7/8/9/10/11/12/13/14/15", "--tables", tmp_path)  # One table, of several huge pages.
    slidestar("pdb", "build", "--size", "4x4", *tables)
    call = (slidestar.path, "solve", "--board", DEEPEST, "--threads", 1, *tables)
    with started(*call) as copying:
        wait_until(lambda: min(table_offsets(copying.pid), default=0) > 0)
        enough = cpu_seconds(copying.pid) + 0.5
    with started(*call, "--share-tables") as sharing:
        wait_until(lambda: cpu_seconds(sharing.pid) > enough)
        assert 0 in table_offsets(sharing.pid)
