"""Solve as a stream: order, pipes, signals, full disks, progress and memory."""

import json
import os
import re
import resource
import select
import signal
import subprocess
from pathlib import Path

import pytest
from boards import DEEPEST, EASY, essentials, write_cheap_boards
from processes import PATIENCE, cpu_seconds, started, started_on_terminal, wait_until

JSONL = ("--format", "jsonl")


def next_result(process):
    assert select.select([process.stdout], [], [], PATIENCE)[0], "no answer came"
    return json.loads(process.stdout.readline())


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_results_come_in_order(slidestar, tmp_path, threads):
    expected = write_cheap_boards(tmp_path / "boards", 5000)
    assert essentials(slidestar("solve", tmp_path / "boards", "--threads", threads, *JSONL).stdout) == expected


@pytest.mark.parametrize("threads", [1, 2])
def test_a_waiting_program_gets_each_answer_and_can_interrupt(slidestar, threads):
    with started(slidestar.path, "solve", "-", "--threads", threads, *JSONL) as process:
        for index in range(1, 20):
            print(EASY, file=process.stdin, flush=True)
            assert next_result(process)["index"] == index
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
        assert "19 solved" in process.stderr.read()


def test_ctrl_c_ends_a_shell_loop_of_runs(slidestar):
    loop = f'for i in 1 2; do "$0" solve --board "{EASY}" --board "{DEEPEST}" --heuristic manhattan; done'
    with started("bash", "-c", loop, slidestar.path, start_new_session=True) as shell:
        assert "solved" in shell.stdout.readline()
        os.killpg(shell.pid, signal.SIGINT)
        if second_run := shell.stdout.readline():
            os.killpg(shell.pid, signal.SIGKILL)
        assert (second_run, shell.wait(PATIENCE)) == ("", -signal.SIGINT)


def test_ctrl_c_leaves_out_the_board_that_it_cut_short(slidestar):
    boards = ("--board", EASY, "--board", DEEPEST, "--board", EASY)
    with started(slidestar.path, "solve", *boards, "--heuristic", "manhattan", "--threads", 1, *JSONL) as process:
        assert next_result(process)["index"] == 1
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stdout.read()) == (-signal.SIGINT, "")


@pytest.mark.parametrize("threads", [1, 2])
def test_the_results_before_a_hard_board_do_not_wait_for_it(slidestar, tmp_path, threads):
    path = tmp_path / "boards"
    expected = write_cheap_boards(path, 3000)
    easy = path.read_text()
    path.write_text(f"{easy}{DEEPEST}\n{easy}")
    with started(slidestar.path, "solve", path, "--heuristic", "manhattan", "--threads", threads, *JSONL) as process:
        assert essentials("".join(process.stdout.readline() for _ in expected)) == expected
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stdout.read()) == (-signal.SIGINT, "")
        assert "3,000 solved" in process.stderr.read()


def test_a_closed_pipe_ends_the_run_quietly_though_the_input_is_open(slidestar):
    with started(slidestar.path, "solve", "-", *JSONL) as process:
        process.stdout.close()
        print(EASY, file=process.stdin, flush=True)
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")


def test_a_full_disk_is_an_error(slidestar):
    assert "No space left" in slidestar("solve", "--board", EASY, "--output", "/dev/full", code=2).stderr


def test_a_failed_write_leaves_whole_results_that_resume(slidestar, tmp_path):
    expected = write_cheap_boards(tmp_path / "boards", 3000)
    call = ("solve", tmp_path / "boards", "--output", tmp_path / "out", *JSONL)
    done = slidestar(*call, code=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)))
    assert "cannot write" in done.stderr
    written = essentials((tmp_path / "out").read_text())
    assert written == expected[: len(written)] != expected
    slidestar(*call, "--resume")
    assert essentials((tmp_path / "out").read_text()) == expected


def test_only_a_terminal_shows_progress(slidestar):
    call = (slidestar.path, "solve", "--board", DEEPEST, "--heuristic", "manhattan")
    with started(*call) as logged, started_on_terminal(*call) as (process, lines):
        assert any(line.startswith("Board 1: bound ") for line in lines)
        process.send_signal(signal.SIGINT)
        assert next(line for line in lines if "0 boards." in line).startswith("0 boards."), "progress was not erased"
        wait_until(lambda: cpu_seconds(logged.pid) > 0.5)
        logged.send_signal(signal.SIGINT)
        assert b"\r" not in logged.stderr.buffer.read()


@pytest.mark.slow
def test_a_log_hears_of_a_long_search(slidestar):
    with started(slidestar.path, "solve", "--board", DEEPEST, "--heuristic", "manhattan") as process:
        assert any(line.startswith("Board 1: bound ") for line in process.stderr)


@pytest.mark.slow
@pytest.mark.unsanitized
def test_a_million_boards_peak_like_a_hundred_thousand(slidestar, tmp_path, pytestconfig):
    size, boards, budget = pytestconfig.getoption("--million-size"), tmp_path / "boards", 32 << 20
    tables = ("--tables", tmp_path / "tables")
    slidestar("pdb", "build", "--size", size, *tables, timeout=3600)
    table_bytes = sum(table["bytes"] for table in slidestar.jsonl("pdb", "list", *tables))
    slidestar("scramble", "--size", size, "--count", 1_000_000, "--seed", 1, "--output", boards)
    flags = (*tables, "--memory", budget, "--progress-every", 1)

    # A child's ru_maxrss starts from its parent's, so the peak is read while the program waits for more input.
    with (
        subprocess.Popen(["cat", boards, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cat,
        started(slidestar.path, "solve", "-", *JSONL, *flags, stdin=cat.stdout) as process,
    ):
        # Results pile up while none is read, so that the first peak includes as many as may ever wait.
        assert any(int(line.split()[0].replace(",", "")) >= 65_536 for line in process.stderr if " done" in line)

        def peak_after(results):
            for _ in range(results):
                assert '"solved"' in process.stdout.readline()
            return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) << 10

        early, late = peak_after(100_000), peak_after(900_000)
    print(f"peaks: {early:,} and {late:,} bytes, with {table_bytes:,} of tables")
    assert late - table_bytes <= 100_000_000
    # A harder board may come late and take more of the budget. The tiny ones take none.
    assert late <= 1.1 * early if size == "3x2" else late <= early + budget


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_a_log_gets_boards_done_rate_and_time_left_while_no_board_ends(slidestar, command):
    boards = [*["--board", EASY] * 3, "--board", DEEPEST, "--partition", "1"]
    with started(slidestar.path, command, *boards, "--progress-every", 0.02) as process:
        lines = (line for line in process.stderr if line.startswith("3 boards"))
        for _ in range(2):
            assert re.fullmatch(r"3 boards done \(75%\), .* (a second|each), about .* left\n", next(lines))


def test_progress_from_a_pipe_promises_no_end_and_can_be_switched_off(slidestar):
    with started(slidestar.path, "solve", "--progress-every", 0.02) as process:
        print(EASY, file=process.stdin, flush=True)
        line = next(line for line in process.stderr if line.startswith("1 board"))
    assert re.fullmatch(r"1 board done, [^,]*\n", line)
    call = ("solve", "--board", DEEPEST, "--heuristic", "manhattan", "--timeout", 0.1, "--progress-every")
    assert "0 boards done (0%) after" in slidestar(*call, 0.01, code=1).stderr
    assert "done" not in slidestar(*call, 0, code=1).stderr
