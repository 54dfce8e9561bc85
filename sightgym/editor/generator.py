"""Turns a label into a scene with its edits, and those into a task."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from sightgym.computer import Done
from sightgym.core.labels import Label
from sightgym.core.tools import Tool
from sightgym.editor.draft import Draft, Unfit
from sightgym.editor.edits import Edit
from sightgym.editor.families import FAMILIES
from sightgym.editor.interface import DESELECT, TOOLBAR, Route, tool
from sightgym.editor.tasks import EditorTask, Goal

EDITS = {"easy": (1, 1), "medium": (2, 3), "hard": (4, 6), "expert": (8, 11)}
# The same for every task of a difficulty, so that a budget tells nothing.
BUDGETS = {"easy": 15, "medium": 35, "hard": 65, "expert": 110}
FEWEST_EXPERT_ACTIONS = 20
TOOLS = [tool(kind) for kind in TOOLBAR]


@dataclass(frozen=True)
class Design:
    draft: Draft
    edits: Sequence[Edit]
    """In the order in which they are made."""
    prompt: str

    @property
    def solution(self) -> Route:
        return joined(edit.route for edit in self.edits)


def design_for(label: Label) -> Design:
    family = FAMILIES[label.family]

    def attempt(rng: Random) -> Design | None:
        count = rng.randint(*EDITS[label.difficulty])
        draft = Draft(rng, unsettled=family.unsettles if count > 1 else ())
        try:
            if family.scenes:
                draft.one(family.scenes)(draft)
            edits = family.edits(draft, count)
        except Unfit:
            return None
        prompt = f"{family.prompt or _request(edits)}\nLeave everything else as it is."
        design = Design(draft, sorted(edits, key=lambda edit: edit.stage), prompt)
        is_short = label.difficulty == "expert" and len(design.solution) <= FEWEST_EXPERT_ACTIONS
        repeats = len({edit.sentence for edit in edits}) < count
        return None if is_short or repeats else design

    def content(design: Design) -> object:
        return [(each.text, each.fill, *each.box) for each in design.draft.shapes.values()]

    return label.draw(attempt, content)


def _request(edits: Sequence[Edit]) -> str:
    if len(edits) == 1:
        how = " Give just the answer, with done." if edits[0].answer else ""
        return edits[0].sentence + how
    opening = "Make these edits:"
    if edits[0].answer:
        opening = "Answer with done: just the answers, in order, separated by semicolons."
    return "\n".join([opening, *(f"{at}. {edit.sentence}" for at, edit in enumerate(edits, 1))])


def joined(routes: Iterable[Route]) -> Route:
    """One route after another, and then `Done` with all their answers."""
    calls: list[Tool] = []
    answers = []
    for route in routes:
        answers += [call.answer for call in route if isinstance(call, Done)]
        if actions := [call for call in route if not isinstance(call, Done)]:
            # Choosing a tool lets go of the selection too.
            calls += [DESELECT] * bool(calls and actions[0] not in TOOLS) + actions
    return [*calls, Done(answer="; ".join(answers))]


def task_for(label: Label, budget: int | None = None) -> EditorTask:
    design = design_for(label)
    return EditorTask(
        **label.fields,
        prompt=design.prompt,
        budget=budget or BUDGETS[label.difficulty],
        theme="dark" if design.draft.dark else "light",
        shapes=tuple(design.draft.shapes.values()),
        goals=tuple(
            Goal(sentence=edit.sentence, wants=tuple(edit.wants), answer=edit.answer)
            for edit in design.edits
        ),
        solution=tuple(
            (call.NAME, call.model_dump(exclude_defaults=True)) for call in design.solution
        ),
        searchable=False,
    )
