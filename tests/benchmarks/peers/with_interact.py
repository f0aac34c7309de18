"""`interact`, reusing one figure and rendering it once a frame."""

import io

import ipywidgets
from IPython.display import Image, display
from matplotlib.figure import Figure

from tests.benchmarks.peers import scene

figure = Figure(figsize=(8.4, 3))
update = scene.in_matplotlib(figure)


def draw(intercept, slope):
    update(intercept, slope)
    figure.savefig(png := io.BytesIO(), format="png")
    display(Image(png.getvalue()))


widget = ipywidgets.interactive(draw, intercept=scene.w0, slope=scene.w1)
