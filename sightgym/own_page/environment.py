"""The browser-task environment. The page writes the prompt, and judges itself."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError

from sightgym.computer import (
    ACTIONS,
    Done,
    Page,
    PageEnvironment,
    PageOptions,
    PageState,
    ScriptError,
)
from sightgym.core.actions import Action, Call
from sightgym.core.arguments import read_arguments
from sightgym.core.labels import Label, Labels
from sightgym.core.options import Share, Split, Turns, explain
from sightgym.core.rules import Verdict
from sightgym.core.screen import Screen
from sightgym.core.tasks import Task
from sightgym.core.tools import Tool
from sightgym.errors import Refusal, UsageError
from sightgym.own_page.folder import Folder

SHORT_OF_SUCCESS = 0.99
STANDARD_TOOLS = {tool.NAME: tool for tool in ACTIONS}


class OwnOptions(PageOptions):
    folder: Path | None = Field(default=None, description="A static site with a task.js.")
    max_turns: Turns | None = Field(
        default=None, description="Actions per episode. Unset: the folder's, or else 20."
    )

    def resolved(self) -> Self:
        if self.folder is None:
            raise UsageError("browser-task needs folder. `sightgym new DIR` writes an example.")
        found = self.model_copy(update={"folder": self.folder.expanduser().resolve()})
        return PageOptions.resolved(found)

    def implied(self) -> Mapping[str, Any]:
        # A saved episode has both, and so opens in a report where the folder is missing.
        if not self.folder or (self.screen_size and self.max_turns):
            return {}
        return Folder(self.folder).settings.model_dump(include={"screen_size", "max_turns"})


class OwnTask(Task):
    split: Split


class Checked(BaseModel):
    """What `check` returns."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    success: StrictBool
    closeness: Share = 0
    why: str | None = None
    done: StrictBool = False
    answer: str | None = None


class OwnPage(PageEnvironment[OwnOptions, OwnTask]):
    """Use a web page of your own."""

    id = "browser-task"
    options_type = OwnOptions
    task_type = OwnTask

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {cls.id: {"folder": str(Path(__file__).with_name("template")), "num_examples": 3}}

    @cached_property
    def _folder(self) -> Folder:
        assert self.options.folder
        return Folder(self.options.folder)

    @cached_property
    def labels(self) -> Labels:
        families = self._folder.settings.families
        return Labels(self.options, families, expert=families)

    @property
    def has_solver(self) -> bool:
        return bool(self._folder.place_of("solve"))

    def prepare(self) -> None:
        len(self._folder.script)  # a missing file fails at load

    def generate(self, label: Label) -> OwnTask:
        assert self.options.max_turns
        return OwnTask(**label.fields, prompt="", budget=self.options.max_turns, split=label.split)

    def page(self, task: OwnTask) -> Page:
        return self._folder.page(task.model_dump(include={"family", "difficulty", "split"}))

    def prompt(self, task: OwnTask, state: PageState) -> str:
        if not isinstance(state.started, str) or not state.started.strip():
            raise self._mistake("start", "it must return the prompt, as text")
        self._checked(state)
        return state.started

    def is_over(self, task: OwnTask, state: PageState) -> bool:
        return self._checked(state).done

    def judge(self, task: OwnTask, state: PageState, actions: Sequence[Action]) -> Verdict:
        checked = self._checked(state)
        if not checked.success:
            why = checked.why or "check() did not report success"
            return Verdict(False, min(checked.closeness, SHORT_OF_SUCCESS), why=why)
        if checked.answer is not None and _plain(state.answer or "") != _plain(checked.answer):
            return Verdict(False, 0, why=f"the answer is {checked.answer!r}")
        return Verdict(True, 1)

    def solve(self, task: OwnTask, state: PageState) -> list[Tool]:
        if failure := state.report.get("failure"):
            raise ScriptError(failure)
        if not self.has_solver:
            raise UsageError(f"{self._folder.script_name} exports no solve(), so has no solver.")
        match state.report["next"]:
            case None:
                return [Done(answer=self._checked(state).answer or "")]
            case {"tool": str(name)} as call if name in STANDARD_TOOLS:
                tool, pixels = STANDARD_TOOLS[name], Screen(*self.screen.size)
                try:
                    arguments = read_arguments(tool, Call(name, list(call.items())), pixels)
                    return [tool.called_with(arguments, pixels)]
                except Refusal as refusal:
                    raise self._mistake("solve", str(refusal)) from None
        raise self._mistake("solve", 'it must return a call such as { tool: "click", x: 4, y: 2 }')

    def _checked(self, state: PageState) -> Checked:
        try:
            return Checked.model_validate(state.report["checked"])
        except ValidationError as error:
            problem = explain(error, Checked, "it must return { success: true or false }")
            raise self._mistake("check", str(problem)) from None

    def _mistake(self, function: str, words: str) -> ScriptError:
        place = self._folder.place_of(function) or self._folder.script_name
        return ScriptError(f"{place}: {function}(): {words.removesuffix('.')}.")


def _plain(answer: str) -> str:
    return " ".join(answer.casefold().split()).removesuffix(".")
