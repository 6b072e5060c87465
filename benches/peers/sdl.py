"""SDL's software blits, and the vectorised ones that pygame-ce adds."""

import os

import numpy as np

from workload import Art, Fill, Pixels, Point, Size

from .peer import Blitter, Draw, Peer

os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_VIDEODRIVER="dummy")

import pygame


class Sdl(Peer):
    filters = False

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.frame = pygame.display.set_mode(size, depth=32)

    def rgb(self) -> Pixels:
        return np.asarray(pygame.surfarray.array3d(self.frame)).swapaxes(0, 1)

    def fill(self, layer: Fill) -> Draw:
        return lambda: self.frame.fill(layer.color)

    def blitters(self, art: Art) -> list[Blitter]:
        image = pygame.image.frombytes(art.image.tobytes(), art.image.size, "RGBA").convert_alpha()
        if art.is_opaque:
            return [self.blitter(image.convert())]
        run_length = image.copy()
        run_length.set_alpha(255, pygame.RLEACCEL)
        premultiplied = self.blitter(image.premul_alpha(), pygame.BLEND_PREMULTIPLIED)
        return [self.blitter(image), self.blitter(run_length), premultiplied]

    def blitter(self, image: pygame.Surface, flags: int = 0) -> Blitter:
        def blit(corners: list[Point]) -> Draw:
            blits = [(image, (int(x), int(y))) for x, y in corners]
            return lambda: self.frame.fblits(blits, flags)

        return blit
