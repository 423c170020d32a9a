"""The pages of `compare --html` and `solve --html`, in a real browser."""

import math
import re

import pytest
from browser import Browser, find_chromium

pytestmark = pytest.mark.unsanitized

MARKUP = "<b id=injected><!--<script>&amp;{{table}}{{count}}"
OH_BOY = "8 7 1/6 0 2/5 4 3"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    program = find_chromium()
    if not program:
        pytest.skip("Chromium is absent")
    browser = Browser(program, tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.assert_clean()


@pytest.fixture
def show(slidestar, browser, tmp_path):
    def run_and_open(*args, **options):
        results = slidestar.jsonl(*args, "--html", tmp_path / "page.html", **options)
        browser.open(tmp_path / "page.html")
        return results

    return run_and_open


def luminance(colour):
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)[:3]]
    return sum(weight * channel**2.2 for weight, channel in zip((0.2126, 0.7152, 0.0722), channels))


def contrast(a, b):
    low, high = sorted((luminance(a), luminance(b)))
    return (high + 0.05) / (low + 0.05)


def test_charts_and_table_show_the_results(show, browser):
    results = show("compare", "--timeout", 0)
    cells = browser.each("tbody tr", "[...e.querySelectorAll('td')].map(td => +td.textContent.replaceAll(',', ''))")
    assert [row[:4] for row in cells] == [[r["length"], r["expanded"], r["generated"], r["max_queue"]] for r in results]
    assert browser.each(".legend li", "e.lastChild.data") == ["uniform cost", "A* misplaced", "A* Manhattan"]
    assert browser.each(".chart .title")[1::2] == ["Nodes expanded (log scale)", "Milliseconds (log scale)"]

    for figure, field in ((1, "expanded"), (2, "ms")):
        chart = f"figure:nth-child({figure})"
        labels = browser.each(f"{chart} .y", "[e.textContent, +e.getAttribute('y')]")
        rows = {float(label.replace(" k", "e3").replace(" M", "e6")): height for label, height in labels}
        top = max(rows)
        decade = rows[sorted(rows)[-2]] - rows[top]
        heights = browser.each(f"{chart} .marker", "parseFloat(e.getAttribute('d').split(' ')[1])")
        values = [result[field] for method in range(3) for result in results[method::3]]
        assert len(heights) == 30
        for height, value in zip(heights, values):
            if value == 0 and field == "expanded":
                assert height == rows[0]
            elif value > 0.05:  # smaller times are rounded too coarsely in the results
                assert height == pytest.approx(rows[top] + decade * math.log10(top / value), abs=1)


def test_charts_are_readable_in_the_dark_in_print_and_in_grey(show, browser):
    show("compare", "--preset", "fair", "--algorithm", "astar,ida", "--heuristic", "zero,misplaced,manhattan")
    looks = "[e.firstChild.getAttribute('stroke-dasharray'), e.lastChild.getAttribute('d')].join()"
    assert len(set(browser.each(".legend .series", looks))) == 6
    for scheme, media, is_dark in (("light", "screen", False), ("dark", "screen", True), ("dark", "print", False)):
        browser.emulate(scheme, media)
        (paper,) = browser.each("body", "getComputedStyle(e).backgroundColor")
        assert (luminance(paper) < 0.1) == is_dark
        assert all(contrast(ink, paper) > 3 for ink in browser.each(".line", "getComputedStyle(e).stroke"))
        assert all(contrast(ink, paper) > 4.5 for ink in browser.each(".chart text", "getComputedStyle(e).fill"))


def test_charts_mark_limits_and_keep_text_as_text(show, browser, tmp_path):
    boards = tmp_path / MARKUP
    boards.write_text("1 1 3/4 5 6/7 8 0\n2 1 3/4 5 6/7 8 0\n15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\n")
    show("compare", boards, "--algorithm", "ucs", "--timeout", 0.02, code=1)
    assert len(browser.each(".chart .marker")) == len(browser.each(".chart .hollow")) == 2
    assert browser.each("tbody td:first-of-type")[:2] == ["invalid", "unsolvable"]
    assert MARKUP in browser.each("small")[0]
    assert browser.each("#injected, script") == []


def drawn_board(browser):
    """The board as the eye sees it, from where the tiles lie once they have stopped sliding."""
    browser.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    (frame,) = browser.boxes("#board")
    tiles = dict(zip(browser.each(".tile"), browser.boxes(".tile")))
    cell = tiles["1"]["width"] / 0.94
    rows = [["0"] * round(frame["width"] / cell) for _ in range(round(frame["height"] / cell))]
    for tile, box in tiles.items():
        rows[round((box["y"] - frame["y"]) / cell)][round((box["x"] - frame["x"]) / cell)] = tile
    return "/".join(map(" ".join, rows))


def position(browser):
    return int(browser.each("#position")[0].split()[1])


def test_player_steps_by_button_slider_and_key(show, browser):
    show("solve", "--preset", "doable")
    path = ["0 1 2/4 5 3/7 8 6", "1 0 2/4 5 3/7 8 6", "1 2 0/4 5 3/7 8 6", "1 2 3/4 5 0/7 8 6", "1 2 3/4 5 6/7 8 0"]
    assert drawn_board(browser) == path[0]
    click, press = browser.click, browser.press
    for action, target, step in [
        *[(click, "#forward", 1), (click, "#forward", 2), (click, "#back", 1), (click, "#last", 4)],
        *[(click, "#forward", 4), (click, "#first", 0), (click, "#back", 0), (click, "#moves :nth-child(3)", 3)],
        *[(click, "#slider", 2), (press, "ArrowRight", 3), (press, "ArrowLeft", 2), (press, "End", 4)],
        (press, "Home", 0),
    ]:
        action(target)
        assert (position(browser), drawn_board(browser)) == (step, path[step]), target
        assert browser.each("#slider", "e.valueAsNumber") == [step]


def test_player_plays_and_pauses(show, browser):
    show("solve", "--board", OH_BOY)
    browser.hold_timers()
    browser.click("#play")
    (usual_delay,) = browser.tick()
    assert (position(browser), browser.each("#play")) == (2, ["Pause"])
    browser.press(" ")  # the button has the focus, and must not be pressed as well
    assert (browser.tick(), position(browser), browser.each("#play")) == ([], 2, ["Play"])

    browser.choose("#speed", 2)
    browser.press(" ")
    delays = [delay for _ in range(30) for delay in browser.tick()]
    assert len(delays) == 19 and 0 < max(delays) < usual_delay
    assert (position(browser), drawn_board(browser), browser.each("#play")) == (22, "1 2 3/4 5 6/7 8 0", ["Play"])
    browser.click("#play")
    assert position(browser) == 0


def test_player_shows_every_kind_of_result(show, browser, tmp_path):
    boards = tmp_path / MARKUP
    boards.write_text("1 1 3/4 5 6/7 8 0\n1 2 3 0/4 5 6 7\n2 1/3 0\n0 1/2 3\n1 2/0 3/4 5\n")
    show("solve", boards, "--goal", "first", "--notation", "numbers", code=1)
    assert browser.each("#summary") == ["Invalid"] and MARKUP in browser.each("#position")[0]
    assert browser.each("#injected") == []
    for key in ("p", " ", "End", "n"):
        browser.press(key)
    assert drawn_board(browser) == "1 2 3 0/4 5 6 7"
    for notation, moves in ((None, "321"), (0, "LLL"), (1, "RRR")):
        if notation is not None:
            browser.choose("#notation", notation)
        assert browser.each("#moves") == [moves]
    browser.press("End")
    assert drawn_board(browser) == "0 1 2 3/4 5 6 7" and len(browser.each(".tile.home")) == 7
    browser.choose("#result", 3)
    assert browser.each("#summary") == ["0 moves, the fewest possible"]
    browser.press("n")
    assert browser.each("#summary") == ["Unsolvable"] and drawn_board(browser) == "1 2/0 3/4 5"


def test_player_offers_all_solutions(show, browser):
    (result,) = show("solve", "--board", "0 3/2 1", "--all")
    assert len(result["solutions"]) == 2
    for index, moves in enumerate(result["solutions"]):
        browser.choose("#solution", index)
        assert browser.each("#moves") == [moves]


def test_player_says_what_it_leaves_out(show, browser):
    show("solve", "-", stdin="1 2/0 3\n" * 10_001)
    assert browser.each("#omitted", "e.innerText") == ["This page holds 10,000 of 10,001 boards."]


def test_the_player_counts_in_the_metric_and_states_a_partial_goal(show, browser):
    show("solve", "--board", "0 1 2/4 5 3/7 8 6", "--metric", "multi", "--goal", "1 2 3/4 5 6/? ? 0")
    assert browser.each("#summary") == ["2 multi-tile moves, the fewest possible"]
    assert browser.each("#moves button") == ["R2", "D2"]
    assert browser.each("#goal:not([hidden])") == ["Goal: 1 2 3/4 5 6/? ? 0, where ? is any tile"]
    assert browser.each(".tile.home") == ["4", "5"]
