"""Times frames."""

import time
from collections.abc import Callable

from peers.peer import Draw

FPS = 60
# A slow contender's turn is cut off after so many seconds.
TURN_SECONDS = 0.1

# Draws the frame at a time, and gives the seconds that this took.
Contender = Callable[[float], float]


def timed(draws: list[Draw]) -> float:
    start = time.thread_time()
    for draw in draws:
        draw()
    return time.thread_time() - start


def turn(contender: Contender, start: float, frames: int) -> list[float]:
    """The times of frames that follow one another, after one that warms the caches."""
    contender(start)
    times, end = [], time.thread_time() + TURN_SECONDS
    for frame in range(1, frames + 1):
        times.append(contender(start + frame / FPS))
        if time.thread_time() > end:
            break
    return times
