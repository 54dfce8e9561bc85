"""What the model sees, and the demo pictures of its clicks."""

import io
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from sightgym.aim.rubric import hits
from sightgym.aim.tasks import AimTask
from sightgym.core.options import EXPERT
from sightgym.core.png import Frame
from sightgym.core.screen import Point

WHITE, RED, ORANGE = range(3)
PALETTE = bytes((255, 255, 255, 255, 0, 0, 255, 150, 0))
FLAW = 3  # px: the width of a hole or a notch


@cache
def _sprites(radius: int) -> list[NDArray[np.uint8]]:
    """The target, whose pixels are exactly those that count as hits, and then its look-alikes."""
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    disc, hole = x**2 + y**2 <= radius**2, np.maximum(abs(x), abs(y)) <= FLAW // 2
    notch = (abs(x) <= FLAW // 2) & (y > radius - FLAW - 1)
    flaws = [hole, *(np.rot90(notch, turns) for turns in range(4))]
    reds = [disc, *(disc & ~flaw for flaw in flaws), abs(x) + abs(y) <= radius + 1]
    shapes = [*(RED * shape for shape in reds), ORANGE * disc]
    return [shape.astype(np.uint8) for shape in shapes]


def draw_target(size: Point, task: AimTask, turn: int) -> bytes:
    frame, radius = Frame.filled(*size, channels=1, value=WHITE), task.radius
    pixels, sprites = frame.pixels[..., 0], _sprites(radius)
    crowd = _crowd(size, task.targets[turn], radius) if task.difficulty == EXPERT else []
    for x, y, sprite in [(*task.targets[turn], 0), *crowd]:
        pixels[y - radius : y + radius + 1, x - radius : x + radius + 1] = sprites[sprite]
    return frame.encode(PALETTE)


def _crowd(size: Point, target: Point, radius: int) -> list[list[int]]:
    """Each look-alike's x, y and sprite: a shaken grid, in which the target has its cell too."""
    rng, cell, shake = np.random.default_rng(target), 5 * radius, radius + 1
    origin = target - rng.integers(-shake, shake, 2, endpoint=True)
    reach = max(size) // cell + 1
    steps = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    centres = origin + cell * steps + rng.integers(-shake, shake, steps.shape, endpoint=True)
    shown = steps.any(1) & ((radius <= centres) & (centres < np.subtract(size, radius))).all(1)
    kinds = rng.integers(1, len(_sprites(radius)), shown.sum())
    return list(np.column_stack([centres[shown], kinds]).tolist())


def save_clicks(output: Path, size: Point, task: AimTask, clicks: Sequence[Point | None]) -> None:
    """One picture per turn, in a new folder, since several rollouts may play one task at once."""
    folder = Path(tempfile.mkdtemp(prefix=task.id.replace("/", "-") + "-", dir=output))
    for turn, (target, click) in enumerate(zip(task.targets, clicks), 1):
        image = Image.open(io.BytesIO(draw_target(size, task, turn - 1))).convert("RGB")
        if click:
            pen = ImageDraw.Draw(image)
            pen.line((target, click), "black")
            pen.circle(click, 7, fill="#1f5fe0", outline="white", width=2)
        result = "hit" if hits(click, target, task.radius) else "miss" if click else "no-click"
        image.save(folder / f"turn-{turn:03}-{result}.png", compress_level=1)
