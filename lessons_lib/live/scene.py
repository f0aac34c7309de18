"""A figure as its author describes it: panels, variables, handles, presets and a drawing function."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from lessons_lib import colours
from lessons_lib.live import render
from lessons_lib.live.frame import Box, Frame, Readout, State, as_lines, describe
from lessons_lib.live.handles import Handle, Pad
from lessons_lib.live.renderers import Canvas
from lessons_lib.live.sources import Sources
from lessons_lib.live.variables import Choice, Number, tidy_step

WIDTH, STACKED_WIDTH, STACKED_HEIGHT = 840, 400, 260
type Draw = Callable[[State], Readout | None]


class Scene:
    """It keeps no state of its own: a frame depends only on the values that it is given."""

    def __init__(self, alt: str, panels: Sequence[float] = (1,), height: int = 300) -> None:
        """`alt` describes the picture in words, and `panels` gives the panels' relative widths."""
        render.use_style()
        self.alt = alt
        self.canvas = Figure(figsize=(WIDTH / 72, height / 72), layout="constrained")
        Canvas(self.canvas)
        self.axes: list[Axes] = list(
            self.canvas.subplots(1, len(panels), width_ratios=panels, squeeze=False)[0]
        )
        self.variables: dict[str, Number | Choice] = {}
        self.opening: State = {}
        self.handles: list[Handle | Pad] = []
        self.presets: dict[str, Callable[[State], State]] = {}
        self.sweep: tuple[str, float] | None = None
        self.folded: tuple[str, str] | None = None
        self._draw: Draw = lambda state: None
        self._backdrop: Callable[[State], object] = lambda state: None
        self._backdrop_names: tuple[str, ...] = ()
        self._backdrop_artists: list[Artist] = []
        self._backdrop_key: tuple[Any, ...] | None = None
        self.sources = Sources()
        self.stacked = False
        self._places: dict[bool, list[Bbox]] = {}  # of the panels, side by side and stacked
        self._height, self._row = height, self.axes[0].get_gridspec()
        self._salt = uuid.uuid4().hex

    def number(
        self, name: str, low: float, high: float, value: float, step: float | None = None, **slider: Any
    ) -> None:
        """A variable. It has a slider if it is given a `label`; see `Number` for the other options."""
        if not low < high:
            raise ValueError(f"{name} needs a range, not {low} to {high}.")
        step = step or (0.01 if slider.get("log") else tidy_step(low, high))
        self.variables[name] = Number(low, high, step, **slider)
        self.opening[name] = self.variables[name].clip(value)

    def choice(self, name: str, label: str, options: Sequence[Any] = (False, True)) -> None:
        """A menu that opens on its first option; a tick box if the options are False and True."""
        self.variables[name] = Choice(label, tuple(options))
        self.opening[name] = options[0]

    def handle(
        self,
        ax: Axes,
        label: str,
        x: str | float,
        y: str | float,
        colour: str = colours.MODEL,
        mark: str = "",
    ) -> None:
        """A draggable point. Each coordinate is a variable's name, or a number to stay at."""

        def at(state: State) -> tuple[float, float]:
            return state[x] if isinstance(x, str) else x, state[y] if isinstance(y, str) else y

        def to(state: State, *place: float) -> State:
            return {name: value for name, value in zip((x, y), place, strict=True) if isinstance(name, str)}

        self.mapped_handle(ax, label, at, to, colour, mark)

    def mapped_handle(
        self,
        ax: Axes,
        label: str,
        at: Callable[[State], tuple[float, float] | None],
        to: Callable[[State, float, float], State],
        colour: str = colours.MODEL,
        mark: str = "",
    ) -> None:
        """A point that stands `at(state)`. Dragged to (x, y), it makes the changes `to(state, x, y)`."""
        self.handles.append(Handle(ax, label, at, to, colour, mark))

    def pad(self, ax: Axes, label: str, by: Callable[[State, float, float], State]) -> None:
        """Dragging the panel makes the changes `by(state, right, up)`, measured in panel sizes."""
        self.handles.append(Pad(ax, label, by))

    def preset(self, label: str, changes: State | Callable[[State], State]) -> None:
        """A button that sets exact values: fixed ones, or ones worked out from the current state."""
        self.presets[label] = changes if callable(changes) else lambda state: changes

    def play(self, name: str, seconds: float = 5) -> None:
        """A Play button that sweeps a slider from end to end."""
        self.sweep = name, seconds

    def fold(self, title: str, text: str) -> None:
        """Plain text under the figure, which opens on a click."""
        self.folded = title, text

    def draw(self, function: Draw) -> Draw:
        """Decorates the function that plots a frame and returns its readout."""
        self._draw = function
        self.sources.add(function)
        return function

    def backdrop(self, function: Callable[[State], object], *names: str) -> None:
        """Adds to the still layer, which is redrawn only when one of the named variables changes."""
        self._backdrop, self._backdrop_names = function, names

    def changed(self, state: State, changes: State) -> State:
        return state | {name: self.variables[name].clip(value) for name, value in changes.items()}

    def dragged(self, state: State, handle: int, right: float, down: float) -> State:
        """The changes made by moving a handle from where it stands in `state`."""
        self.prepare(state)
        changes = self.handles[handle].moved(state, right, down)
        for name, value in changes.items():
            if isinstance(variable := self.variables[name], Number):
                changes[name] = variable.snap(value)
        return changes

    @property
    def size(self) -> list[float]:
        return [round(float(length), 3) for length in self.canvas.bbox.size]

    def arrange(self, stacked: bool) -> None:
        """Puts the panels one above another, for a narrow screen, or side by side."""
        if stacked == self.stacked:
            return
        self.stacked, count = stacked, len(self.axes)
        tall = count * STACKED_HEIGHT if count > 1 else self._height
        self.canvas.set_size_inches(
            *np.divide((STACKED_WIDTH, tall) if stacked else (WIDTH, self._height), 72)
        )
        grid: Any = (
            self.canvas.add_gridspec(count, 1) if stacked and stacked not in self._places else self._row
        )
        self.canvas.set_layout_engine(None if stacked in self._places else "constrained")
        for place, ax in enumerate(self.axes):
            if stacked in self._places:
                ax.set_position(self._places[stacked][place])
                ax.apply_aspect()
            else:
                ax.set_subplotspec(grid[place])
                ax.set_in_layout(True)

    def prepare(self, state: State) -> tuple[Any, ...]:
        """Brings the still layer up to date, and returns a key that changes when it does."""
        key = (self.stacked, *(state[name] for name in self._backdrop_names))
        if key != self._backdrop_key:
            render.remove(self._backdrop_artists)
            self._backdrop_key = None
            with render.additions(self.canvas) as self._backdrop_artists:
                self._backdrop(state)
            if layout := self.canvas.get_layout_engine():
                # The layers line up only if nothing moves the panels or their limits from here on.
                layout.execute(self.canvas)
                self.canvas.set_layout_engine(None)
                self._places[self.stacked] = [ax.get_position(original=True) for ax in self.axes]
                for ax in self.axes:
                    ax.apply_aspect()
                    ax.set_autoscale_on(False)
            self._backdrop_key = key
        return key

    @contextmanager
    def drawn(self, state: State) -> Iterator[Frame]:
        """The frame for a state, with its artists on the panels for the length of the block."""
        with render.LOCK, self._drawn(state) as frame:
            yield frame

    @contextmanager
    def _drawn(self, state: State) -> Iterator[Frame]:
        artists: list[Artist] = []
        try:
            self.prepare(state)
            for ax in self.axes:
                ax.set_prop_cycle(None)
            with render.additions(self.canvas) as artists:
                readout = as_lines(self._draw(dict(state)))
            frame = Frame(render.moving_svg(self.canvas, artists, self._salt), readout, self._boxes(state))
        except Exception as error:
            render.remove(artists)
            artists = []
            frame = Frame("", [], self._boxes(state), describe(error))
        try:
            yield frame
        finally:
            render.remove(artists)

    def frame(self, **changes: Any) -> Frame:
        """The frame for the opening state with these changes. Its `text` is the readout."""
        with self.drawn(self.changed(self.opening, changes)) as frame:
            return frame

    def _boxes(self, state: State) -> list[Box | None]:
        boxes: list[Box | None] = [None] * len(self.handles)
        for index, handle in enumerate(self.handles):
            # A handle that cannot be placed is hidden; the controls still lead back to a good state.
            with suppress(Exception):
                boxes[index] = handle.box(state)
        return boxes
