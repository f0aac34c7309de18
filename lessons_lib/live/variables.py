"""The values that a learner can vary, and the ipywidgets control for each."""

import math
from dataclasses import dataclass
from typing import Any

import ipywidgets

from lessons_lib import colours


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float  # an int makes the variable a whole number
    label: str | None = None  # with no label there is no slider: only a handle moves it
    log: bool = False  # if so, `step` is in powers of ten
    decimals: int | None = None
    colour: str = colours.MODEL

    def clip(self, value: float) -> float:
        if math.isnan(value):
            raise ValueError(f"{self.label or 'A variable'} must be a number, not NaN.")
        clipped = min(max(value, self.low), self.high)
        return round(clipped) if isinstance(self.step, int) else float(clipped)

    def snap(self, value: float) -> float:
        return self.from_thumb(self.thumb(self.clip(value)))

    def thumb(self, value: float) -> float:
        """Where the slider's thumb stands for this value."""
        return math.log10(value) if self.log else value

    def from_thumb(self, thumb: float) -> float:
        start = self.thumb(self.low)
        thumb = min(max(thumb, start), self.thumb(self.high))
        # Rounding well below the step removes only the error of this sum.
        thumb = round(start + round((thumb - start) / self.step) * self.step, self._places + 6)
        return self.clip(10**thumb if self.log else thumb)

    @property
    def _places(self) -> int:
        return -math.floor(math.log10(self.step))

    @property
    def _format(self) -> str:
        if self.log:
            return ".3g"
        if self.decimals is not None:
            return f".{self.decimals}f"
        if abs(self._places) < 7:
            return f".{max(0, self._places)}f"
        return f".{max(0, math.floor(math.log10(max(-self.low, self.high))) + self._places)}e"

    def control(self, value: float) -> Any:
        if self.label is None:
            return None
        slider = ipywidgets.FloatLogSlider if self.log else ipywidgets.FloatSlider
        return slider(
            value=value,
            min=self.thumb(self.low),
            max=self.thumb(self.high),
            step=self.step,
            description=self.label,
            readout_format=self._format,
            style={"handle_color": self.colour},
            # The stock sync waits out a round trip for each value, so front.js reports the drag instead.
            continuous_update=False,
        )


@dataclass(frozen=True)
class Choice:
    label: str
    options: tuple[Any, ...]

    def clip(self, value: Any) -> Any:
        if value not in self.options:
            raise ValueError(f"{self.label} must be one of {self.options}, not {value!r}.")
        return value

    def control(self, value: Any) -> Any:
        if isinstance(value, bool):
            return ipywidgets.Checkbox(value, description=self.label, indent=False)
        return ipywidgets.Dropdown(options=self.options, value=value, description=self.label)


def tidy_step(low: float, high: float) -> float:
    """1, 2 or 5 times a power of ten, such that a slider has a few hundred stops."""
    rough = (high - low) / 300
    unit = 10.0 ** math.floor(math.log10(rough))
    return max(size for size in (unit, 2 * unit, 5 * unit) if size <= rough * 1.001)
