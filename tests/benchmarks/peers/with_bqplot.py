"""bqplot, with no animation and one message for each mark. Its dot can be dragged too."""

import bqplot as bq
import ipywidgets

from tests.benchmarks.peers import scene


def scales(across, up):
    ranges = {"x": across, "y": up}
    return {name: bq.LinearScale(min=float(ends[0]), max=float(ends[-1])) for name, ends in ranges.items()}


def panel(*marks):
    on = marks[0].scales
    axes = [bq.Axis(scale=on["x"], num_ticks=4), bq.Axis(scale=on["y"], orientation="vertical", num_ticks=4)]
    margin = {"top": 20, "bottom": 30, "left": 50, "right": 10}
    return bq.Figure(marks=marks, axes=axes, layout={"width": "420px", "height": "300px"}, fig_margin=margin)


data, plane = scales(scene.ENDS, scene.SALARIES), scales(scene.intercepts, scene.slopes)
line = bq.Lines(x=scene.ENDS, y=[0, 0], scales=data)
misses = bq.Lines(x=scene.moving(0, 0)[1][0], scales=data, colors=["red"])
dot = bq.Scatter(x=[0], y=[0], scales=plane, enable_move=True, default_size=200)
cost = ipywidgets.HTML()


def draw(intercept, slope):
    line.y, (_, misses.y), cost.value = scene.moving(intercept, slope)


def slid(intercept, slope):
    with dot.hold_sync():
        dot.x, dot.y = [intercept], [slope]
    draw(intercept, slope)


scene.on_slide(slid)
# Unlike a slider, this sends every movement without waiting for a reply.
dot.on_drag(lambda _, event: draw(event["point"]["x"], event["point"]["y"]))
left = panel(line, misses, bq.Scatter(x=scene.x, y=scene.y, scales=data))
right = panel(bq.Lines(x=scene.ring_x, y=scene.ring_y, scales=plane, stroke_width=0.6), dot)
widget = ipywidgets.VBox([ipywidgets.HBox([left, right]), cost, scene.w0, scene.w1])
