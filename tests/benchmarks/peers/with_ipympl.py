"""ipympl, updating artists in place."""

import ipywidgets
import matplotlib.pyplot as plt

from tests.benchmarks.peers import scene

plt.switch_backend("module://ipympl.backend_nbagg")
with plt.ioff():
    figure = plt.figure(figsize=(8.4, 3))
update = scene.in_matplotlib(figure)


def draw(intercept, slope):
    update(intercept, slope)
    figure.canvas.draw_idle()


scene.on_slide(draw)
widget = ipywidgets.VBox([figure.canvas, scene.w0, scene.w1])
