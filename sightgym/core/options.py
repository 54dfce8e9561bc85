"""The arguments that environments share. Each is declared once, for every interface."""

import json
import math
from collections.abc import Collection, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from sightgym.core.screen import Coordinates
from sightgym.errors import UsageError

Split = Literal["train", "test"]
ToolFormat = Literal["native", "xml"]
TaskSet = Literal["standard", "generated"]
Mix = str | list[str] | dict[str, float]

DIFFICULTIES = ("easy", "medium", "hard")
GENERATED_EXAMPLES = 1000


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


Integer = Annotated[int, BeforeValidator(_not_boolean)]
Turns = Annotated[Integer, Field(ge=1, le=10_000)]
Share = Annotated[float, BeforeValidator(_not_boolean), Field(ge=0, le=1)]
ScreenSide = Annotated[Integer, Field(ge=448, le=4096)]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    FAMILIES: ClassVar[tuple[str, ...]]
    """The families of generated tasks."""

    system_prompt: Annotated[str, Field(max_length=1_000_000)] | None = Field(
        default=None, description="Replaces the instructions."
    )
    num_examples: Annotated[Integer, Field(ge=1, le=10_000_000)] | None = Field(
        default=None, description="How many tasks; 1,000 of a generated set when unset."
    )
    seed: Annotated[Integer, Field(ge=-(2**63), lt=2**63)] | None = Field(
        default=None, description="Which generated tasks. Unset is one fixed set."
    )
    split: Split | None = Field(
        default=None, description="train or test (the default). The two share no task."
    )
    difficulty: Mix | None = Field(
        default=None, description="easy, medium (the default) or hard: a name, a list or weights."
    )
    families: Mix | None = Field(
        default=None, description="Kinds of generated task: a name, a list or weights. Unset: all."
    )
    reward: Literal["standard", "dense"] = Field(
        default="standard", description="standard, or dense for partial credit."
    )

    @property
    def family_weights(self) -> dict[str, float]:
        everything = list(self.FAMILIES)
        chosen = everything if self.families is None else self.families
        return _weights("families", chosen, everything)

    @property
    def difficulty_weights(self) -> dict[str, float]:
        chosen = "medium" if self.difficulty is None else self.difficulty
        return _weights("difficulty", chosen, DIFFICULTIES)

    def idle(self) -> Mapping[str, str]:
        """The arguments that would do nothing, each with the setting that would give it effect."""
        return {}

    @field_validator(
        "difficulty", "families", "screen_size", "weights", mode="before", check_fields=False
    )
    @classmethod
    def _read_json(cls, value: Any) -> Any:
        """v1's command line hands over lists and weights as text."""
        return (
            json.loads(value) if isinstance(value, str) and value.startswith(("[", "{")) else value
        )

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, needs in self.idle().items():
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"{name} would do nothing: it needs {needs}")
        _ = self.family_weights, self.difficulty_weights
        return self


class VisualOptions(Options):
    tool_format: ToolFormat = Field(
        default="native", description="native function calls, or xml: <tool>...</tool> in the text."
    )
    max_images: Annotated[Integer, Field(ge=1, le=100_000)] | None = Field(
        default=20, description="The most pictures in one request; null keeps all."
    )


class PointerOptions(VisualOptions):
    coordinates: Coordinates = Field(
        default="pixels", description="pixels, or normalized: 0 to 1000 on each axis."
    )
    screen_size: tuple[ScreenSide, ScreenSide] | None = Field(
        default=None, description="[width, height] of the picture, each from 448 to 4096."
    )


def _weights(argument: str, mix: Mix, allowed: Collection[str]) -> dict[str, float]:
    names = [mix] if isinstance(mix, str) else mix
    weights = names if isinstance(names, dict) else {name: names.count(name) for name in names}
    for name, weight in weights.items():
        if name not in allowed:
            raise ValueError(f"{argument}: {name!r} is not one of {', '.join(allowed)}")
        if not (math.isfinite(weight) and 0 <= weight <= 1e9):
            raise ValueError(f"{argument}: the weight of {name!r} must be from 0 to 1e9")
    if not any(weights.values()):
        raise ValueError(f"{argument} must name at least one of {', '.join(allowed)}")
    # In our order, so that the same mix gives the same tasks however it is written.
    return {name: weights[name] for name in allowed if weights.get(name)}


def explain(error: ValidationError, model: type[BaseModel], subject: str) -> UsageError:
    """One line that names each bad key and what is allowed."""
    problems = []
    for problem in error.errors():
        place = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            owner: Any = model
            for key in problem["loc"][:-1]:
                owner = owner.model_fields[key].annotation
            problems.append(f"{place!r} is unknown; allowed: {', '.join(owner.model_fields)}")
        else:
            message = problem["msg"].removeprefix("Value error, ")
            problems.append(f"{place}: {message}" if place else message)
    return UsageError(f"{subject}: {'; '.join(problems)}")
