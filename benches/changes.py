"""Times crankie's worst frame while a scene starts, zooms, is resized or gives way to another."""

import statistics
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

import crankie
import numpy as np

from peers.peer import aligned_frame
from timing import FPS, timed
from workload import Pixels

# Each change takes this many frames, and as many follow it, in which pictures become exact again.
FRAMES = 90

# Before each frame it changes the scene in play, and gives the part of the frame to draw into.
Change = Callable[[crankie.Backdrop, Path, Pixels], Iterator[Pixels]]


def shrunk(frame: Pixels, share: float) -> Pixels:
    return frame[: round(share * frame.shape[0]), : round(share * frame.shape[1])]


def zoom_to(zoom: float) -> Change:
    def change(backdrop: crankie.Backdrop, _: Path, frame: Pixels) -> Iterator[Pixels]:
        backdrop.set_zoom(zoom, ramp=FRAMES / FPS)
        return iter([frame] * 2 * FRAMES)

    return change


def drag(_: crankie.Backdrop, __: Path, frame: Pixels) -> Iterator[Pixels]:
    return (shrunk(frame, max(0.5, 1 - index / FRAMES / 2)) for index in range(2 * FRAMES))


def jump(_: crankie.Backdrop, __: Path, frame: Pixels) -> Iterator[Pixels]:
    return iter([shrunk(frame, 2 / 3)] * 3)


def fade_in(seconds: float) -> Change:
    def change(backdrop: crankie.Backdrop, path: Path, frame: Pixels) -> Iterator[Pixels]:
        backdrop.fade_to(crankie.load(path), seconds)
        return iter([frame] * (2 * FRAMES if seconds else 3))

    return change


def preloaded_cut(backdrop: crankie.Backdrop, path: Path, frame: Pixels) -> Iterator[Pixels]:
    def frames(following: crankie.Backdrop) -> Iterator[Pixels]:
        while not backdrop.preload(following, frame):
            yield frame
        backdrop.fade_to(following, 0)
        yield from [frame] * 3

    return frames(crankie.load(path))


CHANGES: dict[str, Change] = {
    "zoom in": zoom_to(2),
    "zoom out": zoom_to(0.3),
    "drag to half size": drag,
    "cross-fade": fade_in(FRAMES / FPS),
    "preloaded cut": preloaded_cut,
    "jump to 2/3 size": jump,
    "cut": fade_in(0),
}


def play(path: Path, change: Change, frame: Pixels) -> list[float]:
    backdrop = crankie.load(path)
    backdrop.render(frame)
    targets = change(backdrop, path, frame)
    ends = [time.thread_time()]
    for target in targets:
        backdrop.step(1 / FPS)
        backdrop.render(target)
        ends.append(time.thread_time())
    return [end - start for start, end in pairwise(ends)]


def measure(path: Path, repeats: int) -> Iterator[tuple[str, float, float]]:
    """For each change, its name, and its worst frame in milliseconds and in plain copies.

    The work is the same in each repeat, so a frame counts with its best time.
    """
    width, height = crankie.load(path).size or (1920, 1080)
    frame, source = (aligned_frame((round(width), round(height))) for _ in range(2))
    source[:] = 1
    for name, change in CHANGES.items():
        worst = np.min([play(path, change, frame) for _ in range(repeats)], axis=0).max()
        copy = statistics.median(timed([lambda: np.copyto(frame, source)]) for _ in range(50))
        yield name, 1000 * worst, worst / copy
