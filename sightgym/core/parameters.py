"""The types that a tool's parameters can have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import WithJsonSchema

from sightgym.core.screen import Screen

# An environment sees these in pixels, whatever `coordinates` the model uses.
X = Annotated[int, WithJsonSchema({"type": "x"})]
"""The distance from the left. The next parameter is its `Y`."""
Y = Annotated[int, WithJsonSchema({"type": "y"})]
Position = Annotated[tuple[int, int], WithJsonSchema({"type": "point"})]
"""A point as one parameter: [x, y]."""

Kind = Literal["x", "y", "point", "integer", "number", "boolean", "string"]
PLAIN = ("integer", "number", "boolean", "string")
EXAMPLES: Mapping[str, Any] = {"integer": 1, "number": 1, "boolean": True, "string": "text"}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    many: bool
    """Whether it is a list of its kind."""
    required: bool
    schema: Mapping[str, Any]
    """As pydantic describes it, with its limits and default."""

    @classmethod
    def described_by(cls, name: str, schema: dict[str, Any], required: bool) -> Self:
        options = [each for each in schema.get("anyOf", [{}]) if each.get("type") != "null"]
        schema = {key: each for key, each in (options[0] | schema).items() if key != "anyOf"}
        schema.pop("title", None)
        kind = schema.get("items", schema).get("type")
        if len(options) > 1 or kind not in ("x", "y", "point", *PLAIN):
            raise TypeError(
                f"The parameter {name} must be X, Y, Position, str, int, float, bool or a Literal, "
                "or a list of one of these."
            )
        return cls(name, kind, "items" in schema, required, schema)

    @property
    def item(self) -> Mapping[str, Any]:
        """The schema of one value."""
        item: Mapping[str, Any] = self.schema.get("items", self.schema)
        return item

    @property
    def choices(self) -> tuple[Any, ...]:
        return tuple(self.item.get("enum", [self.item["const"]] if "const" in self.item else ()))

    def example(self) -> Any:
        """For a plain kind."""
        if "examples" in self.schema:
            return self.schema["examples"][0]
        one = self.choices[0] if self.choices else self.item.get("minimum", EXAMPLES[self.kind])
        return [one] if self.many else one

    def offered(self, screen: Screen | None) -> dict[str, Any]:
        """The JSON schema that a model is shown."""
        schema = {key: each for key, each in self.schema.items() if each is not None}
        if self.kind in PLAIN:
            return schema
        assert screen, "An environment whose tools take points needs a screen."
        number = {"type": "number" if screen.coordinates == "percent" else "integer"}
        first, second = (
            f"0 at the {edge} edge to {limit} at the opposite edge"
            for edge, limit in zip(("left", "top")[:: screen.order], screen.extent)
        )
        forms: dict[str, tuple[dict[str, Any], str]] = {
            "x": (number, f"From {first}."),
            "y": (number, f"From {second}."),
            "point": (
                {"type": "array", "items": number, "minItems": 2, "maxItems": 2},
                f"A point is two numbers: from {first}, and from {second}.",
            ),
        }
        one, meaning = forms[self.kind]
        described = {"description": f"{schema.get('description', '')} {meaning}".strip()}
        return schema | ({"items": one} if self.many else one) | described
