"""Reads a scene as a programmer would prepare it for a general renderer.

Art is scaled once, and its clear rows are cut off. Only the keys in `SCENE_KEYS` and `LAYER_KEYS`
are understood.
"""

import json
import math
import tempfile
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import crankie
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

SCENE_KEYS = {"size", "filter", "background", "layer"}
LAYER_KEYS = {"image", "gradient", "scatter", "repeat", "offset", "velocity", "scale", "angle"}
GRADIENT_WIDTH = 128

Pixels = NDArray[np.uint8]
Point = tuple[float, float]
Size = tuple[int, int]


@dataclass(frozen=True)
class Fill:
    color: tuple[int, ...]


@dataclass(frozen=True)
class Art:
    """A picture that moves at a steady speed. Its alpha is straight."""

    image: Image.Image
    offset: Point
    velocity: Point
    snapped: bool

    @property
    def is_opaque(self) -> bool:
        return bool(np.asarray(self.image)[..., 3].min() == 255)

    def origin(self, seconds: float) -> Point:
        x, y = (at + speed * seconds for at, speed in zip(self.offset, self.velocity, strict=True))
        return (math.floor(x + 0.5), math.floor(y + 0.5)) if self.snapped else (x, y)

    def premultiplied_bgra(self) -> Pixels:
        return np.ascontiguousarray(np.asarray(self.image.convert("RGBa"))[..., [2, 1, 0, 3]])


@dataclass(frozen=True)
class Tiled(Art):
    """It repeats along x. If it is turned, it repeats along y too."""

    repeats_y: bool
    angle: float

    @property
    def stays_on_pixels(self) -> bool:
        """Whether a blit can draw it."""
        stands = self.velocity == (0, 0) and all(at == int(at) for at in self.offset)
        return not self.angle and (self.snapped or stands)

    def corners(self, seconds: float, size: Size) -> list[Point]:
        (x, y), (width, height) = map(int, self.origin(seconds)), self.image.size
        tops = range(-(-y % height), size[1], height) if self.repeats_y else [y]
        return [(left, top) for top in tops for left in range(-(-x % width), size[0], width)]

    def matrix(self, seconds: float) -> tuple[float, ...]:
        """From the picture to the frame: the images of x, of y and of the origin."""
        turn = complex(math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle)))
        pivot = complex(*self.offset) + complex(*self.image.size) / 2
        origin = pivot + turn * (complex(*self.origin(seconds)) - pivot)
        return turn.real, turn.imag, -turn.imag, turn.real, origin.real, origin.imag

    def area(self, seconds: float, size: Size) -> tuple[float, float, float, float]:
        """The left, top, width and height of what it covers."""
        if self.repeats_y:
            return 0, 0, *size
        return 0, self.origin(seconds)[1], size[0], self.image.height

    def variants(self, size: Size) -> list["Tiled"]:
        """Itself and, as some renderers like long rows, a narrow tile repeated across the frame."""
        copies = size[0] // self.image.width
        if copies < 2 or self.angle:
            return [self]
        wide = np.tile(np.asarray(self.image), (1, copies, 1))
        return [self, replace(self, image=Image.fromarray(wide))]


@dataclass(frozen=True)
class Scattered(Art):
    """Copies at `places`, in an area of the frame's size that repeats."""

    places: list[Point]

    def corners(self, seconds: float, size: Size) -> list[Point]:
        """Back to front."""
        wrapped = (np.array(self.places) + self.origin(seconds)) % size
        laps = np.array([(0, 0), (-1, 0), (0, -1), (-1, -1)]) * size
        corners = (wrapped + laps[:, None]).reshape(-1, 2)
        x, y = corners[(corners + self.image.size > 0).all(axis=1)].T
        return [(float(x[index]), float(y[index])) for index in np.lexsort((x, y))]


Layer = Fill | Tiled | Scattered


@dataclass(frozen=True)
class Workload:
    size: Size
    layers: list[Layer]


def read(path: Path) -> Workload:
    scene = tomllib.loads(path.read_text(encoding="utf-8"))
    unknown = (set(scene) - SCENE_KEYS).union(*(set(one) - LAYER_KEYS for one in scene["layer"]))
    if unknown:
        raise SystemExit(f"{path}: the peers cannot draw {', '.join(sorted(unknown))}")
    size, snapped = tuple(scene["size"]), scene.get("filter") == "nearest"
    layers = [read_layer(keys, path.parent, size, snapped) for keys in scene["layer"]]
    if "background" in scene:
        layers.insert(0, Fill(ImageColor.getrgb(scene["background"])))
    return Workload(size, layers)


def read_layer(keys: dict[str, Any], folder: Path, size: Size, snapped: bool) -> Layer:
    (x, y), velocity = keys.get("offset", (0, 0)), tuple(keys.get("velocity", (0, 0)))
    if "gradient" in keys:
        return Tiled(gradient(keys["gradient"], size[1]), (0, 0), (0, 0), snapped, False, 0)
    if "scatter" in keys:
        [name] = keys["scatter"]["images"]
        image = Image.open(folder / name).convert("RGBA")
        places, box = scattered_places(keys["scatter"], image.size, size), bounds(image)
        return Scattered(image.crop(box), (x + box[0], y + box[1]), velocity, snapped, places)
    image = Image.open(folder / keys["image"]).convert("RGBA")
    width, height = (round(side * keys.get("scale", 1)) for side in image.size)
    resampling = Image.Resampling.NEAREST if snapped else Image.Resampling.BILINEAR
    image, repeats_y = image.resize((width, height), resampling), keys.get("repeat") != "x"
    if not repeats_y:
        _, top, _, bottom = bounds(image)
        image, y = image.crop((0, top, width, bottom)), y + top
    return Tiled(image, (x, y), velocity, snapped, repeats_y, keys.get("angle", 0))


def bounds(image: Image.Image) -> tuple[int, int, int, int]:
    return image.getbbox() or (0, 0, 1, 1)


def gradient(colors: list[str], height: int) -> Image.Image:
    """A narrow tile, which stays in the processor's cache and so beats a gradient shader."""
    stops, rows = np.linspace(0, height, len(colors)), np.arange(height) + 0.5
    channels = np.array([ImageColor.getcolor(color, "RGBA") for color in colors]).T
    column = np.stack([np.interp(rows, stops, levels) for levels in channels], axis=1)
    return Image.fromarray(np.tile(column.round().astype(np.uint8)[:, None], (GRADIENT_WIDTH, 1)))


def scattered_places(scatter: dict[str, Any], picture: Size, size: Size) -> list[Point]:
    """Has crankie draw a dot for the top-left of each picture, and finds the dots."""
    dot = Image.new("RGBA", picture)
    dot.putpixel((0, 0), (1, 0, 0, 255))
    layer = {"scatter": scatter | {"images": ["dot.png"]}, "blend": "add"}
    frame = np.zeros((size[1], size[0], 4), np.uint8)
    with tempfile.TemporaryDirectory() as folder:
        dot.save(Path(folder, "dot.png"))
        path = Path(folder, "dots.json")
        path.write_text(json.dumps({"size": size, "filter": "nearest", "layer": [layer]}))
        crankie.load(path).render(frame)
    dots = np.argwhere(frame[..., 0])
    return [(x, y) for y, x in dots.tolist() for _ in range(frame[y, x, 0])]
