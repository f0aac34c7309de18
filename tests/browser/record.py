"""Records the README's animation from lesson 1, running in JupyterLab."""

import io
import itertools
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.lab import centre, running_lab
from tests.course import PATHS

# The hand's way across the map of the cost, in pixels from where it starts.
WAY = [(0, 0), (-20, -120), (-95, -60), (-80, -92), (-42, -66)]
# A screenshot has no pointer.
POINTER = """([x, y]) => {
    window.hand ??= document.body.appendChild(document.createElement('div'));
    hand.style = `position: fixed; left: ${x}px; top: ${y}px; width: 14px; height: 20px; z-index: 9999;
        pointer-events: none; background: #222;
        clip-path: polygon(0 0, 100% 62%, 58% 64%, 80% 94%, 62% 100%, 40% 70%, 0 92%)`;
}"""


def frames(notebook):
    """Each picture, and the milliseconds that it is shown for."""
    figure, page = notebook.figure(), notebook.page

    def shot(place):
        page.mouse.move(*place)
        page.evaluate(POINTER, list(place))
        notebook.settle()
        return Image.open(io.BytesIO(page.screenshot(clip=figure.bounding_box()))).convert("RGB")

    start = np.array(centre(figure.get_by_label("both weights")))
    yield shot(start), 500
    page.mouse.down()
    for here, there in itertools.pairwise(WAY):
        for share in (1 - np.cos(np.linspace(0, np.pi, 13)[1:])) / 2:
            yield shot(start + (1 - share) * np.array(here) + share * np.array(there)), 70
    page.mouse.up()
    best = figure.get_by_role("button", name="Best line")
    yield shot(centre(best)), 400
    best.click()
    yield shot(centre(best)), 2000


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        lab.open(PATHS["01"]) as notebook,
    ):
        notebook.command("application:toggle-left-area")
        notebook.run_all()
        pictures, durations = zip(*frames(notebook), strict=True)
    palette = pictures[0].quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(sys.argv[1], save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
