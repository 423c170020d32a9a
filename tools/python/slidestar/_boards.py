"""Turns the caller's boards, sizes and moves into the text and byte arrays that the native module takes."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

BoardLike = Union[str, Sequence[Any], NDArray[Any]]
MovesLike = Union[str, bytes, Sequence[Any], NDArray[Any]]
SizeLike = Union[str, int, tuple[int, int]]

MAX_SIDE = 16


def sides_of(size: SizeLike) -> tuple[int, int]:
    """Width and height."""
    if isinstance(size, str):
        match = re.fullmatch(r"(\d+)[xX](\d+)", size)
        if not match:
            raise ValueError(f"a size is written as WIDTHxHEIGHT, such as 4x3, not {size!r}")
        size = int(match[1]), int(match[2])
    width, height = size if isinstance(size, (tuple, list)) else (size, size)
    width, height = operator.index(width), operator.index(height)
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise ValueError(f"a board of {width}x{height} is not supported: each side must be from 1 to {MAX_SIDE}")
    return width, height


def size_name(size: SizeLike) -> str:
    width, height = sides_of(size)
    return f"{width}x{height}"


def _is_list(value: object) -> bool:
    return isinstance(value, (list, tuple)) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _row_text(tiles: Any) -> str:
    if any(map(_is_list, tiles)):
        raise ValueError("a board is a list of tiles or a list of rows, and this has the shape of many boards")
    return " ".join(str(tile).strip() or "_" for tile in tiles)


def board_text(board: BoardLike, size: SizeLike | None = None) -> tuple[str, str]:
    """The board as text, and its size if that is known."""
    given = "" if size is None else size_name(size)
    if isinstance(board, str):
        return board, given
    items = list(board)
    if not items or not all(map(_is_list, items)):
        return _row_text(items), given
    shape = size_name((len(items[0]), len(items)))
    if given not in ("", shape):
        raise ValueError(f"the board is {shape} (width x height), not {given}")
    return "/".join(map(_row_text, items)), shape


def moves_text(moves: MovesLike) -> bytes:
    """A list has a move in each item."""
    if isinstance(moves, bytes):
        return moves
    if not _is_list(moves) and not isinstance(moves, (str, int, np.integer, dict)):
        raise TypeError(f"moves are a string or a list, not {type(moves).__name__}")
    return (", ".join(map(str, moves)) if _is_list(moves) else str(moves)).encode(errors="replace")


def is_nan(value: object) -> bool:
    """pandas has NaN for an empty cell."""
    return isinstance(value, float) and math.isnan(value)


def as_grid(tiles: bytearray, height: int, width: int) -> NDArray[np.uint8]:
    """A board that comes back from the native module."""
    return np.frombuffer(tiles, np.uint8).reshape(height, width)


def _is_one_board(array: NDArray[Any]) -> bool:
    """Several boards would repeat their tiles."""
    if array.ndim == 0:
        return array.dtype.kind == "U"
    is_flat_or_grid = array.ndim == 1 or (array.ndim == 2 and 1 < len(array) <= MAX_SIDE)
    return is_flat_or_grid and array.dtype.kind in "iu" and np.array_equal(np.sort(array, None), np.arange(array.size))


def _as_array(boards: Any) -> NDArray[Any]:
    try:
        return np.asarray(boards)
    except ValueError:
        shapes = [np.asarray(board, object).shape for board in boards]
        for row, shape in enumerate(shapes):
            if shape != shapes[0]:
                raise ValueError(f"row {row}: the board has the shape {shape}, but the first has {shapes[0]}") from None
        raise


def board_rows(boards: ArrayLike, size: SizeLike | None, advice: str = "pass [board]") -> tuple[NDArray[np.uint8], str]:
    """A contiguous array with a row of tiles for each board, and the boards' size."""
    array = _as_array(boards)
    if array.shape == (0,):
        return np.empty((0, 1), np.uint8), "1x1" if size is None else size_name(size)
    if _is_one_board(array):
        raise ValueError(f"this has the shape of one board, where many are expected: {advice}")
    if array.ndim not in (2, 3):
        raise ValueError(f"the boards must have the shape (N, cells) or (N, height, width), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"the tiles must be integers, not {array.dtype}")
    cells = math.prod(array.shape[1:])
    shape = (array.shape[2], array.shape[1]) if array.ndim == 3 else (math.isqrt(cells),) * 2
    width, height = sides_of((shape[0], shape[1]) if size is None else size)
    if width * height != cells and size is None:
        raise ValueError(f'{cells} tiles make no square: give size="WIDTHxHEIGHT", or the shape (N, height, width)')
    if width * height != cells or (array.ndim == 3 and shape != (width, height)):
        raise ValueError(f"the shape {array.shape} does not hold boards of {width}x{height} (width x height)")

    rows = array.reshape(len(array), cells)
    if rows.size and (rows.min() < 0 or rows.max() > cells - 1):  # Narrowing to bytes could hide it.
        row, cell = np.argwhere((rows < 0) | (rows > cells - 1))[0]
        raise ValueError(f"row {row}: tile {rows[row, cell]} is out of range (0 to {cells - 1})")
    return np.ascontiguousarray(rows, np.uint8), f"{width}x{height}"
