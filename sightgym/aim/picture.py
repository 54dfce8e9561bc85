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
from sightgym.core.png import Frame
from sightgym.core.screen import Point

PALETTE = bytes((255, 255, 255, 255, 0, 0))  # white, red


@cache
def _disc(radius: int) -> NDArray[np.uint8]:
    """Exactly the pixels that count as hits."""
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(x**2 + y**2 <= radius**2, np.uint8)


def draw_target(size: Point, task: AimTask, turn: int) -> bytes:
    frame, (x, y), radius = Frame.filled(*size, 1, value=0), task.targets[turn], task.radius
    frame.pixels[y - radius : y + radius + 1, x - radius : x + radius + 1, 0] = _disc(radius)
    return frame.encode(PALETTE)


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
