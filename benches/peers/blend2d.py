"""Blend2D, which compiles its pipelines for the processor at hand."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import blend2d
import numpy as np

from workload import Art, Fill, Pixels, Point, Size, Tiled

from .peer import Blitter, Draw, Peer


class Blend2D(Peer):
    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.frame = blend2d.BLImage(*size)
        self.context = blend2d.BLContext(self.frame)

    def rgb(self) -> Pixels:
        self.context.flush()
        return np.asarray(self.frame.getDataAsNumPy())[..., 2::-1]

    def fill(self, layer: Fill) -> Draw:
        # Its Python binding takes blue first.
        color = (*(level / 255 for level in reversed(layer.color)), 1.0)
        return self.fill_with(color, blend2d.BLCompOp.SRC_COPY, blend2d.BLRect(0, 0, *self.size))

    def blitters(self, art: Art) -> list[Blitter]:
        image, mode, context = upload(art), operator(art), self.context

        def blit(corners: list[Point]) -> Draw:
            points = [blend2d.BLPoint(x, y) for x, y in corners]

            def draw() -> None:
                context.comp_op = mode
                for point in points:
                    context.blit_image(point, image)

            return draw

        return [blit]

    def patterns(self, layer: Tiled) -> list[Callable[[float], Draw]]:
        image, mode, whole = (
            upload(layer),
            operator(layer),
            blend2d.BLRectI(0, 0, *layer.image.size),
        )

        def pattern(seconds: float) -> Draw:
            matrix = blend2d.Matrix2D(*layer.matrix(seconds))
            style = blend2d.BLPattern(image, whole, blend2d.BLExtendMode.REPEAT, matrix)
            return self.fill_with(style, mode, blend2d.BLRect(*layer.area(seconds, self.size)))

        return [pattern]

    def fill_with(self, style: Any, mode: Any, area: Any) -> Draw:
        def draw() -> None:
            self.context.comp_op = mode
            self.context.set_fill_style(style)
            self.context.fill_rect(area)

        return draw


def upload(art: Art) -> Any:
    """Its Python binding takes pixels only from a file."""
    image = blend2d.BLImage()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "art.png")
        art.image.save(path, compress_level=0)
        image.readFromFile(str(path))
    return image


def operator(art: Art) -> Any:
    return blend2d.BLCompOp.SRC_COPY if art.is_opaque else blend2d.BLCompOp.SRC_OVER
