"""The tree environment. Its state is the answer, once there is one."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from pydantic import Field

from sightgym.core.actions import Action, Replies
from sightgym.core.environment import Environment
from sightgym.core.labels import Label
from sightgym.core.options import Options
from sightgym.core.players import Player
from sightgym.core.reply_format import ReplyFormat
from sightgym.core.review import Review
from sightgym.core.rules import Step, Verdict
from sightgym.core.tasks import TaskSource
from sightgym.tree.format import ANSWER_TAG
from sightgym.tree.generator import FAMILIES, generated_tree
from sightgym.tree.players import BOUNDS, players
from sightgym.tree.review import review
from sightgym.tree.rubric import judge_tree
from sightgym.tree.tasks import Answer, TreeTask, load_tasks


class TreeOptions(Options):
    GENERATED: ClassVar = {"dataset_name": "generated"}

    dataset_name: str = Field(
        default="kalomaze/ascii-tree-mix-it1",
        description='A dataset on the hub, a local file or folder, or "generated".',
    )
    dataset_split: str = Field(default="train", description="The split of that dataset.")

    def without_effect(self) -> Mapping[str, str]:
        if self.is_generated:
            return {"dataset_split": "a dataset (generated trees take split)"}
        return super().without_effect()


class AsciiTree(Environment[TreeOptions, TreeTask, str | None]):
    """Write the directory tree that a text describes."""

    id = "ascii-tree"
    version = 2
    options_type = TreeOptions
    task_type = TreeTask
    families = tuple(FAMILIES)
    tools = (Answer,)
    reply_format = ReplyFormat("answer", tag=ANSWER_TAG)
    bounds = BOUNDS

    @classmethod
    def demos(cls) -> Mapping[str, Mapping[str, Any]]:
        return {cls.id: {**TreeOptions.GENERATED, "num_examples": 6}}

    @cached_property
    def source(self) -> TaskSource[TreeTask]:
        options = self.options
        if options.is_generated:
            return self.generated_source()
        name, split = options.dataset_name, options.dataset_split
        return TaskSource.listed(load_tasks(name, split, options.num_examples))

    def generate(self, label: Label) -> TreeTask:
        return generated_tree(label)

    async def begin(self, task: TreeTask) -> None:
        return None

    async def step(self, task: TreeTask, state: str | None, call: Answer) -> Step[str | None]:
        return Step(call.tree, "Answered.", ends="answered")

    def judge(self, task: TreeTask, state: str | None, actions: Sequence[Action]) -> Verdict:
        return judge_tree(state, task.reference)

    def standard_weights(self) -> Mapping[str, float]:
        return {"ascii_tree_similarity_reward": 0.3, "ascii_tree_continuous_reward": 0.7}

    def solve(self, task: TreeTask, state: str | None) -> list[Answer]:
        return [Answer(tree=task.reference)]

    def review(self, task: TreeTask, replies: Replies) -> Review:
        return review(task, replies)

    def players(self) -> Sequence[Player]:
        return players(self.source)
