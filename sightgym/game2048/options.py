"""The arguments of browser-2048."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from sightgym.core.options import Share, TaskSet, ToolFormat, Turns, VisualOptions
from sightgym.game2048.config import Weights, read_config

logger = logging.getLogger("sightgym")


class GameOptions(VisualOptions):
    GENERATED: ClassVar = {"tasks": "generated"}

    tasks: TaskSet = Field(
        default="standard", description="standard (reach 64, 128, 256) or generated."
    )
    max_turns: Turns | None = Field(
        default=None, description="Replies per game: 100, 170 for 256, or a generated task's moves."
    )
    tool_format: ToolFormat = Field(
        default="xml", description=VisualOptions.model_fields["tool_format"].description
    )
    headless: bool = Field(default=True, description="false shows the game in a window.")
    config_path: Path | None = Field(
        default=None, description="A YAML file of settings. Arguments win over it."
    )
    use_thinking: bool | None = Field(
        default=None, description="Ask for reasoning in <think> tags. Unset: no."
    )
    xml_weight: Share | None = Field(
        default=None, description="The tags' part of format_compliance. Unset: 0.6."
    )
    action_weight: Share | None = Field(
        default=None, description="The syntax's part of it. Unset: 0.4."
    )
    weights: Weights | None = Field(
        default=None, description="Of the three rewards. Unset: 0.8, 0.1 and 0.1."
    )

    def without_effect(self) -> Mapping[str, str]:
        unused = dict(super().without_effect())
        if not self.is_generated:  # standard games have seeds, and so splits
            del unused["seed"], unused["split"]
        if self.is_generated or self.reward == "dense":
            unused["weights"] = "standard tasks and the standard reward"
        return unused

    def implied(self) -> Mapping[str, Any]:
        settings = read_config(self.config_path.expanduser()) if self.config_path else {}
        unused = self.without_effect()
        for name in settings.keys() & unused.keys():
            words = "%s: %s will not be used; it needs %s."
            logger.warning(words, self.config_path, name, unused[name])
        usual = {"xml_weight": 0.6, "action_weight": 0.4, "weights": Weights()}
        return {name: each for name, each in (usual | settings).items() if name not in unused}

    def resolved(self) -> "GameOptions":
        """With the file's settings filled in, so that a saved episode does not need the file."""
        return super().resolved().model_copy(update={"config_path": None})
