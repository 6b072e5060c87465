"""Skia's raster back end."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import skia
from PIL import ImageOps

from workload import Art, Fill, Pixels, Point, Scattered, Size, Tiled

from .peer import Blitter, Draw, Peer, aligned_frame

BGRA = skia.kBGRA_8888_ColorType


class Skia(Peer):
    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.frame = aligned_frame(size)
        self.surface = skia.Surface(self.frame, colorType=BGRA, alphaType=skia.kPremul_AlphaType)
        self.canvas = self.surface.getCanvas()

    def rgb(self) -> Pixels:
        return self.frame[..., 2::-1]

    def fill(self, layer: Fill) -> Draw:
        color = skia.Color(*layer.color)
        return lambda: self.canvas.clear(color)

    def blitters(self, art: Art) -> list[Blitter]:
        # Between pixels, Skia filters a picture's edges only if it has a clear border.
        border = int(isinstance(art, Scattered) and not art.snapped)
        image = upload(replace(art, image=ImageOps.expand(art.image, border)))
        options = sampling(art)

        def blit(corners: list[Point]) -> Draw:
            places = [(x - border, y - border) for x, y in corners]
            return lambda: [self.canvas.drawImage(image, x, y, options) for x, y in places]

        return [blit]

    def patterns(self, layer: Tiled) -> list[Callable[[float], Draw]]:
        image, repeat = upload(layer), skia.TileMode.kRepeat

        def pattern(seconds: float) -> Draw:
            xx, yx, xy, yy, x, y = layer.matrix(seconds)
            matrix = skia.Matrix.MakeAll(xx, xy, x, yx, yy, y, 0, 0, 1)
            paint = skia.Paint(Shader=image.makeShader(repeat, repeat, sampling(layer), matrix))
            area = skia.Rect.MakeXYWH(*layer.area(seconds, self.size))
            return lambda: self.canvas.drawRect(area, paint)

        return [pattern]


def upload(art: Art) -> Any:
    alpha = skia.kOpaque_AlphaType if art.is_opaque else skia.kPremul_AlphaType
    return skia.Image.fromarray(art.premultiplied_bgra(), BGRA, alpha)


def sampling(art: Art) -> Any:
    mode = skia.FilterMode.kNearest if art.snapped else skia.FilterMode.kLinear
    return skia.SamplingOptions(mode)
