"""Measures slidestar on this machine, which should be otherwise idle, and prints a table in Markdown.

Where ../shared is present, the published sets are used and times are given as ratios to its textbook solver. Without
it, seeded random boards stand in and the figures are plain.
"""

import argparse
import gzip
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path

from measure import (
    LAB,
    MPI_PROGRAM,
    PROGRAM,
    RELEASED,
    ROOT,
    SCRATCH,
    YARDSTICK,
    Argument,
    Search,
    board_lines,
    output_of,
    published,
    results_of,
    run,
    scrambled,
    scratch_file,
    serial_seconds,
    solve,
    subset,
    textbook,
)

ONE_THREAD = ("--threads", "1")
WITH_TABLES = ("--heuristic", "pdb")
NO_TABLES = ("--tables", SCRATCH / "none")


def row(what: str, figure: object, against: str = "") -> None:
    print(f"| {what} | {figure} | {against} |", flush=True)


def speed_row(what: str, ours: Search, theirs: Search | None, spread: str = "") -> None:
    if theirs is None:
        row(what, f"{ours}{spread}")
    else:
        ratio = (theirs.seconds / theirs.boards) / (ours.seconds / ours.boards)
        row(what, f"{ours}{spread}", f"**{ratio:.1f} times** faster than {theirs}")


def mean(runs: list[Search]) -> Search:
    total = sum(runs[1:], runs[0])
    return Search(runs[0].boards, total.generated // len(runs), total.seconds / len(runs))


def scaling_row(what: str, boards: Path, *flags: Argument, rounds: int = 3, by_rate: bool = False) -> None:
    """Two processes at once show what two cores can do together. A search that is cut short counts by its rate."""
    processes: list[Search] = []
    threads: list[Search] = []
    for _ in range(rounds):
        with ThreadPoolExecutor(2) as pool:
            processes += pool.map(lambda _: solve(boards, *ONE_THREAD, *flags), range(2))
        threads.append(solve(boards, "--threads", 2, *flags))
    ours, theirs = ((each.generated if by_rate else 1) / each.seconds for each in (mean(threads), mean(processes)))
    row(f"{what}, two threads", mean(threads), f"{ours / (2 * theirs):.0%} of the throughput of two processes")


@cache
def random15() -> Path:
    return published("random15") or scrambled("4x4", 10_000)


def hard_sets() -> dict[str, Path]:
    sets = {name: path for name in ("antipodes17", "hard15") if (path := published(name))}
    return sets or {"deep-15": ROOT / "data" / "deep-15.txt"}


def random_boards() -> None:
    """Random 15-puzzles on one thread: each kernel, other goals, and IDA* without tables."""
    # In turns, so that a machine whose speed drifts treats all alike. The textbook gets some boards each time.
    rounds = 10
    kernels = {"one thread": "", "without AVX2": "portable"}
    if "avx512bw" in Path("/proc/cpuinfo").read_text():
        kernels = {"one thread": "", "without AVX-512": "avx2"} | kernels
    searches: dict[str, list[Search]] = {what: [] for what in kernels}
    shares = []
    for turn in range(rounds):
        for what, kernel in kernels.items():
            searches[what].append(solve(random15(), *ONE_THREAD, env={"SLIDESTAR_KERNEL": kernel}))
        if published("random15") and (share := textbook(subset(random15(), slice(turn, None, rounds)))):
            shares.append(share)
    theirs = sum(shares[1:], shares[0]) if shares else None
    for what, runs in searches.items():
        runs.sort(key=lambda search: search.seconds)
        speed_row(
            f"random15, {what}", mean(runs), theirs, f" (runs of {runs[0].seconds:.1f} to {runs[-1].seconds:.1f} s)"
        )
    for name, goal in (("snail", "snail"), ("blank on an edge", "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15")):
        boards = scrambled("4x4", 2000, "--goal", goal)
        speed_row(f"2,000 random boards, goal {name}", solve(boards, *ONE_THREAD, *WITH_TABLES, "--goal", goal), theirs)
    plain = solve(subset(random15(), slice(3)), *ONE_THREAD, "--algorithm", "ida", "--heuristic", "manhattan")
    rate = plain.generated / plain.seconds
    against = f"{rate * theirs.seconds / theirs.generated:.1f} times the textbook's rate" if theirs else ""
    row("IDA* with Manhattan distance", f"{rate / 1e6:.0f} M nodes a second", against)


def hard_boards() -> None:
    """Hard 15-puzzles on two threads."""
    for name, boards in hard_sets().items():
        ours = mean([solve(boards, "--threads", 2, "--memory", "1G") for _ in range(3)])
        speed_row(f"{name}, two threads", ours, textbook(published(name)))


def threads() -> None:
    """Two threads against two processes."""
    scaling_row("random15", random15(), rounds=5)
    name, boards = list(hard_sets().items())[-1]
    scaling_row(f"the first board of {name}", subset(boards, slice(1)))


def tables() -> None:
    """Building and loading the 4x4 tables, and peak memory."""
    folder = SCRATCH / "4x4"
    build = run(PROGRAM, "pdb", "build", "--size", "4x4", "--tables", folder)
    files = list(folder.glob("*.pdb"))
    against = ""
    if YARDSTICK.exists():
        one_board = subset(random15(), slice(1))
        sketch = [run(YARDSTICK, "sketch", one_board, env={"YARDSTICK_DIR": str(SCRATCH)})]
        for table in SCRATCH.glob("bits*"):  # Its first run compiles too, and its last only loads.
            table.unlink()
        sketch += [run(YARDSTICK, "sketch", one_board, env={"YARDSTICK_DIR": str(SCRATCH)}) for _ in range(2)]
        against = f"{build.seconds / (sketch[1].seconds - sketch[2].seconds):.2f} times the sketch's time"
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    row(
        "building the 4x4 tables",
        f"{build.seconds:.1f} s, {build.peak_megabytes:.0f} MB, {megabytes:.0f} MB on disk",
        against,
    )

    lines = board_lines(random15())[:9]
    solving = statistics.median(
        run(PROGRAM, "solve", "--tables", folder, "--board", line.split("\t")[0]).seconds for line in lines
    )
    reading = statistics.median(run("cat", *files).seconds for _ in lines)
    row(
        "one random board, start to exit",
        f"{solving * 1e3:.0f} ms",
        f"{solving / reading:.1f} times `cat` of the tables",
    )

    easy = {size: scrambled(size, 1, "--length", 20) for size in ("4x4", "5x5")}
    starts = [[run(PROGRAM, "solve", board).seconds for board in easy.values()] for _ in range(21)]
    fifteen, twenty_four = (statistics.median(seconds) * 1e3 for seconds in zip(*starts, strict=True))
    row("a board of 20 moves, start to exit", f"{twenty_four:.1f} ms on 5x5", f"{fifteen:.1f} ms on 4x4")

    name, boards = list(hard_sets().items())[-1]
    peak = run(PROGRAM, "solve", subset(boards, slice(1)), "--memory", "64M").peak_megabytes
    row(
        f"peak memory, the first board of {name}, `--memory 64M`",
        f"{peak:.0f} MB",
        f"{peak - megabytes:.0f} MB beside the tables",
    )


def a_star() -> None:
    """Parallel A* with the tables."""
    method = ("--algorithm", "astar", *WITH_TABLES, "--memory", "4G")
    name, boards = list(hard_sets().items())[-1]
    scaling_row(
        f"A*, 8 s of the first board of {name}", subset(boards, slice(1)), *method, "--timeout", 8, by_rate=True
    )
    nodes, _, _, size, _ = output_of(LAB, "--size", "4x4", "a-star", "--boards", 1000).split()
    row("A*, the largest search of 1,000 random boards", f"{int(size) / int(nodes):.1f} bytes a stored node")


def between() -> None:
    """Random boards between the 15- and the 24-puzzle, with plans and without."""
    for size in ("6x3", "5x4"):
        folder = SCRATCH / size
        build = run(PROGRAM, "pdb", "build", "--size", size, "--tables", folder)
        megabytes = sum(file.stat().st_size for file in folder.glob("*.pdb")) / 1e6
        row(f"building the {size} tables", f"{build.seconds:.0f} s, {megabytes:.0f} MB on disk")
        flags = ("--threads", 2, "--tables", folder)
        boards = scrambled(size, 80)
        unplanned = solve(boards, *flags, "--partition", "medium")
        speed_row(f"80 random {size} boards, two threads, against `medium`", solve(boards, *flags), unplanned)


def twenty_four() -> None:
    """The 24-puzzle; a quarter of an hour with the yardstick."""
    build = run(PROGRAM, "pdb", "build", "--size", "5x5", "--tables", SCRATCH / "5x5")
    row("building the 5x5 tables", f"{build.seconds:.0f} s, {build.peak_megabytes:.0f} MB")
    flags = ("--memory", "4G", *WITH_TABLES, "--tables", SCRATCH / "5x5")
    easy = published("korf-felner-easy8")
    boards = easy or scrambled("5x5", 8, "--length", 70)
    name = easy.stem if easy else "eight 24-puzzles of 70 moves"
    speed_row(f"{name}, one thread", solve(boards, *ONE_THREAD, *flags), textbook(easy, "textbook24"))
    scaling_row(name, boards, *flags, rounds=1)
    scaling_row(f"the fourth board of {name}", subset(boards, slice(3, 4)), *flags)


def hard_twenty_four() -> None:
    """Harder 24-puzzles against the release, and the large tables; half an hour, and 5.4 GB of disk."""
    folder = ("--tables", SCRATCH / "5x5")
    for partition in ("default", "large"):
        build = run(PROGRAM, "pdb", "build", "--size", "5x5", "--partition", partition, *folder)
        row(f"adding the 5x5 tables `{partition}`", f"{build.seconds:.0f} s, {build.peak_megabytes:.0f} MB")
    middle = published("korf-felner-middle10")
    boards = middle or scrambled("5x5", 4)
    name = middle.stem if middle else "four random 24-puzzles"
    flags = ("--threads", 2, "--memory", "8G", *folder)
    released = solve(boards, *flags, program=RELEASED) if RELEASED.exists() else None
    for partition in ("default", "large"):
        speed_row(f"{name}, two threads, `{partition}`", solve(boards, *flags, "--partition", partition), released)


def mean_of(results: list[dict[str, int]], field: str) -> float:
    return statistics.mean(result[field] for result in results)


def within() -> None:
    """Nearly shortest solutions of random 5x5 and 6x6 boards."""
    sets = (
        ("50 random 24-puzzles", published("korf-felner50") or scrambled("5x5", 50), "1.5"),
        ("20 random 6x6 boards", scrambled("6x6", 20), "2.5"),
    )
    for name, boards, factor in sets:
        flags = (*ONE_THREAD, "--within", factor, *NO_TABLES)
        results, search = results_of(boards, *flags), solve(boards, *flags)
        row(
            f"{name}, `--within {factor}`, one thread",
            f"mean length {mean_of(results, 'length'):.1f}, mean lower bound {mean_of(results, 'lower_bound'):.1f}, "
            f"{search.seconds / search.boards * 1e3:.1f} ms a board",
        )


def variants() -> None:
    """The multi-tile metric and partial goals."""
    folder = SCRATCH / "multi"
    flags = ("--metric", "multi", "--tables", folder)
    build = run(PROGRAM, "pdb", "build", "--size", "4x4", *flags)
    megabytes = sum(file.stat().st_size for file in folder.glob("*.vpdb")) / 1e6
    row("building the multi-tile 4x4 tables", f"{build.seconds:.0f} s, {megabytes:.0f} MB on disk")
    known = published("multitile-random100")
    ours, theirs = [], []
    for _ in range(5):
        ours.append(solve(known or scrambled("4x4", 100), *ONE_THREAD, *flags))
        if search := textbook(known, "multitile"):
            theirs.append(search)
    speed_row("100 random 15-puzzles, multi-tile, one thread", mean(ours), mean(theirs) if theirs else None)
    if antipodes := published("multitile-antipodes16"):
        row("multitile-antipodes16, two threads", solve(antipodes, "--threads", 2, *flags))

    goals = (
        ("the first row of 4x4", "4x4", "1 2 3 4" + "/? ? ? ?" * 3),
        ("the first row and column of 4x4", "4x4", "1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?"),
        ("the first row of 5x5", "5x5", "1 2 3 4 5" + "/? ? ? ? ?" * 4),
    )
    for (name, size, goal), metric in product(goals, ("single", "multi")):
        command = (PROGRAM, "solve", "--goal", goal, "--metric", metric, "--tables", SCRATCH / "partial", "--board")
        seconds = [run(*command, board).seconds for board in board_lines(scrambled(size, 30))]
        row(
            f"{name}, {metric}, start to exit",
            f"median {statistics.median(seconds):.3f} s, at most {max(seconds):.3f} s",
        )


def best_in() -> None:
    """The best solution in a given time; a quarter of an hour."""
    flags = ("--threads", 2, *NO_TABLES, "--best-in")
    for size, seconds in (("7x7", "0.05"), ("16x16", "2")):
        boards = scrambled(size, 10)
        times = [run(PROGRAM, "solve", *flags, seconds, "--board", board).seconds for board in board_lines(boards)]
        results = results_of(boards, *flags, seconds)
        row(
            f"10 random {size} boards, `--best-in {seconds}`",
            f"mean length {mean_of(results, 'length'):.1f}, mean lower bound {mean_of(results, 'lower_bound'):.1f}, "
            f"{min(times):.3f} to {max(times):.3f} s from start to exit",
        )
    for size in ("5x5", "6x6", "7x7"):
        known = published(f"deepcubea-{size}")
        length = mean_of(results_of(known or scrambled(size, 30), *flags, 10), "length")
        against = ""
        if known:
            theirs = statistics.mean(int(line.split("\t")[1]) for line in board_lines(known))
            against = f"{length / theirs - 1:+.2%} against {theirs:.2f}"
        row(f"30 {size} boards, `--best-in 10`", f"mean length {length:.2f}", against)


def reading() -> None:
    """A million boards in each form of input."""
    count = 1_000_000
    boards = [line.split("\t")[0].replace("/", " ").split() for line in board_lines(random15())]
    boards *= count // len(boards)
    texts = {
        "lines": "".join(" ".join(tiles) + "\n" for tiles in boards),
        "grids": "".join("\n".join(" ".join(tiles[i : i + 4]) for i in (0, 4, 8, 12)) + "\n\n" for tiles in boards),
        "CSV": "id,board\n" + "".join(f'{i},"{",".join(tiles)}"\n' for i, tiles in enumerate(boards)),
        "JSON": "{" + ", ".join(f'"b{i}": [{", ".join(tiles)}]' for i, tiles in enumerate(boards)) + "}",
    }
    files = {form: scratch_file(text) for form, text in texts.items()}
    files["gzip"] = scratch_file()
    files["gzip"].write_bytes(gzip.compress(texts["lines"].encode(), 1))
    for form, path in files.items():
        # The shard leaves one board to answer, so the time is that of reading.
        seconds = min(run(PROGRAM, "inspect", path, "--shard", f"{count}/{count}").seconds for _ in range(3))
        row(f"reading a million boards, {form}", f"{seconds:.2f} s")


def one_move_boards(count: int) -> dict[str, Path]:
    """They keep the serial threads as busy as hundreds of cores with random boards would."""
    pair = ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12")
    lines = pair * (count // 2)
    lists = [line.replace(" ", ",") for line in lines]
    return {
        "lines": scratch_file("".join(f"{line}\n" for line in lines)),
        "CSV": scratch_file("id,board\n" + "".join(f'{i},"{tiles}"\n' for i, tiles in enumerate(lists))),
        "JSON Lines": scratch_file("".join(f'{{"id":{i},"board":[{tiles}]}}\n' for i, tiles in enumerate(lists))),
    }


def feeding() -> None:
    """What the serial threads spend on a board, and a million one-move boards."""
    count, rounds = 1_000_000, 5
    files = one_move_boards(count)
    searches = [solve(random15(), *ONE_THREAD) for _ in range(3)]
    solving = statistics.median(search.seconds / search.boards for search in searches)
    row("solving a board of random15", f"{solving * 1e6:.0f} µs")
    for with_mpi in (False, True) if MPI_PROGRAM.exists() else (False,):
        for form, boards in files.items():
            runs = [serial_seconds(boards, count, with_mpi) for _ in range(rounds)]
            each = {role: statistics.median(seconds[role] for seconds in runs) / count for role in runs[0]}
            row(
                f"serial threads of {'MPI rank 0' if with_mpi else '`solve`'}, for each board, {form}",
                ", ".join(f"{role} {seconds * 1e9:.0f} ns" for role, seconds in each.items()),
                f"the busiest takes 1/{solving / max(each.values()):.0f} of solving a board",
            )

    def seconds(program: Path, boards: Path) -> float:
        return run(program, "solve", boards, "--threads", 2, "--format", "jsonl").seconds

    one_board = subset(files["lines"], slice(1))
    if RELEASED.exists():
        seconds(RELEASED, one_board)  # Its first run builds it.
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(seconds(PROGRAM, files["lines"]))
        if RELEASED.exists():  # Its script first checks the build, which a run of one board times.
            theirs.append(seconds(RELEASED, files["lines"]) - seconds(RELEASED, one_board))
    here = statistics.median(ours)
    against = f"{statistics.median(theirs) / here:.1f} times as fast as the release" if theirs else ""
    row("a million one-move boards as `jsonl`, two threads", f"{here:.2f} s", against)


def training() -> None:
    """Python's solve_many and best_moves against distances."""
    import training_sets  # It needs NumPy and the package.

    for cells in training_sets.rows():
        row(*cells)


def features() -> None:
    """Each feature through each interface, beside the plain solve."""
    from features import rows  # It needs NumPy and the package.

    for cells in rows():
        row(*cells)


def browser() -> None:
    """The site in Chromium, and the npm package in Node."""
    print(output_of("node", ROOT / "bench" / "browser.js"), end="")


USUAL_PARTS = (random_boards, hard_boards, threads, tables, a_star, within, variants, reading, feeding)
OTHER_PARTS = (training, features, browser, best_in, between, twenty_four, hard_twenty_four)
PARTS = {part.__name__.replace("_", "-"): part for part in (*USUAL_PARTS, *OTHER_PARTS)}


def main() -> None:
    listing = "\n".join(f"  {name:17} {part.__doc__}" for name, part in PARTS.items())
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description=__doc__,
        epilog=f"parts:\n{listing}",
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all but the last seven")
    chosen = parser.parse_args().parts or list(PARTS)[: len(USUAL_PARTS)]
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    run(PROGRAM, "pdb", "build", "--size", "4x4")
    print("| Measure | Here | Against |\n|---|---|---|")
    for name in chosen:
        PARTS[name]()


if __name__ == "__main__":
    main()
