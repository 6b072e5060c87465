"""General 2D renderers, each with every way in which it can draw a layer."""

from .blend2d import Blend2D
from .cairo import Cairo
from .peer import Peer
from .sdl import Sdl
from .skia import Skia

PEERS: dict[str, type[Peer]] = {"Skia": Skia, "Blend2D": Blend2D, "cairo": Cairo, "SDL": Sdl}
