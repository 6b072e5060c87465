"""Endless scrolling and parallax backgrounds, drawn straight into a pygame Surface or an array."""

from collections.abc import Iterable
from os import PathLike
from typing import Protocol, TypeAlias, final

from typing_extensions import Buffer

__all__ = ["Backdrop", "LoadError", "__version__", "load"]
__version__: str

class _Surface(Protocol):
    def get_masks(self) -> object: ...

class _Point(Protocol):
    def __getitem__(self, index: int, /) -> float: ...

class _Array(Protocol):
    @property
    def __array_interface__(self) -> object: ...

_Target: TypeAlias = _Surface | _Array | Buffer
_Color: TypeAlias = str | Iterable[float]

class LoadError(Exception):
    """A scene, or a file that it names, is unusable. The message has every fault and its place."""

def load(path: str | PathLike[str]) -> Backdrop:
    """Loads a scene file and everything that it names, and sets it playing at time 0."""

@final
class Backdrop:
    """A scene in play. A call that raises leaves it as it was.

    A setter replaces what the scene has written, evenly over `ramp` seconds, and None restores it.
    A colour is a CSS string, or 3 or 4 levels from 0 to 255. Pixels are those of the last draw.
    """

    def draw(self, target: _Target, *, first: str | None = None, last: str | None = None) -> None:
        """Draws the layers from `first` to `last`, both included, over what `target` holds."""

    def render(self, target: _Target) -> None:
        """Replaces what `target` holds with the whole frame."""

    def draw_sprite(self, target: _Target, name: str, at: _Point, frame: int = 0) -> None:
        """Draws one of the scene's sprites, with its top left at the world point `at`."""

    def step(self, seconds: float) -> None:
        """Lets time pass, unless paused."""

    def seek(self, seconds: float) -> None:
        """Shows the frame at this time as the scene is written. Ramps and fades finish."""

    def start(self) -> None:
        """Runs from time 0."""

    def pause(self) -> None:
        """Makes `step` do nothing."""

    def resume(self) -> None:
        """Goes on from where it was paused."""

    def set_speed(self, factor: float, *, layer: str | None = None, ramp: float = 0.0) -> None:
        """Multiplies the motion of one layer, or of all, with no jump."""

    def set_camera(self, x: float | None, y: float | None = None, *, ramp: float = 0.0) -> None:
        """Moves the camera, in scene units."""

    def set_camera_offset(self, x: float, y: float) -> None:
        """Shifts the camera from wherever the scene or the game has it, as for a shake."""

    def set_zoom(self, zoom: float | None, *, ramp: float = 0.0) -> None:
        """Zooms about the middle of the view. 2 is twice as large."""

    def set_camera_angle(self, degrees: float | None, *, ramp: float = 0.0) -> None:
        """Turns the camera clockwise, and so the picture the other way."""

    def set_param(self, name: str, value: float | _Color | None, *, ramp: float = 0.0) -> None:
        """Sets one of the scene's `params`."""

    def set_opacity(self, layer: str, opacity: float | None, *, ramp: float = 0.0) -> None:
        """Replaces a layer's `opacity`, from 0 to 1."""

    def set_tint(self, layer: str, tint: _Color | None, *, ramp: float = 0.0) -> None:
        """Replaces a layer's `tint`."""

    def set_haze(self, layer: str, haze: _Color | None, *, ramp: float = 0.0) -> None:
        """Replaces a layer's `haze`, whose alpha says how far the art is mixed toward it."""

    def set_offset(
        self, layer: str, x: float | None, y: float | None = None, *, ramp: float = 0.0
    ) -> None:
        """Replaces a layer's `offset`, in scene units."""

    def set_visible(self, layer: str, visible: bool | None) -> None:
        """Shows or hides a layer. A hidden one goes on moving."""

    def set_seed(self, layer: str, seed: int | None) -> None:
        """Replaces the seed of a layer's `scatter` or `shuffle`."""

    def fade_to(self, next: Backdrop, seconds: float) -> None:
        """Cross-fades to a copy of `next`. Layer names mean its layers from now on."""

    def preload(self, next: Backdrop, target: _Target) -> bool:
        """Prepares some more of `next` for `target`, and says whether all is ready.

        Call it in each frame until it is, and the cut `fade_to(next, 0)` stalls no frame.
        """

    def reload(self, edited: Backdrop) -> None:
        """Swaps in the scene of `edited`, with no jump."""

    def hand_over(self, layer: str, art: str, source: Backdrop | None = None) -> None:
        """Continues `layer` with a sprite or layer of `source`, from the next tile out of view."""

    def is_handed_over(self, layer: str) -> bool:
        """Whether the art that `layer` was last handed is all that shows of it."""

    def __copy__(self) -> Backdrop: ...
    @property
    def time(self) -> float: ...
    @property
    def paused(self) -> bool: ...
    @property
    def fading(self) -> bool: ...
    @property
    def camera(self) -> tuple[float, float]: ...
    @property
    def zoom(self) -> float: ...
    @property
    def camera_angle(self) -> float: ...
    @property
    def size(self) -> tuple[float, float] | None:
        """The scene's `size`."""

    @property
    def layers(self) -> list[str | None]:
        """The layers' names, from the back."""

    @property
    def params(self) -> list[str]:
        """The parameters' names."""

    def param(self, name: str) -> float | tuple[int, int, int, int]:
        """The value that a parameter has now."""

    def speed(self, layer: str | None = None) -> float:
        """The factor that `set_speed` has reached."""

    def travelled(self, layer: str) -> tuple[float, float]:
        """How far its velocity has taken a layer, in scene units."""

    def to_screen(self, point: _Point, layer: str | None = None) -> tuple[float, float]:
        """The pixel at which a point of the world shows, or one that travels with `layer`."""

    def from_screen(self, pixel: _Point, layer: str | None = None) -> tuple[float, float]:
        """The inverse of `to_screen`."""

    def visible_rect(self, layer: str | None = None) -> tuple[float, float, float, float]:
        """The x, y, width and height of what shows of the world, or of a layer."""

    def sprite_info(self, name: str) -> tuple[tuple[float, float], int, float]:
        """A sprite's size, its number of frames, and the seconds of its loop."""
