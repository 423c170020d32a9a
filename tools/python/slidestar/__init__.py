"""Shortest solutions of sliding-tile puzzles.

A board is a string, a list of tiles, a list of rows or an array, with 0 for the blank. A goal is "last" (1 at the top
left, the blank last), "first", "snail", "row", "fringe" or a board, with "?" where any tile may end, and a repeated
number for identical tiles. A size is "WIDTHxHEIGHT", (width, height) or the side of a square. Moves say where the blank
goes: U, D, L, R, a letter for each tile moved. With metric="multi", lengths count a run of one letter as one move.
Every call releases the GIL and stops on Ctrl-C.
"""

from . import _native, _solver
from ._results import BatchTimeout, Entry, Estimate, Hints, Result, Solutions, Verdict
from ._solver import Solver

__all__ = ["BatchTimeout", "Entry", "Estimate", "Hints", "Result", "Solutions", "Solver", "Verdict"]
__all__ += ["best_moves", "check", "check_many", "distances", "estimate", "heuristic", "hint", "read", "replay"]
__all__ += ["scramble", "solve", "solve_many"]
__version__ = _native.version

_shared = _solver.solver_of_process(Solver, None, None, "")
best_moves = _shared.best_moves
check = _shared.check
check_many = _shared.check_many
distances = _shared.distances
estimate = _shared.estimate
heuristic = _shared.heuristic
hint = _shared.hint
read = _shared.read
replay = _shared.replay
scramble = _shared.scramble
solve = _shared.solve
solve_many = _shared.solve_many
