"""The arguments of sightgym-suite."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from sightgym.computer.dialects import DIALECTS, DialectName
from sightgym.core.environment import AnyEnvironment
from sightgym.core.options import BaseOptions, ToolFormat
from sightgym.core.screen import Coordinates

FOR_THE_MODEL = ("tool_format", "coordinates", "dialect")
"""These change how a model words its moves, and not what it is asked or how that is judged."""


class Member(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    id: str
    weight: Annotated[float, Field(ge=1e-9, le=1e9)] = 1
    arguments: dict[str, Any] = {}


class SuiteOptions(BaseOptions):
    suite: str | None = Field(
        default=None, description="A frozen benchmark, such as sight-1, in place of mix."
    )
    mix: Annotated[list[Member], Field(min_length=1, max_length=1000)] | None = Field(
        default=None, description="The environments: each has an id, a weight and arguments."
    )
    tool_format: ToolFormat | None = Field(
        default=None, description="native or xml, for the members that have tools."
    )
    coordinates: Coordinates | None = Field(
        default=None, description="For the members that point. Unset: the dialect's."
    )
    dialect: DialectName | None = Field(
        default=None, description="For the members that are played with mouse and keyboard."
    )

    @model_validator(mode="after")
    def _leave_a_frozen_suite_as_it_is(self) -> Self:
        for name in (*BaseOptions.model_fields, "mix") if self.suite else ():
            if getattr(self, name) != SuiteOptions.model_fields[name].default:
                raise ValueError(
                    f"{name} would change the benchmark {self.suite}, which takes only "
                    f"{', '.join(FOR_THE_MODEL)}"
                    + (". To play fewer tasks, give vf-eval -n" if name == "num_examples" else "")
                )
        return self

    def arguments_of(self, member: Member, kind: type[AnyEnvironment]) -> dict[str, Any]:
        """The mix's own arguments hold for each member that can use them and does not set them."""
        fields = kind.options_type.model_fields
        shared = self.model_dump(include=set(fields), exclude_defaults=True)
        for name in kind.from_arguments(member.arguments).options.without_effect():
            shared.pop(name, None)
        if self.dialect and "coordinates" in fields and "dialect" not in fields:
            # A model keeps to its scale where the dialect's tools are not offered too.
            shared.setdefault("coordinates", DIALECTS[self.dialect].coordinates)
        if (shared | member.arguments).get("dialect") == "ui-tars":  # which has its own format
            shared.pop("tool_format", None)
        return shared | member.arguments
