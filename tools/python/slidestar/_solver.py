"""The Solver: checks the arguments of each function, and passes them to the native module."""

from __future__ import annotations

import functools
import logging
import os
import secrets
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._boards import (
    BoardLike,
    MovesLike,
    SizeLike,
    as_grid,
    board_rows,
    board_text,
    is_nan,
    moves_text,
    sides_of,
    size_name,
)
from ._results import BatchTimeout, Entry, Estimate, Hints, Result, Solutions, Verdict


def _require_at_least(least: int, **values: float | None) -> None:
    for name, value in values.items():
        if value is not None and not value >= least:
            raise ValueError(f"{name} must be at least {least}, not {value}")


def _options(goal: BoardLike, timeout: float | None = None, **others: object) -> dict[str, Any]:
    _require_at_least(0, timeout=timeout)
    return {"goal": board_text(goal)[0], "timeout": timeout, **others}


def _effort(best_in: float | None, within: float, improve: MovesLike | None = None) -> dict[str, Any]:
    """The options that settle for less than a proof."""
    if best_in is not None and not best_in > 0:
        raise ValueError(f"best_in must be above 0, not {best_in}")
    if improve is not None and best_in is None:
        raise ValueError("improve needs best_in")
    _require_at_least(1, within=within)
    return {"best_in": best_in, "within": within, "improve": None if improve is None else moves_text(improve)}


def _raise_timeout(timeout: float | None, finished: NDArray[np.bool_], answers: object) -> NoReturn:
    late = np.flatnonzero(~finished)
    others = f" and {len(late) - 1} more" if len(late) > 1 else ""
    error = BatchTimeout(f"row {late[0]}{others}: no answer within the time limit of {timeout} s")
    error.finished, error.answers = finished, answers
    raise error


def _decoded(text: bytes | None) -> str | None:
    return None if text is None else text.decode(errors="replace")


def _question_of(board: BoardLike | Entry) -> tuple[BoardLike, str, str, str]:
    """The tiles, the goal, the metric and the notation."""
    if isinstance(board, Entry):
        return board.board, board.goal, board.metric, board.notation
    return board, "last", "single", "blank"


def _length_limits(length: int | tuple[int, int] | range | None) -> tuple[int | None, int | None]:
    """The one length or the shortest, and the longest of a range."""
    if length is None or isinstance(length, (int, np.integer)):
        _require_at_least(0, length=length)
        return length, None
    ends = (length.start, length.stop - 1) if isinstance(length, range) and length.step == 1 else length
    is_pair = isinstance(ends, (tuple, list)) and len(ends) == 2
    if not is_pair or not all(isinstance(end, (int, np.integer)) for end in ends) or not 0 <= ends[0] <= ends[1]:
        raise ValueError(f"length is a whole number, (shortest, longest) or a range in steps of 1, not {length!r}")
    return ends[0], min(ends[1], np.iinfo(np.int32).max)


class Solver:
    """Keeps threads and loaded tables from call to call. The module's functions share one with the defaults."""

    def __init__(
        self, *, threads: int | None = None, memory: int | None = None, tables: str | os.PathLike[str] | None = None
    ) -> None:
        """`memory` is the searches' budget in bytes, and `tables` the folder of the pattern databases."""
        _require_at_least(1, threads=threads, memory=memory)
        self._config = threads, memory, os.fspath(tables or "")
        self._lock = threading.Lock()
        self._started: _native.Solver | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A pool sends the solver along with every task, so equal ones arrive as one, which loads its tables once."""
        return solver_of_process, (type(self), *self._config)

    def _solver(self) -> _native.Solver:
        threads, memory, tables = self._config
        with self._lock:
            self._started = self._started or _native.Solver(threads or 0, memory or 0, os.fsencode(tables))
            return self._started

    def solve(
        self,
        board: BoardLike,
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        timeout: float | None = None,
        within: float = 1,
        all_solutions: bool = False,
        max_listed: int = 1000,
        algorithm: str = "auto",
        heuristic: str = "auto",
        partition: str = "",
        metric: str = "single",
        best_in: float | None = None,
        weight: float | None = None,
        improve: MovesLike | None = None,
    ) -> Result:
        """A shortest solution, one of at most `within` times that length, or the best found in `best_in` seconds.

        That is never longer than `improve`, a known solution. A `weight` asks for A* with f = g + weight * h. Raises
        ValueError for a bad board.
        """
        _require_at_least(0, max_listed=max_listed, weight=weight)
        options = _options(
            goal,
            timeout,
            all_solutions=all_solutions,
            max_listed=max_listed,
            algorithm="astar" if algorithm == "auto" and weight is not None else algorithm,
            heuristic=heuristic,
            partition=partition,
            metric=metric,
            weight=weight,
            **_effort(best_in, within, improve),
        )
        return Result(**self._solver().solve(*board_text(board, size), options))

    def _solve_rows(
        self, boards: ArrayLike, size: SizeLike | None, options: dict[str, Any], wants_moves: bool
    ) -> tuple[NDArray[np.bool_], Solutions]:
        rows, shape = board_rows(boards, size)
        finished, lengths, bounds = (
            np.ones(len(rows), bool),
            np.empty(len(rows), np.int32),
            np.empty(len(rows), np.int32),
        )
        moves = (
            self._solver().solve_many(rows, shape, options, finished, lengths, bounds, wants_moves) if len(rows) else []
        )
        return finished, Solutions(lengths, moves, bounds)

    def distances(
        self,
        boards: ArrayLike,
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        partition: str = "",
        metric: str = "single",
        timeout: float | None = None,
    ) -> NDArray[np.int32]:
        """The least number of moves for each board, or -1 if it is unsolvable, found on all threads.

        `boards` has integers in the shape (N, cells) or (N, height, width). Before any search, a bad board raises a
        ValueError that names its row, counted from 0. If a board takes more than `timeout` seconds, the others are
        still solved, and a BatchTimeout holds their answers.
        """
        options = _options(goal, timeout, partition=partition, metric=metric)
        finished, found = self._solve_rows(boards, size, options, wants_moves=False)
        if not finished.all():
            _raise_timeout(timeout, finished, found.lengths[finished])
        return found.lengths

    def solve_many(
        self,
        boards: ArrayLike,
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        partition: str = "",
        metric: str = "single",
        timeout: float | None = None,
        best_in: float | None = None,
        within: float = 1,
    ) -> Solutions:
        """Like distances(), but with the moves of one solution for each board: a shortest, or as for solve()."""
        options = _options(goal, timeout, partition=partition, metric=metric, **_effort(best_in, within))
        finished, found = self._solve_rows(boards, size, options, wants_moves=True)
        if not finished.all():
            moves = [found.moves[row] for row in finished.nonzero()[0]]
            _raise_timeout(timeout, finished, Solutions(found.lengths[finished], moves, found.lower_bounds[finished]))
        return found

    def best_moves(
        self,
        boards: ArrayLike,
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        partition: str = "",
        metric: str = "single",
        timeout: float | None = None,
    ) -> NDArray[np.bool_]:
        """For each board and each of U, D, L and R, whether a shortest solution begins with it: the shape is (N, 4).

        Only the goal and unsolvable boards have no best move. The arguments and errors are those of distances(), but
        `timeout` is for each of a board's searches.
        """
        options = _options(goal, timeout, partition=partition, metric=metric)
        rows, shape = board_rows(boards, size)
        finished, is_best = np.ones(len(rows), bool), np.empty((len(rows), 4), bool)
        if len(rows):
            self._solver().best_moves(rows, shape, options, finished, is_best)
        if not finished.all():
            _raise_timeout(timeout, finished, is_best[finished])
        return is_best

    def heuristic(
        self,
        boards: ArrayLike,
        name: str = "auto",
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        partition: str = "",
    ) -> NDArray[Any]:
        """The named heuristic's value for each board: int32, or float64 for "euclidean".

        "auto" is "linear-conflict", or "pdb" with a `partition`. The tables give -1 for an unsolvable board.
        """
        rows, shape = board_rows(boards, size)
        values = np.empty(len(rows))
        if len(rows):
            self._solver().heuristic(rows, shape, _options(goal, heuristic=name, partition=partition), values)
        return values if name == "euclidean" else values.astype(np.int32)

    def estimate(
        self,
        board: BoardLike,
        name: str = "auto",
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        partition: str = "",
    ) -> Estimate:
        """Like heuristic() for one board, which it then follows move by move. Tables refuse an unsolvable board."""
        options = _options(goal, heuristic=name, partition=partition)
        estimate_of = functools.partial(self.estimate, name=name, goal=options["goal"], partition=partition)
        return Estimate(self._solver().estimate(*board_text(board, size), options), estimate_of)

    @overload
    def replay(
        self,
        board: BoardLike,
        moves: str,
        *,
        size: SizeLike | None = None,
        metric: str = "single",
        notation: str = "blank",
        goal: BoardLike = "last",
    ) -> NDArray[np.uint8]: ...

    @overload
    def replay(
        self,
        board: ArrayLike,
        moves: list[str],
        *,
        size: SizeLike | None = None,
        metric: str = "single",
        notation: str = "blank",
        goal: BoardLike = "last",
    ) -> list[NDArray[np.uint8]]: ...

    def replay(
        self,
        board: Any,
        moves: str | list[str],
        *,
        size: SizeLike | None = None,
        metric: str = "single",
        notation: str = "blank",
        goal: BoardLike = "last",
    ) -> NDArray[np.uint8] | list[NDArray[np.uint8]]:
        """The board, and the board after each move, in the shape (moves + 1, height, width).

        An array of boards and a list with the moves of each give a list of such paths. The moves are text in any
        form that check() reads. Raises ValueError if they cannot be read, or one is not legal. The goal matters only
        if it has identical tiles.
        """
        if isinstance(moves, str) or moves is None:  # None comes from an unsolved Result, and is refused below.
            grid = as_grid(*_native.read_board(*board_text(board, size), board_text(goal)[0]))
            return self.replay([grid], [moves], metric=metric, notation=notation, goal=goal)[0]
        rows, shape = board_rows(board, size, advice="give the moves of one board as one string")
        if len(moves) != len(rows):
            raise ValueError(f"there are {len(rows)} boards, but {len(moves)} strings of moves")
        for row, own in enumerate(moves):
            if not isinstance(own, str):
                raise TypeError(f"row {row}: the moves must be a string, not {own!r}")
        options = _options(goal, metric=metric, notation=notation)
        tiles, starts = self._solver().replay(rows, shape, options, [moves_text(own) for own in moves])
        width, height = sides_of(shape)
        paths = np.frombuffer(tiles, np.uint8).reshape(-1, height, width)
        return [paths[start:end] for start, end in zip(starts, starts[1:])]

    def check(
        self,
        board: BoardLike | Entry,
        moves: MovesLike | None,
        *,
        goal: BoardLike | None = None,
        size: SizeLike | None = None,
        notation: str | None = None,
        metric: str | None = None,
        timeout: float | None = 60,
        partition: str = "",
        search: bool = True,
        best_in: float | None = None,
        within: float = 1,
    ) -> Verdict:
        """Replays the moves, and compares them with the fewest possible, unless `search` is False.

        They are text as people and language models write it, or a list of moves. With notation="tile", directions say
        where the tile goes. An Entry of read() brings its own goal, metric and notation. The verdict is true if
        the moves pass. Raises ValueError for a bad board, but not for bad moves. With `best_in`, which takes the place
        of the timeout, or `within`, it compares them with the best solution that it finds.
        """
        return self.check_many(
            [board],
            [moves],
            goal=goal,
            size=size,
            notation=notation,
            metric=metric,
            timeout=timeout,
            partition=partition,
            search=search,
            best_in=best_in,
            within=within,
        )[0]

    def check_many(
        self,
        boards: Iterable[BoardLike | Entry],
        moves: Iterable[MovesLike | None],
        *,
        goal: BoardLike | None = None,
        size: SizeLike | None = None,
        notation: str | None = None,
        metric: str | None = None,
        timeout: float | None = 60,
        partition: str = "",
        search: bool = True,
        best_in: float | None = None,
        within: float = 1,
    ) -> list[Verdict]:
        """check() for each board and its moves, on all threads. The boards may differ in size."""
        if isinstance(boards, str) or isinstance(moves, str):
            raise TypeError("check_many() takes a list of boards and a list with the moves of each; check() takes one")
        _require_at_least(0, timeout=timeout)
        boards, moves = list(boards), list(moves)
        if len(moves) != len(boards):
            raise ValueError(f"there are {len(boards)} boards, but moves for {len(moves)}")
        solves = []
        for board, own in zip(boards, moves):
            tiles, own_goal, own_metric, own_notation = _question_of(board)
            goal_text = board_text(own_goal if goal is None else goal)[0]
            text = None if own is None or is_nan(own) else moves_text(own)
            solves.append((*board_text(tiles, size), goal_text, metric or own_metric, notation or own_notation, text))
        options = {"timeout": None if best_in else timeout, "partition": partition, **_effort(best_in, within)}
        return [Verdict(**fields) for fields in self._solver().check(solves, options, search)]

    def read(
        self,
        path: str | os.PathLike[str],
        *,
        goal: BoardLike | None = None,
        size: SizeLike | None = None,
        column: str | int = "",
        pairs: bool = False,
        keep: Sequence[str] = (),
        moves_column: str = "",
    ) -> list[Entry]:
        """The boards of a file in any form that the program reads, each with its goal.

        The arguments are the program's flags of those names. A damaged board, or a doubt, raises a ValueError that
        names the line.
        """
        names = [keep] if isinstance(keep, str) else list(keep)
        options = {
            "name": os.fsencode(path),
            "size": "" if size is None else size_name(size),
            "column": str(column),
            "pairs": pairs,
            "keep": names,
            "moves_column": moves_column,
        }
        if goal is not None:
            options["goal"] = board_text(goal)[0]
        return [
            Entry(
                as_grid(*grid), own_goal, metric, line, dict(zip(names, map(_decoded, kept))), _decoded(moves), notation
            )
            for grid, own_goal, metric, line, kept, moves, notation in self._solver().read(
                Path(path).read_bytes(), options
            )
        ]

    def hint(
        self,
        board: BoardLike,
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        timeout: float | None = None,
        partition: str = "",
        metric: str = "single",
        best_in: float | None = None,
        within: float = 1,
        improve: MovesLike | None = None,
    ) -> Hints:
        """For each legal move, the distance that is left, or -1 if the board is unsolvable.

        With metric="multi" the moves are slides such as "R" and "RR". With `best_in` or `within`, as for solve(), these
        are the lengths of the best solutions known. Raises TimeoutError if a search hits a limit.
        """
        options = _options(goal, timeout, partition=partition, metric=metric, **_effort(best_in, within, improve))
        found = self._solver().hint(*board_text(board, size), options)
        hints = Hints()
        hints.results = {move: Result(**fields) for move, fields in found.items()}
        for move, result in hints.results.items():
            if result.status == "limit":
                raise TimeoutError(f"after {move}: {result.error}")
            hints[move] = -1 if result.length is None else result.length
        return hints

    def scramble(
        self,
        size: SizeLike = 4,
        count: int = 1,
        *,
        seed: int | None = None,
        length: int | tuple[int, int] | range | None = None,
        goal: BoardLike = "last",
        timeout: float | None = 60,
        partition: str = "",
    ) -> NDArray[np.uint8]:
        """Uniformly random solvable boards in the shape (count, height, width): for a seed, those of the program.

        With `length`, distinct boards that need exactly so many moves. Then it raises ValueError if there are too few,
        and RuntimeError if one is not found within `timeout` seconds. With `length=(shortest, longest)` or a range, the
        boards are spread evenly over those lengths, shortest first; if there are too few, it returns them all.
        """
        _require_at_least(0, count=count, seed=seed)
        width, height = sides_of(size)
        boards = np.empty((count, height, width), np.uint8)
        options = _options(goal, timeout, partition=partition)
        seed = secrets.randbits(64) if seed is None else seed
        found = self._solver().scramble(size_name(size), seed, *_length_limits(length), options, boards)
        if found < count:
            logging.getLogger("slidestar").warning("Of these lengths, only %d boards could be found.", found)
            return boards[:found].copy()
        return boards


@functools.cache
def solver_of_process(kind: type[Solver], threads: int | None, memory: int | None, tables: str) -> Solver:
    """The one solver with these arguments that lasts as long as the process."""
    return kind(threads=threads, memory=memory, tables=tables)
