"""Times frames beside pygame's best blits, in turns: `python benches/blits.py SCENE...`.

It takes scenes whose layers are images that repeat along x, at one scale each.
"""

import statistics
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

import pygame

import crankie

ROUNDS, FRAMES = 4, 15
Draw = Callable[[float], None]


def blits(path: Path, screen: pygame.Surface, premultiplied: bool, rle: bool) -> Draw:
    """Each layer is scaled once, cropped to what is not clear, and opaque where it can be."""
    layers = []
    for layer in tomllib.loads(path.read_text())["layer"]:
        art = pygame.image.load(path.parent / layer["image"]).convert_alpha()
        art = pygame.transform.smoothscale_by(art, layer.get("scale", 1))
        period, box = art.get_width(), art.get_bounding_rect()
        art, flags = art.subsurface(box).copy(), 0
        if pygame.mask.from_surface(art, 254).count() == box.w * box.h:
            art = art.convert()
        elif premultiplied:
            art, flags = art.premul_alpha(), pygame.BLEND_PREMULTIPLIED
        elif rle:
            art.set_alpha(255, pygame.RLEACCEL)
        layers.append(
            (art, flags, period, box.move(layer.get("offset", (0, 0))), layer["velocity"])
        )

    def draw(seconds: float) -> None:
        for art, flags, period, box, (speed, _) in layers:
            for x in range(round(speed * seconds) % period - period, screen.get_width(), period):
                screen.blit(art, box.move(x, 0), None, flags)

    return draw


def compare(path: Path, screen: pygame.Surface) -> None:
    backdrop = crankie.load(path)

    def ours(seconds: float) -> None:
        backdrop.seek(seconds)
        backdrop.draw(screen)

    ways = {
        "crankie": ours,
        "blit": blits(path, screen, premultiplied=False, rle=False),
        "premultiplied": blits(path, screen, premultiplied=True, rle=False),
        "RLE": blits(path, screen, premultiplied=False, rle=True),
    }
    times: dict[str, list[float]] = {name: [] for name in ways}
    for turn in range(ROUNDS):
        for name, draw in ways.items():
            for frame in range(FRAMES):
                start = time.perf_counter()
                draw(turn + frame / 60)
                times[name].append(1000 * (time.perf_counter() - start))
    medians = {name: statistics.median(each) for name, each in times.items()}
    best = min(median for name, median in medians.items() if name != "crankie")
    figures = ", ".join(f"{name} {median:.2f} ms" for name, median in medians.items())
    print(f"{path.name}: {figures}; {best / medians['crankie']:.1f}x")


if __name__ == "__main__":
    display = pygame.display.set_mode((1920, 1080))
    for scene in sys.argv[1:]:
        compare(Path(scene), display)
