"""The tree environment. Its state is the answer, once there is one."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from pydantic import Field

from sightgym.core.environment import Action, Environment, Step, Verdict
from sightgym.core.options import GENERATED_EXAMPLES, Options, Split
from sightgym.core.replies import Call
from sightgym.core.tools import Arguments, Tool
from sightgym.tree.format import ANSWER_TAG
from sightgym.tree.generator import FAMILIES, generated_tree
from sightgym.tree.rubric import judge_tree
from sightgym.tree.solver import answer_with
from sightgym.tree.tasks import TreeTask, load_tasks


class TreeOptions(Options):
    FAMILIES: ClassVar[tuple[str, ...]] = tuple(FAMILIES)

    dataset_name: str = Field(
        default="kalomaze/ascii-tree-mix-it1",
        description='A dataset on the hub, a local file or folder, or "generated".',
    )
    dataset_split: str = Field(default="train", description="The split of that dataset.")

    def idle(self) -> Mapping[str, str]:
        if self.dataset_name == "generated":
            return {"dataset_split": "a dataset (generated trees take split)"}
        return dict.fromkeys(
            ("seed", "split", "difficulty", "families"), 'dataset_name="generated"'
        )


class AsciiTree(Environment[TreeOptions, TreeTask, str | None]):
    """Write the directory tree that a text describes."""

    id = "ascii-tree"
    version = 1
    options_type = TreeOptions
    task_type = TreeTask
    generated: ClassVar = {"dataset_name": "generated"}
    answer_tag = ANSWER_TAG
    tools = (Tool("answer", "Give the tree.", word="tree"),)

    @cached_property
    def _dataset(self) -> Sequence[TreeTask]:
        options = self.options
        return load_tasks(options.dataset_name, options.dataset_split, options.num_examples)

    def count_tasks(self) -> int:
        if self.is_generated:
            return self.options.num_examples or GENERATED_EXAMPLES
        return len(self._dataset)

    def task_at(self, index: int, split: Split) -> TreeTask:
        return (
            generated_tree(self.options, split, index)
            if self.is_generated
            else self._dataset[index]
        )

    async def begin(self, task: TreeTask) -> None:
        return None

    async def step(
        self, task: TreeTask, state: str | None, tool: str, arguments: Arguments
    ) -> Step[str | None]:
        return Step(arguments["tree"], "Answered.", ends="answered")

    def judge(self, task: TreeTask, state: str | None, actions: Sequence[Action]) -> Verdict:
        return judge_tree(state, task.reference)

    def standard_weights(self) -> Mapping[str, float]:
        return {"ascii_tree_similarity_reward": 0.3, "ascii_tree_continuous_reward": 0.7}

    def solve(self, task: TreeTask, state: str | None) -> list[Call]:
        return [answer_with(task.reference)]


ENVIRONMENT = AsciiTree
