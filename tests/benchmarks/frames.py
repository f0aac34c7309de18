"""Frames a second and lag while dragging in JupyterLab: every live figure, and four peers.

Arguments, such as `bqplot 01`, choose some of the peers and lessons.
"""

import sys
import tempfile
from collections import namedtuple
from pathlib import Path

import numpy as np

from tests.browser.lab import bring_to_centre, centre, running_lab
from tests.browser.slow_link import slow_link
from tests.course import PATHS, ROOT

SECONDS = 2
SWINGS = 3  # one alone can be spoiled by a pause of the machine's
FEW = 20  # a swing makes this many moves each way, so a control with fewer stops cannot change at each
SWING, HOP = (
    Path(__file__).with_name(name).read_text(encoding="utf-8").rstrip(";\n")
    for name in ("swing.js", "hop.js")
)
# For each peer, the part of the page that only the kernel can change.
PEERS = {"interact": "img", "ipympl": "canvas", "plotly": "path.js-line", "bqplot": "path.line"}
# `hop` is for a control with few stops: the time from crossing one to its frame.
Result = namedtuple("Result", "rate lag kilobytes hop")


def gesture(script, root, grip, towards, sense, **options):
    """Presses the grip, and has the script move it towards the middle of `towards`."""
    page = root.page
    bring_to_centre(root)
    (x, y), (middle_x, middle_y) = centre(grip), centre(towards)
    slider = "noUi" in grip.get_attribute("class")
    reach = (0.45 * towards.bounding_box()["width"], 0) if slider else (70, 70)
    right, down = np.copysign(reach, [middle_x - x, middle_y - y])
    page.mouse.move(x, y)
    page.mouse.down()
    path = {"x": x, "y": y, "right": sense * right, "down": down}
    result = page.evaluate(
        script, path | options | {"grip": grip.element_handle(), "root": root.element_handle()}
    )
    page.mouse.up()
    if (reset := root.get_by_role("button", name="Reset")).count():
        reset.click()
        page.wait_for_timeout(400)
    return result


def measure(root, grip, towards, watched=".live-frame", sense=1, loops=False):
    options = {"seconds": SECONDS, "watched": watched, "loops": loops}
    swings = [gesture(SWING, root, grip, towards, sense, **options) for _ in range(SWINGS)]
    rate, lag, size, different = np.median(swings, axis=0)
    has_few_stops = watched == ".live-frame" and different < FEW
    hops = gesture(HOP, root, grip, towards, sense) if has_few_stops and not loops else []
    return Result(np.nan if has_few_stops else rate, lag, size, np.median(hops or np.nan))


def track_of(thumb):
    return thumb.locator("xpath=ancestor::*[contains(@class, 'noUi-target')]")


def drag_peer(lab, port, peer):
    """Each has a page to itself, which is lighter than a lesson's."""
    code = [
        f"import sys; sys.path.insert(0, {str(ROOT)!r})",
        f"from tests.benchmarks.peers.with_{peer} import widget",
    ]
    with lab.open(["\n".join([*code, "widget"])], port) as notebook:
        notebook.run_all()
        root = notebook.page.locator(".jp-OutputArea").first
        root.locator(PEERS[peer]).first.wait_for(state="attached")
        notebook.page.wait_for_timeout(2000)
        thumb = root.locator(".noUi-handle").last
        yield (peer, "slider"), measure(root, thumb, track_of(thumb), PEERS[peer])
        if peer == "bqplot":
            dot, panel = root.locator(".dot").last, root.locator(".bqplot.figure").last
            yield (peer, "`on_drag`"), measure(root, dot, panel, PEERS[peer])
            yield (peer, "`on_drag`, looping"), measure(root, dot, panel, PEERS[peer], loops=True)


def drag_lesson(lab, port, number):
    with lab.open(PATHS[number], port) as notebook:
        notebook.run_all()
        notebook.page.wait_for_timeout(2000)
        for place in range(notebook.figures.count()):
            figure, name = notebook.figure(place), f"{number[1]}.{place + 1}"
            for thumb in figure.get_by_role("slider").all():
                label = thumb.get_attribute("aria-label")
                yield (name, f"slider {label}"), measure(figure, thumb, track_of(thumb))
            handles, sheet = figure.locator(".live-handle:visible"), figure.locator(".live-sheet")
            for grip in [*handles.all()[-1:], *figure.locator(".live-pad").all()]:
                label, sense = grip.get_attribute("aria-label"), side_with_room(notebook, figure, grip)
                yield (name, label), measure(figure, grip, sheet, sense=sense)
                yield (name, f"{label}, looping"), measure(figure, grip, sheet, sense=sense, loops=True)


def side_with_room(notebook, figure, grip):
    """1 if the handle can go 70 pixels towards the middle of the picture, or cannot go sideways. Else −1."""
    start = centre(grip)[0]
    notebook.drag(grip, np.copysign(70, centre(figure.locator(".live-sheet"))[0] - start))
    notebook.settle()
    moved = abs(centre(grip)[0] - start)
    figure.get_by_role("button", name="Reset").click()
    notebook.settle()
    return -1 if 1 < moved < 55 else 1


def drag_all(lab, port, chosen):
    """bqplot has three turns, since a machine's speed drifts. Its medians are reported."""
    results = {}
    for name in chosen:
        drags = [*(drag_peer if name in PEERS else drag_lesson)(lab, port, name)]
        if name in ("02", "05") and "bqplot" in chosen:
            drags += drag_peer(lab, port, "bqplot")
        for row, result in drags:
            results.setdefault(row, []).append(result)
    return {row: Result(*np.median(each, axis=0)) for row, each in results.items()}


def report(links):
    print("| Figure | Dragging | Frames | Lag | Hop | 100 ms: frames | Lag | Hop | kB |")
    for row in links[0]:
        cells = [f"{each[row].rate:.0f} | {each[row].lag:.0f} | {each[row].hop:.0f}" for each in links]
        print(f"| {' | '.join([*row, *cells])} | {links[0][row].kilobytes:.1f} |".replace("nan", "–"))
    for name, results in zip(("Local", "100 ms"), links, strict=True):
        rates, lags, _, hops = np.array([each for row, each in results.items() if row[0] not in PEERS]).T
        rates, lags, hops = rates[rates >= 0], lags[rates >= 0], hops[hops >= 0]
        print(f"{name}: {len(rates)} drags; frames: median {np.median(rates):.0f}, worst {rates.min():.0f}")
        print(f"  lag: median {np.median(lags):.0f}, worst {lags.max():.0f}")
        if len(hops):
            print(f"  {len(hops)} with few stops: median {np.median(hops):.0f}, worst {hops.max():.0f}")
        if bar := results.get(("bqplot", "`on_drag`")):
            print(f"  {sum(rates >= bar.rate)} reach on_drag's rate, and {sum(lags <= bar.lag)} lag no more")


if __name__ == "__main__":
    chosen = sys.argv[1:] or [*PEERS, *PATHS]
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        slow_link(lab.port, 0.1) as slow,
    ):
        report([drag_all(lab, port, chosen) for port in (lab.port, slow.port)])
