"""The library under the Live Derivations notebooks."""

import gc
import sys

# Imports, figures and proofs make many small objects. Python's usual search for dead ones, after every few
# hundred, takes a tenth of a lesson's time, and its longest pauses interrupt a drag.
if "ipykernel" in sys.modules and gc.get_threshold()[0]:
    gc.set_threshold(max(gc.get_threshold()[0], 50_000))
