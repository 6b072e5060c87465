"""cairo's image surfaces, which pixman draws."""

from collections.abc import Callable
from typing import Any

import cairocffi as cairo

from workload import Art, Fill, Pixels, Point, Size, Tiled

from .peer import Blitter, Draw, Peer, aligned_frame


class Cairo(Peer):
    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.frame = aligned_frame(size)
        self.context = cairo.Context(cairo.ImageSurface(cairo.FORMAT_ARGB32, *size, self.frame))

    def rgb(self) -> Pixels:
        return self.frame[..., 2::-1]

    def fill(self, layer: Fill) -> Draw:
        source = cairo.SolidPattern(*(level / 255 for level in layer.color))
        return self.fill_with(source, cairo.OPERATOR_SOURCE, (0, 0, *self.size))

    def blitters(self, art: Art) -> list[Blitter]:
        image, mode, context = upload(art), operator(art), self.context

        def blit(corners: list[Point]) -> Draw:
            def draw() -> None:
                context.set_operator(mode)
                for x, y in corners:
                    context.set_source_surface(image, x, y)
                    # Whole pixels keep it on its fast path, and hold all of a picture between them.
                    context.rectangle(x // 1, y // 1, width + (x % 1 > 0), height + (y % 1 > 0))
                    context.fill()

            width, height = art.image.size
            return draw

        return [blit]

    def patterns(self, layer: Tiled) -> list[Callable[[float], Draw]]:
        image, mode = upload(layer), operator(layer)

        def pattern(seconds: float) -> Draw:
            source = cairo.SurfacePattern(image)
            source.set_matrix(cairo.Matrix(*layer.matrix(seconds)).inverted())
            source.set_extend(cairo.EXTEND_REPEAT)
            source.set_filter(cairo.FILTER_NEAREST if layer.snapped else cairo.FILTER_BILINEAR)
            return self.fill_with(source, mode, layer.area(seconds, self.size))

        return [pattern]

    def fill_with(self, source: Any, mode: int, area: tuple[float, ...]) -> Draw:
        def draw() -> None:
            self.context.set_operator(mode)
            self.context.set_source(source)
            self.context.rectangle(*area)
            self.context.fill()

        return draw


def upload(art: Art) -> Any:
    return cairo.ImageSurface(cairo.FORMAT_ARGB32, *art.image.size, art.premultiplied_bgra())


def operator(art: Art) -> Any:
    return cairo.OPERATOR_SOURCE if art.is_opaque else cairo.OPERATOR_OVER
