"""Shortest solutions of sliding-tile puzzles.

A board is a string, a list of tiles, a list of rows or an array, with 0 for the blank. A goal is "last" (1 at the top
left, the blank last), "first", "snail" or a board, with "?" where any tile may end. A size is "WIDTHxHEIGHT",
(width, height) or the side of a square. Moves say where the blank goes: U, D, L, R, a letter for each tile moved. With
metric="multi", lengths count a run of one letter as one move. Every call releases the GIL and stops on Ctrl-C.
"""

from __future__ import annotations

import os
import secrets
import threading
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._boards import BoardLike, SizeLike, board_rows, board_text, sides_of, size_name

__all__ = ["Result", "Solver", "distances", "hint", "scramble", "solve"]
__version__ = _native.version


@dataclass(frozen=True)
class Result:
    """`length` and `moves` are None unless `status` is "solved". At a limit, `error` gives the cause."""

    status: Literal["solved", "unsolvable", "limit"]
    length: int | None
    moves: str | None
    optimal: bool
    lower_bound: int
    error: str
    solutions: tuple[str, ...]
    solution_count: int
    expanded: int
    generated: int
    seconds: float


def _require_at_least(least: int, **values: float | None) -> None:
    for name, value in values.items():
        if value is not None and not value >= least:
            raise ValueError(f"{name} must be at least {least}, not {value}")


class Solver:
    """Keeps threads and loaded tables from call to call. The module's functions share one with the defaults."""

    def __init__(
        self, *, threads: int | None = None, memory: int | None = None, tables: str | os.PathLike[str] | None = None
    ) -> None:
        """`memory` is the searches' budget in bytes, and `tables` the folder of the pattern databases."""
        _require_at_least(1, threads=threads, memory=memory)
        self._config = threads or 0, memory or 0, os.fsencode(tables or "")
        self._lock = threading.Lock()
        self._started: _native.Solver | None = None

    def _solver(self) -> _native.Solver:
        with self._lock:
            self._started = self._started or _native.Solver(*self._config)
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
    ) -> Result:
        """A shortest solution, one of at most `within` times that length, or the best found in `best_in` seconds.

        Raises ValueError for a bad board.
        """
        if best_in is not None and not best_in > 0:
            raise ValueError(f"best_in must be above 0, not {best_in}")
        _require_at_least(0, timeout=timeout, max_listed=max_listed)
        _require_at_least(1, within=within)
        options = {
            "goal": board_text(goal)[0],
            "timeout": timeout or 0,
            "within": within,
            "all_solutions": all_solutions,
            "max_listed": max_listed,
            "algorithm": algorithm,
            "heuristic": heuristic,
            "partition": partition,
            "metric": metric,
            "best_in": best_in or 0,
        }
        return Result(**self._solver().solve(*board_text(board, size), options))

    def distances(
        self,
        boards: ArrayLike,
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        partition: str = "",
        metric: str = "single",
    ) -> NDArray[np.int32]:
        """The least number of moves for each board, or -1 if it is unsolvable, found on all threads.

        `boards` has integers in the shape (N, cells) or (N, height, width). Before any search, a bad board raises a
        ValueError that names its row, counted from 0.
        """
        rows, shape = board_rows(boards, size)
        lengths = np.empty(len(rows), np.int32)
        if len(rows):
            options = {"goal": board_text(goal)[0], "partition": partition, "metric": metric}
            self._solver().distances(rows, shape, options, lengths)
        return lengths

    def hint(
        self,
        board: BoardLike,
        *,
        goal: BoardLike = "last",
        size: SizeLike | None = None,
        timeout: float | None = None,
        partition: str = "",
        metric: str = "single",
    ) -> dict[str, int]:
        """For each legal move, the distance that is left, or -1 if the board is unsolvable.

        With metric="multi" the moves are slides such as "R" and "RR". Raises TimeoutError if a search hits a limit.
        """
        _require_at_least(0, timeout=timeout)
        options = {"goal": board_text(goal)[0], "timeout": timeout or 0, "partition": partition, "metric": metric}
        left = {}
        for move, fields in self._solver().hint(*board_text(board, size), options).items():
            result = Result(**fields)
            if result.status == "limit":
                raise TimeoutError(f"after {move}: {result.error}")
            left[move] = -1 if result.length is None else result.length
        return left

    def scramble(
        self,
        size: SizeLike = 4,
        count: int = 1,
        *,
        seed: int | None = None,
        length: int | None = None,
        goal: BoardLike = "last",
        timeout: float | None = 60,
    ) -> NDArray[np.uint8]:
        """Uniformly random solvable boards in the shape (count, height, width): for a seed, those of the program.

        With `length`, distinct boards that need exactly so many moves. Then it raises ValueError if there are too few,
        and RuntimeError if one is not found within `timeout` seconds.
        """
        _require_at_least(0, count=count, seed=seed, length=length, timeout=timeout)
        width, height = sides_of(size)
        boards = np.empty((count, height, width), np.uint8)
        options = {"goal": board_text(goal)[0], "timeout": timeout or 0}
        seed = secrets.randbits(64) if seed is None else seed
        self._solver().scramble(size_name(size), seed, -1 if length is None else length, options, boards)
        return boards


_shared = Solver()
solve = _shared.solve
distances = _shared.distances
hint = _shared.hint
scramble = _shared.scramble
