"""Times a frame of crankie beside those of the peers, and checks that their pictures agree."""

import statistics
from pathlib import Path

import crankie
import numpy as np

import workload
from peers import PEERS
from peers.peer import Peer, Way, aligned_frame
from timing import Contender, timed, turn
from workload import Pixels, Workload

# It leaves every moving layer between two pixels.
START = 1.013
ROUNDS, TURN_FRAMES = 5, 40
# The frames by which a peer's way for a layer is chosen.
TRIAL_FRAMES = 5
# In levels of 255: over the frame, and over the worst square of 32 pixels.
MAX_MEAN_DIFFERENCE, MAX_LOCAL_DIFFERENCE = 0.6, 6.0
SQUARE = 32


def in_ways(ways: list[Way]) -> Contender:
    def frame(seconds: float) -> float:
        overhead = timed([way.miss(seconds) for way in ways])
        return timed([way.draw(seconds) for way in ways]) - overhead

    return frame


def at_its_best(peer: Peer, scene: Workload, frames: int) -> Contender | None:
    """Draws each layer in the quickest of the peer's ways. It is None if a layer has no way."""
    ways = [peer.ways(layer) for layer in scene.layers]
    if not all(ways):
        return None

    def quickest(ways: list[Way]) -> Way:
        if len(ways) == 1:
            return ways[0]
        return min(ways, key=lambda way: min(turn(in_ways([way]), START, frames)))

    return in_ways([quickest(own) for own in ways])


def check_picture(name: str, picture: Pixels, expected: Pixels) -> None:
    difference = np.abs(picture.astype(np.int16) - expected)
    rows, columns = (side // SQUARE for side in difference.shape[:2])
    squares = difference[: rows * SQUARE, : columns * SQUARE].reshape(rows, SQUARE, columns, -1)
    mean, local = difference.mean(), squares.mean(axis=(1, 3)).max()
    if mean > MAX_MEAN_DIFFERENCE or local > MAX_LOCAL_DIFFERENCE:
        raise SystemExit(f"{name} differs from crankie by {mean:.2f} levels, in places {local:.1f}")


def measure(path: Path, is_quick: bool) -> dict[str, float]:
    """The median milliseconds of a frame, for crankie, a plain copy and each peer that can draw it."""
    scene, backdrop = workload.read(path), crankie.load(path)
    frame, source = aligned_frame(scene.size), aligned_frame(scene.size)

    def ours(seconds: float) -> float:
        return timed([lambda: backdrop.seek(seconds), lambda: backdrop.render(frame)])

    ours(START)
    source[:] = frame
    contenders: dict[str, Contender] = {
        "crankie": ours,
        "copy": lambda _: timed([lambda: np.copyto(frame, source)]),
    }
    for name, kind in PEERS.items():
        peer = kind(scene.size)
        if contender := at_its_best(peer, scene, 1 if is_quick else TRIAL_FRAMES):
            contender(START)
            check_picture(f"{path.stem}: {name}", peer.rgb(), source[..., :3])
            contenders[name] = contender
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for index in range(1 if is_quick else ROUNDS):
        for name, contender in contenders.items():
            times[name] += turn(contender, START + index, 1 if is_quick else TURN_FRAMES)
    return {name: 1000 * statistics.median(own) for name, own in times.items()}
