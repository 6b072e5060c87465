"""Scenes past a limit, loaded by a Python that may take 2 GB."""

import subprocess
import sys

import pytest

LOAD = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
import crankie
try:
    crankie.load("scene.toml")
except crankie.LoadError as error:
    print(error)
"""

GIF_FRAME = b",\0\0\0\0\1\0\1\0\0\2\2D\1\0"
FILES = {
    # 17 frames of 4096 by 4096.
    "long.gif": b"GIF89a\0\x10\0\x10\x80" + bytes(8) + 17 * GIF_FRAME + b";",
    "busy.svg": b"<svg xmlns='http://www.w3.org/2000/svg'>" + 500_001 * b"<g/>" + b"</svg>",
    "deep.tmx": b"<map>" + 100_000 * b"<group>",
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
@pytest.mark.parametrize(
    "keys, cause",
    [
        ("image = 'long.gif'", "1 GB"),
        ("image = 'busy.svg'", "500000 elements"),
        ("map = { file = 'deep.tmx' }", "64 deep"),
        ("text = 'a', outline = { width = 257 }", "256"),
    ],
)
def test_too_much_is_a_load_error(keys, cause, tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "scene.toml").write_text(f"layer = [{{ {keys} }}]")
    assert cause in subprocess.check_output([sys.executable, "-c", LOAD], cwd=tmp_path, text=True)
