"""plotly's FigureWidget, with one batched restyle a frame."""

import ipywidgets
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from tests.benchmarks.peers import scene

figure = go.FigureWidget(make_subplots(cols=2))
figure.update_layout(width=840, height=300, margin=dict.fromkeys("lrtb", 30), showlegend=False)
figure.update_layout(xaxis_range=list(scene.ENDS), yaxis_range=scene.SALARIES)
figure.update_layout(xaxis2_range=scene.intercepts[[0, -1]], yaxis2_range=scene.slopes[[0, -1]])
figure.add_scatter(x=scene.ENDS, mode="lines")
figure.add_scatter(mode="lines")
figure.add_scatter(x=[1], y=[11000], mode="text")
figure.add_scatter(mode="markers", row=1, col=2)
figure.add_scatter(x=scene.x, y=scene.y, mode="markers")
figure.add_scatter(x=scene.ring_x, y=scene.ring_y, mode="lines", row=1, col=2)
line, misses, cost, dot, *_ = figure.data


def draw(intercept, slope):
    with figure.batch_update():
        line.y, (misses.x, misses.y), cost.text = scene.moving(intercept, slope)
        dot.x, dot.y = [intercept], [slope]


scene.on_slide(draw)
widget = ipywidgets.VBox([figure, scene.w0, scene.w1])
