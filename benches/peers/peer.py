"""What the peers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workload import Art, Fill, Layer, Pixels, Point, Scattered, Size, Tiled

CACHE_LINE = 64
OFF_THE_FRAME = -100_000

Draw = Callable[[], object]
Blitter = Callable[[list[Point]], Draw]


@dataclass(frozen=True)
class Way:
    """One way to draw a layer. Given a time, each field works out what to call, which is untimed."""

    draw: Callable[[float], Draw]
    # The same calls aimed off the frame. Their time is Python's, and is not held against the peer.
    miss: Callable[[float], Draw] = lambda _: lambda: None


def aligned_frame(size: Size) -> Pixels:
    length = 4 * size[0] * size[1]
    storage = np.zeros(length + CACHE_LINE, np.uint8)
    return storage[-storage.ctypes.data % CACHE_LINE :][:length].reshape(size[1], size[0], 4)


class Peer(ABC):
    """A renderer with a frame of its own."""

    # Whether it can turn a picture, and draw it between pixels.
    filters = True

    def __init__(self, size: Size) -> None:
        self.size = size

    @abstractmethod
    def rgb(self) -> Pixels:
        """What the frame holds."""

    @abstractmethod
    def fill(self, layer: Fill) -> Draw:
        """Gives the frame one colour."""

    @abstractmethod
    def blitters(self, art: Art) -> list[Blitter]:
        """The ways to put copies of a picture at given corners."""

    def patterns(self, layer: Tiled) -> list[Callable[[float], Draw]]:
        """The ways to fill a layer's area with a repeating pattern."""
        return []

    def ways(self, layer: Layer) -> list[Way]:
        """There is none if it cannot draw the layer."""
        match layer:
            case Fill():
                return [Way(lambda _: self.fill(layer))]
            case Scattered():
                return self.blits(layer) if layer.snapped or self.filters else []
            case Tiled():
                variants = layer.variants(self.size)
                blits = [way for one in variants if one.stays_on_pixels for way in self.blits(one)]
                return blits + [Way(draw) for one in variants for draw in self.patterns(one)]

    def blits(self, layer: Tiled | Scattered) -> list[Way]:
        def way(blit: Blitter) -> Way:
            def corners(seconds: float) -> list[Point]:
                return layer.corners(seconds, self.size)

            return Way(
                lambda seconds: blit(corners(seconds)),
                lambda seconds: blit([(x, y + OFF_THE_FRAME) for x, y in corners(seconds)]),
            )

        return [way(blit) for blit in self.blitters(layer)]
