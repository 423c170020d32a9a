"""Plain breadth-first search on boards written as in results, as independent truth for the programs' answers."""

import functools
import itertools

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def after(board, move):
    """The board once the blank has made the move, or None at the edge."""
    rows = [row.split() for row in board.split("/")]
    y, x = next((y, row.index("0")) for y, row in enumerate(rows) if "0" in row)
    to_y, to_x = y + STEPS[move][0], x + STEPS[move][1]
    if not (0 <= to_y < len(rows) and 0 <= to_x < len(rows[0])):
        return None
    rows[y][x], rows[to_y][to_x] = rows[to_y][to_x], "0"
    return "/".join(map(" ".join, rows))


def children(board):
    return {move: child for move in STEPS if (child := after(board, move))}


@functools.cache
def distances(goal):
    found = {goal: 0}
    queue = [goal]
    for board in queue:
        for child in children(board).values():
            if child not in found:
                found[child] = found[board] + 1
                queue.append(child)
    return found


def slides(board, metric):
    """The legal moves of the metric, such as "R" and "RR", each with the board that it leads to."""
    found = {}
    for move in STEPS:
        slide, child = move, after(board, move)
        while child and (metric == "multi" or slide == move):
            found[slide] = child
            slide, child = slide + move, after(child, move)
    return found


def meets(board, goal):
    cells = zip(board.replace("/", " ").split(), goal.replace("/", " ").split())
    return all(wanted in ("?", tile) for tile, wanted in cells)


@functools.cache
def variant_distances(goal, metric):
    """For a goal of a few cells that may have "?", in either metric."""
    width, cells = len(goal.split("/")[0].split()), len(goal.replace("/", " ").split())
    boards = (
        "/".join(" ".join(tiles[first : first + width]) for first in range(0, cells, width))
        for tiles in itertools.permutations(map(str, range(cells)))
    )
    queue = [board for board in boards if meets(board, goal)]
    found = dict.fromkeys(queue, 0)
    for board in queue:
        for child in slides(board, metric).values():
            if child not in found:
                found[child] = found[board] + 1
                queue.append(child)
    return found
