"""The installed module, against `crankie render` and known values.

CRANKIE names the command, and HOST_SCENES the program that writes the scenes of every host.
"""

import copy
import json
import os
import re
import runpy
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pygame
import pytest

import crankie

CHECKOUT = Path(__file__).parents[3]
EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.py"))
os.environ["SDL_VIDEODRIVER"] = "dummy"


@pytest.fixture
def scene(tmp_path):
    def load(text):
        (tmp_path / "场景.toml").write_text(text, encoding="utf-8")
        return crankie.load(tmp_path / "场景.toml")

    return load


def rgba(surface):
    width, height = surface.get_size()
    return np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8).reshape(height, width, 4)


def pixel(backdrop):
    array = np.zeros((2, 2, 4), np.uint8)
    backdrop.draw(array)
    return tuple(array[0, 0])


def test_the_host_scenes_match_the_command_on_every_kind_of_target(tmp_path):
    subprocess.run([os.environ["HOST_SCENES"], tmp_path], check=True)
    scenes = json.loads((tmp_path / "index.json").read_text())
    assert len(scenes) > 20
    for each in scenes:
        (width, height), (x, y), path = each["size"], each["camera"], tmp_path / each["file"]
        view = [f"--time={each['time']}", f"--camera={x},{y}", f"--zoom={each['zoom']}"]
        out = tmp_path / "expected.png"
        subprocess.run([os.environ["CRANKIE"], "render", path, "-o", out, *view], check=True)
        expected = rgba(pygame.image.load(out))
        backdrop = crankie.load(path)
        backdrop.seek(each["time"])
        backdrop.set_camera(x, y)
        backdrop.set_zoom(each["zoom"])
        array = np.zeros((height, width, 4), np.uint8)
        backdrop.draw(array)
        assert np.abs(array.astype(int) - expected).max() <= 1, each["name"]
        for flags in [0, pygame.SRCALPHA]:
            surface = pygame.Surface((width, height), flags, 32)
            backdrop.draw(surface)
            assert np.array_equal(rgba(surface), array), each["name"]
            assert not surface.get_locked()


def test_draw_goes_over_straight_alpha_and_render_replaces(scene):
    backdrop = scene("layer = [{ color = '#ff000080' }]")
    surface = pygame.Surface((2, 2), pygame.SRCALPHA, 32)
    for before, after in [
        ((0, 0, 0, 0), (255, 0, 0, 128)),
        ((0, 0, 255, 255), (128, 0, 127, 255)),
        ((0, 0, 255, 128), (170, 0, 85, 192)),
    ]:
        surface.fill(before)
        backdrop.draw(surface)
        assert tuple(surface.get_at((1, 1))) == pytest.approx(after, abs=1)
    backdrop.render(surface)
    assert surface.get_at((1, 1)) == (255, 0, 0, 128)


def test_a_part_of_a_surface_or_array_is_drawn_in_place(scene):
    backdrop = scene("background = 'red'")
    expected = np.zeros((4, 5, 4), np.uint8)
    expected[2:, 3:] = (255, 0, 0, 255)
    surface, array = pygame.Surface((5, 4), pygame.SRCALPHA, 32), np.zeros((4, 5, 4), np.uint8)
    backdrop.draw(surface.subsurface((3, 2, 2, 2)))
    backdrop.draw(array[2:, 3:])
    assert np.array_equal(rgba(surface), expected) and np.array_equal(array, expected)
    raw = bytearray(8)
    backdrop.draw(memoryview(raw).cast("B", (1, 2, 4)))
    assert raw == bytes([255, 0, 0, 255] * 2)


def test_a_wrong_target_is_refused(scene):
    backdrop, array = scene("background = 'red'"), np.zeros((4, 4, 4), np.uint8)
    for target, words in [
        (pygame.Surface((4, 4), 0, 24), "32 bits"),
        (array[:, :, :3], "× 4"),
        (array.astype(float), "uint8"),
        (array[::-1], "side by side"),
        (array[:, ::2], "side by side"),
        (array[:0], "size"),
        (np.frombuffer(bytes(64), np.uint8).reshape(4, 4, 4), "read-only"),
    ]:
        with pytest.raises(ValueError, match=words):
            backdrop.draw(target)
    with pytest.raises(TypeError, match="Surface"):
        backdrop.draw([1, 2])
    assert not array.any()


def test_settings_ramp_and_none_restores(scene):
    backdrop = scene("""
        params = { dim = 1, light = "white" }
        layer = [{ name = "a", color = "white", tint = { by = "light" }, opacity = { by = "dim" } }]
    """)
    backdrop.set_param("light", pygame.Color(0, 255, 0))
    backdrop.set_param("dim", 0, ramp=4)
    backdrop.set_camera(8, 4, ramp=2)
    backdrop.step(1)
    assert (backdrop.param("dim"), backdrop.param("light")) == (0.75, (0, 255, 0, 255))
    assert (pixel(backdrop), backdrop.camera) == ((0, 255, 0, 191), (4, 2))
    before = copy.copy(backdrop)
    backdrop.set_param("dim", None)
    backdrop.set_camera(None)
    backdrop.set_haze("a", "blue")
    assert (pixel(backdrop), backdrop.camera) == ((0, 0, 255, 255), (0, 0))
    assert pixel(before) == (0, 255, 0, 191)
    backdrop.fade_to(scene("background = 'red'"), 2)
    backdrop.step(1)
    assert backdrop.fading and pixel(backdrop) == pytest.approx((128, 0, 127, 255), abs=1)


def test_a_preload_takes_several_calls_for_a_large_picture_and_draws_nothing(scene, tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (1100, 1100, 3), np.uint8)
    pygame.image.save(pygame.surfarray.make_surface(noise), tmp_path / "noise.png")
    playing, following = scene("background = 'red'"), scene("[[layer]]\nimage = 'noise.png'")
    frame = np.full((4, 4, 4), 7, np.uint8)
    assert [playing.preload(following, frame) for _ in range(2)] == [False, True]
    assert (frame == 7).all()
    playing.fade_to(following, 0)
    playing.render(frame)
    assert (frame[..., :3] == noise[:4, :4].swapaxes(0, 1)).all()


def test_queries_are_for_the_last_draw():
    backdrop = crankie.load(CHECKOUT / "scenes/side-scroller/scene.toml")
    backdrop.draw(pygame.Surface((1600, 900), 0, 32))
    backdrop.step(2)
    moved, _ = backdrop.travelled("ground")
    assert moved < 0 and backdrop.visible_rect() == (0, 0, 800, 450)
    assert backdrop.to_screen(pygame.Vector2(10, 20), "ground") == (2 * (10 + moved), 40)
    assert backdrop.from_screen((20, 40)) == (10, 20)
    backdrop.hand_over("hills", "ground", backdrop)
    assert not backdrop.is_handed_over("hills")


def test_faults_are_ordinary_exceptions_and_warnings(scene):
    with pytest.raises(crankie.LoadError, match=r"(?s)场景.toml:2:.*gone.png"):
        scene("[[layer]]\nimage = 'gone.png'")
    backdrop = scene("layer = [{ name = 'sky', color = 'red' }]")
    with pytest.raises(ValueError, match="did you mean `sky`"):
        backdrop.set_opacity("skyy", 1)
    with pytest.raises(ValueError, match="time"):
        backdrop.step(float("nan"))
    with pytest.raises(TypeError, match="colour"):
        backdrop.set_tint("sky", (1, 2))
    with pytest.warns(UserWarning, match="No Such Face"):
        scene("layer = [{ text = 'Hi', font = 'No Such Face' }]")


def test_other_threads_run_during_a_draw(scene):
    backdrop, array = scene("background = 'red'"), np.zeros((512, 512, 4), np.uint8)
    go, interval = threading.Event(), sys.getswitchinterval()
    other = threading.Thread(target=lambda: go.wait() and backdrop.step(1))
    other.start()
    # Now only a call that gives the GIL up lets the other thread run.
    sys.setswitchinterval(1000)
    try:
        go.set()
        assert any(backdrop.draw(array) or backdrop.time == 1 for _ in range(100_000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_an_example_plays_until_it_is_closed(example, monkeypatch):
    space = {"key": pygame.K_SPACE}
    events = [(pygame.KEYDOWN, space), (pygame.KEYUP, space)]

    def flip():
        pygame.event.post(pygame.event.Event(*events.pop(0) if events else (pygame.QUIT,)))

    monkeypatch.chdir(CHECKOUT)
    monkeypatch.setattr(pygame.display, "flip", flip)
    screen = runpy.run_path(example)["screen"]
    assert len(np.unique(rgba(screen).view(np.uint32))) > 100
    pygame.quit()


def test_the_guide_shows_the_examples():
    shown = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/python.md").read_text(), re.DOTALL)
    lines = {line.strip() for path in EXAMPLES for line in path.read_text().splitlines()}
    assert shown and {line.split("  #")[0].strip() for line in "".join(shown).splitlines()} <= lines
