"""What the solver's functions return or raise, where that is more than an array."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._boards import as_grid


@dataclass(frozen=True)
class Result:
    """`length` and `moves` are None without a solution. At a limit, `cause` names it and `error` explains."""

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
    max_queue: int = 0
    cause: Literal["", "timeout", "memory", "length"] = ""


@dataclass(frozen=True, eq=False)
class Solutions:
    """A solution for each board. An unsolvable board has the length and the lower bound -1, and no moves."""

    lengths: NDArray[np.int32]
    moves: list[str]
    lower_bounds: NDArray[np.int32]

    @property
    def optimal(self) -> NDArray[np.bool_]:
        """Whether each solution is proved to be a shortest one."""
        proved: NDArray[np.bool_] = (self.lengths == self.lower_bounds) & (self.lengths >= 0)
        return proved


class Hints(dict[str, int]):
    """For each legal move, the fewest moves that are known to be left after it, or -1 if the board is unsolvable.

    `results` has the Result for the board after each move, with its solution and what is proved of it.
    """

    results: dict[str, Result]


@dataclass(frozen=True)
class Verdict:
    """What check() finds out about some moves. What is unknown or does not apply is None.

    If the moves cannot be read, `solves` is None and `cause` is "input". `error` says why they did not pass.
    """

    passed: bool
    solves: bool | None
    length: int | None
    optimal_length: int | None
    excess: int | None
    lost_at: list[int] | None
    remaining: int | None
    illegal_move: int | None
    single_tile_length: int | None
    multi_tile_length: int | None
    lower_bound: int | None
    error: str
    advice: str
    cause: Literal["", "input", "timeout", "memory", "length"]
    best_length: int | None = None
    best_remaining: int | None = None

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True, eq=False)
class Entry:
    """A board of a file. It unpacks as `board, goal`."""

    board: NDArray[np.uint8]
    goal: str
    metric: str
    line: int
    fields: dict[str, str | None]
    moves: str | None
    notation: str  # Of those moves.

    def __iter__(self) -> Iterator[Any]:
        return iter((self.board, self.goal))


class BatchTimeout(TimeoutError):
    """Some boards of an array ran out of time. `answers` is what the call returns for `boards[finished]`."""

    finished: NDArray[np.bool_]
    answers: Any


class Estimate:
    """A heuristic's value for a board, which follows the board move by move. Solver.estimate() makes one."""

    __slots__ = ("_estimate", "_estimate_of")

    def __init__(self, estimate: _native.Estimate, estimate_of: Callable[[NDArray[np.uint8]], Estimate]) -> None:
        self._estimate = estimate
        self._estimate_of = estimate_of  # It holds the solver, which owns the tables that the estimate reads.

    def __reduce__(self) -> tuple[object, ...]:
        return self._estimate_of, (self.board,)

    @property
    def value(self) -> float:
        """Never above the board's distance. It is a whole number, except with "euclidean"."""
        return self._estimate.value()

    @property
    def is_solved(self) -> bool:
        return self._estimate.is_solved()

    @property
    def board(self) -> NDArray[np.uint8]:
        """A copy of the tiles, in the shape (height, width)."""
        return as_grid(*self._estimate.board())

    def move(self, letter: str) -> bool:
        """Moves the blank; the opposite move undoes that. False, with nothing changed, if it would leave the board."""
        if letter not in ("U", "D", "L", "R"):
            raise ValueError(f"a move is U, D, L or R, not {letter!r}")
        return self._estimate.move(letter)

    def copy(self) -> Estimate:
        """An estimate of the same board that moves on its own."""
        return Estimate(self._estimate.copy(), self._estimate_of)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Estimate:
        return self.copy()
