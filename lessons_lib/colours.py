"""The course's colours. A symbol has the same one in proofs, readouts and pictures.

The hues follow Okabe and Ito's colour-blind-safe set, darkened where they must be read as text.
"""

from typing import Any

DATA = "#222222"
MODEL = "#0072B2"  # weights, and what they predict
ERROR = "#BA4E00"  # residuals and gaps
COST = "#AA3377"  # costs, losses and entropy
RIVAL = "#008060"  # whatever the model is compared with: a chord, a second fit
FAINT = "#757575"
LINES = (MODEL, ERROR, RIVAL, COST)
CLASSES = ("#56B4E9", "#E69F00", "#555555", "#009E73", "#CC79A7", "#0072B2", "#D55E00")
MARKERS = "o^sDvP*X<>"  # classes differ in shape as well

SYMBOLS = {
    **dict.fromkeys(["w", "y_hat", "p"], MODEL),
    **dict.fromkeys(["r", "G"], ERROR),
    **dict.fromkeys(["C", "ell", "H", "h"], COST),
    **dict.fromkeys(["a", "b"], RIVAL),
}


def class_style(code: int) -> dict[str, Any]:
    colour, marker = CLASSES[code % len(CLASSES)], MARKERS[code % len(MARKERS)]
    return {"color": colour, "marker": marker, "ls": "", "mew": 0}
