"""An environment in one file. The file is named after the id, so that verifiers finds it."""

from collections.abc import Sequence
from random import Random

import sightgym
from sightgym import Action, Frame, Label, Screen, Step, Verdict, X, Y

SIDE = 448
SIZES = {"easy": 56, "medium": 40, "hard": 28}


class Click(sightgym.Tool):
    """Click at (x, y)."""

    x: X
    y: Y


class HalvesTask(sightgym.Task):
    left: int
    top: int
    size: int
    dark_side: int
    """0 for the left half, 1 for the right."""


class Halves(sightgym.Environment[sightgym.VisualOptions, HalvesTask, Click | None]):
    """Click the darker half of a small tile."""

    id = "halves"
    options_type = sightgym.VisualOptions
    task_type = HalvesTask
    tools = (Click,)
    screen = Screen(SIDE, SIDE)

    def generate(self, label: Label) -> HalvesTask:
        size = SIZES[label.difficulty]

        def draft(rng: Random) -> dict[str, int]:
            left, top = rng.randrange(SIDE - 2 * size), rng.randrange(SIDE - size)
            return {"left": left, "top": top, "dark_side": rng.randrange(2)}

        prompt = f"Click the darker half of the tile. {self.screen.describe()}"
        return HalvesTask(**label.fields, prompt=prompt, budget=1, size=size, **label.draw(draft))

    async def begin(self, task: HalvesTask) -> None:
        return None  # the state: the click, once there is one

    async def step(self, task: HalvesTask, state: Click | None, call: Click) -> Step[Click | None]:
        return Step(call, "Clicked.", ends="answered")

    async def picture(self, task: HalvesTask, state: Click | None) -> bytes:
        frame = Frame.filled(SIDE, SIDE, channels=1, value=255)
        for side in (0, 1):
            left, shade = task.left + side * task.size, 90 if side == task.dark_side else 170
            frame.pixels[task.top : task.top + task.size, left : left + task.size] = shade
        return frame.encode()

    def judge(self, task: HalvesTask, state: Click | None, actions: Sequence[Action]) -> Verdict:
        hit = state is not None and (
            (state.x - task.left) // task.size == task.dark_side
            and (state.y - task.top) // task.size == 0
        )
        return Verdict(hit, closeness=hit, why="" if hit else "missed the darker half")

    def solve(self, task: HalvesTask, state: Click | None) -> list[Click]:
        middle = task.size // 2
        return [Click(x=task.left + task.dark_side * task.size + middle, y=task.top + middle)]


load_environment, __getattr__, __all__ = sightgym.loader(Halves)
