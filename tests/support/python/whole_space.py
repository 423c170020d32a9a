"""Breadth-first search with NumPy over every arrangement of a small board, as truth for the functions on arrays."""

import functools
import itertools
from typing import NamedTuple

import numpy as np
from truth import STEPS


class Space(NamedTuple):
    boards: np.ndarray  # (N, height, width)
    distances: np.ndarray  # -1 for an unsolvable board
    best_moves: np.ndarray  # (N, 4), for U, D, L and R


def after_move(boards, move):
    """Whether each board allows the move, and the boards after it. The others stay as they are."""
    index, y, x = np.nonzero(boards == 0)
    to_y, to_x = y + STEPS[move][0], x + STEPS[move][1]
    legal = (to_y >= 0) & (to_y < boards.shape[1]) & (to_x >= 0) & (to_x < boards.shape[2])
    old, new = (index[legal], y[legal], x[legal]), (index[legal], to_y[legal], to_x[legal])
    moved = boards.copy()
    moved[old], moved[new] = boards[new], 0
    return legal, moved


@functools.cache
def arrangements(height, width):
    """All boards, and for each move the index of the board that it leads to, or its own if it is illegal."""
    cells = height * width
    boards = np.array(list(itertools.permutations(range(cells))), np.uint8).reshape(-1, height, width)

    def keys(some):
        return some.reshape(-1, cells) @ cells ** np.arange(cells)[::-1]

    return boards, [np.searchsorted(keys(boards), keys(after_move(boards, move)[1])) for move in "UDLR"]


@functools.cache
def whole_space(goal, metric="single"):
    """`goal` is text, which may have "?"."""
    wanted = np.array([row.split() for row in goal.replace("?", "-1").split("/")], int)
    boards, steps = arrangements(*wanted.shape)
    longest_slide = 1 if metric == "single" else max(wanted.shape) - 1
    slides = np.array([list(itertools.accumulate([step] * longest_slide, np.take)) for step in steps])
    distances = np.full(len(boards), -1)
    layer = np.flatnonzero(((boards == wanted) | (wanted < 0)).all(axis=(1, 2)))
    depth = 0
    while len(layer):
        distances[layer] = depth
        reached = np.unique(slides[:, :, layer])
        layer, depth = reached[distances[reached] < 0], depth + 1
    return Space(boards, distances, (distances[slides] == distances - 1).any(axis=1).T)
