"""The arguments that environments share. Each is declared once, for every interface."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from sightgym.core.screen import Coordinates, Screen
from sightgym.errors import UsageError

Split = Literal["train", "test"]
ToolFormat = Literal["native", "xml"]
TaskSet = Literal["standard", "generated"]
Choice = str | list[str] | dict[str, float]
"""A name, a list of names, or names with weights."""

DIFFICULTIES = ("easy", "medium", "hard")
EXPERT = "expert"
"""A fourth difficulty, which only some families have."""
LEVELS = (*DIFFICULTIES, EXPERT)
GENERATED_EXAMPLES = 1000
FOR_GENERATED_TASKS = ("seed", "split", "difficulty", "families", "holdout")


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("Input should be a number")
    return value


Integer = Annotated[int, BeforeValidator(_not_boolean)]
Turns = Annotated[Integer, Field(ge=1, le=10_000)]
Share = Annotated[float, BeforeValidator(_not_boolean), Field(ge=0, le=1)]
ScreenSide = Annotated[Integer, Field(ge=448, le=4096)]


class BaseOptions(BaseModel):
    """What a mix of environments takes too."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    GENERATED: ClassVar[Mapping[str, Any]] = {}
    """The arguments that choose generated tasks, where there are others."""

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
    reward: Literal["standard", "dense"] = Field(
        default="standard", description="standard, or dense for partial credit."
    )

    @property
    def is_generated(self) -> bool:
        return all(getattr(self, name) == value for name, value in self.GENERATED.items())

    def without_effect(self) -> Mapping[str, str]:
        """The arguments that would do nothing, each with the setting that would give it effect."""
        needs = ", ".join(f"{name}={json.dumps(value)}" for name, value in self.GENERATED.items())
        return {} if self.is_generated else dict.fromkeys(FOR_GENERATED_TASKS, needs)

    def implied(self) -> Mapping[str, Any]:
        """What unset arguments stand for."""
        return {}

    def resolved(self) -> Self:
        """With that filled in, so that a saved episode does not depend on today's defaults."""
        unset = {name: each for name, each in self.implied().items() if getattr(self, name) is None}
        return self.model_copy(update=unset)

    @field_validator("*", mode="before")
    @classmethod
    def _read_json(cls, value: Any, field: ValidationInfo) -> Any:
        """v1's command line hands over lists and weights as text."""
        if isinstance(value, str) and value.startswith(("[", "{")):
            annotation: Any = cls.model_fields[field.field_name or ""].annotation
            schema = TypeAdapter(annotation).json_schema()
            if re.search(r'"type": "(array|object)"', json.dumps(schema)):
                return json.loads(value)
        return value

    @model_validator(mode="after")
    def _refuse_what_does_nothing(self) -> Self:
        for name, needs in self.without_effect().items():
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"{name} would do nothing: it needs {needs}")
        return self


class Options(BaseOptions):
    difficulty: Choice | None = Field(
        default=None,
        description="easy, medium (the default), hard or expert: a name, a list or weights.",
    )
    families: Choice | None = Field(
        default=None, description="Kinds of generated task: a name, a list or weights. Unset: all."
    )
    holdout: str | list[str] | None = Field(
        default=None, description="Families that train omits. Test then holds only these."
    )


class VisualOptions(Options):
    tool_format: ToolFormat = Field(
        default="native", description="native function calls, or xml: <tool>...</tool> in the text."
    )
    max_images: Annotated[Integer, Field(ge=1, le=100_000)] | None = Field(
        default=20, description="The most pictures in one request; null keeps all."
    )


class PointerOptions(VisualOptions):
    coordinates: Coordinates = Field(
        default="pixels",
        description="pixels; normalized (0 to 1000); normalized_yx (the same, y first); percent.",
    )
    screen_size: tuple[ScreenSide, ScreenSide] | None = Field(
        default=None, description="[width, height] of the picture, each from 448 to 4096."
    )

    @property
    def screen(self) -> Screen:
        """Of resolved options, whose `implied` gives the size."""
        assert self.screen_size, "implied() must give a screen_size."
        return Screen(*self.screen_size, self.coordinates)


def explain(error: ValidationError, model: type[BaseModel], subject: str) -> UsageError:
    """One line that names each bad key and what is allowed."""
    problems = []
    for problem in error.errors():
        place = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            owner = model
            for key in problem["loc"][:-1]:
                if key in owner.model_fields:
                    owner = next(_models_in(owner.model_fields[str(key)].annotation))
            problems.append(f"{place!r} is unknown; allowed: {', '.join(owner.model_fields)}")
        else:
            message = problem["msg"].removeprefix("Value error, ")
            problems.append(f"{place}: {message}" if place else message)
    return UsageError(f"{subject}: {'; '.join(problems)}")


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)
