"""An outside environment with every kind of action, and no review of its own."""

import sightgym
from sightgym import Frame, Position, ReplyFormat, Step, Task, Tool, Verdict
from sightgym.computer.actions import ACTIONS


class Trace(Tool):
    """Draw a path."""

    points: list[Position]


class DeskOptions(sightgym.PointerOptions):
    def implied(self):
        return {"screen_size": (500, 500)}


class Desk(sightgym.Environment):
    """Nothing happens on it."""

    id = "desk"
    options_type = DeskOptions
    task_type = Task
    tools = (*ACTIONS, Trace)
    reply_format = ReplyFormat("native", many_calls=True)

    def __init__(self, options):
        super().__init__(options)
        self.screen = self.options.screen

    def generate(self, label):
        return Task(id="sit", family="desk", difficulty="easy", prompt="Sit.", budget=20)

    async def begin(self, task):
        return 0

    async def step(self, task, state, call):
        return Step(state + 1, "Done.", new_picture=True, observed={"calls": state + 1})

    async def picture(self, task, state):
        return Frame.filled(*self.screen.size, 1, 255 - state).encode()

    def judge(self, task, state, actions):
        return Verdict(False, 0)
