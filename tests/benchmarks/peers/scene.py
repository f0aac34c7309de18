"""What every peer's version of the reference scene starts from."""

import ipywidgets
import numpy as np
from contourpy import contour_generator

x, y = np.arange(1.0, 6), np.array([1598, 3898, 6220, 7799, 10510.0])
ENDS, SALARIES = np.array([0, 6]), (0, 12300)
intercepts, slopes = np.linspace(-4000, 3000, 101), np.linspace(900, 3400, 101)
heights = np.sum((intercepts[:, None] + slopes[:, None, None] * x - y) ** 2, axis=2)
levels = np.quantile(heights, [0.006, 0.03, 0.09, 0.2, 0.36, 0.55, 0.75, 0.9])
rings = [ring for level in levels for ring in contour_generator(intercepts, slopes, heights).lines(level)]
ring_x, ring_y = np.vstack([np.vstack([ring, [np.nan, np.nan]]) for ring in rings]).T
w0 = ipywidgets.FloatSlider(1000, min=-4000, max=3000, step=20, description="intercept")
w1 = ipywidgets.FloatSlider(1300, min=900, max=3400, step=5, description="slope")


def moving(intercept, slope):
    """The line's two heights, the residuals as one broken line, and the cost as text."""
    fitted, gap = intercept + slope * x, np.full(5, np.nan)
    residuals = np.c_[x, x, gap].ravel(), np.c_[y, fitted, gap].ravel()
    return intercept + slope * ENDS, residuals, f"C = {np.sum((fitted - y) ** 2):.1f}"


def on_slide(draw):
    for slider in (w0, w1):
        slider.observe(lambda _: draw(w0.value, w1.value), "value")
    draw(w0.value, w1.value)


def in_matplotlib(figure):
    """Draws the still parts once, and returns a function that updates the rest."""
    data, plane = figure.subplots(1, 2)
    data.set(xlim=ENDS, ylim=SALARIES)
    data.plot(x, y, "o")
    plane.plot(ring_x, ring_y, lw=0.6)
    (line,), (misses,), (dot,) = data.plot([], []), data.plot([], []), plane.plot([], [], "o")
    cost = data.text(0.3, 11000, "")

    def update(intercept, slope):
        ends, residuals, text = moving(intercept, slope)
        line.set_data(ENDS, ends)
        misses.set_data(*residuals)
        dot.set_data([intercept], [slope])
        cost.set_text(text)

    return update
