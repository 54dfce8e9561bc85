"""A tool is a class whose fields are its parameters, and a call of it is an instance."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import cycle, pairwise
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from sightgym.core.actions import Arguments, Call
from sightgym.core.parameters import PLAIN, Parameter, X, Y
from sightgym.core.screen import Point, Screen, Spot
from sightgym.errors import Refusal

EXAMPLE_POINTS = ((100, 150), (300, 250))


class Tool(BaseModel):
    """`DrawShape` is offered as `draw_shape`, and its docstring is its description."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    NAME: ClassVar[str]
    ALIASES: ClassVar[Mapping[str, str]] = {}
    """Other names that models give its parameters."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "NAME" not in vars(cls):
            cls.NAME = re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower()

    @classmethod
    def description(cls) -> str:
        return " ".join((inspect.getdoc(cls) or "").split())

    @classmethod
    def parameters(cls) -> Sequence[Parameter]:
        return _parameters(cls)

    @classmethod
    def offered(cls, screen: Screen | None) -> dict[str, Any]:
        """The function that a model is shown."""
        parameters = {
            "type": "object",
            "properties": {each.name: each.offered(screen) for each in cls.parameters()},
            "required": [each.name for each in cls.parameters() if each.required],
        }
        return {"name": cls.NAME, "description": cls.description(), "parameters": parameters}

    @classmethod
    def example(cls, screen: Screen | None) -> Arguments:
        """Arguments that show its form: those that it needs, and those with `examples`."""
        points, arguments = cycle(EXAMPLE_POINTS), dict[str, Any]()
        for each in cls.parameters():
            if each.kind in PLAIN:
                value = each.example()
            elif each.kind == "point":
                value = list(EXAMPLE_POINTS) if each.many else next(points)
            elif each.kind == "x":
                value, down = next(points)
            else:
                value = down
            if each.required or "examples" in each.schema:
                arguments[each.name] = value
        in_percent = screen and screen.coordinates == "percent"
        return cls.moved(arguments, lambda x, y: (x // 10, y // 10) if in_percent else (x, y))

    @classmethod
    def moved(cls, arguments: Arguments, move: Callable[[float, float], Spot]) -> Arguments:
        """The arguments with each of their points moved."""
        moved, parameters = dict(arguments), cls.parameters()
        for at, each in enumerate(parameters):
            value = arguments.get(each.name)
            if value is not None and each.kind == "x":
                down = parameters[at + 1].name
                moved[each.name], moved[down] = move(value, arguments[down])
            elif value is not None and each.kind == "point":
                points = [list(move(*point)) for point in (value if each.many else [value])]
                moved[each.name] = points if each.many else points[0]
        return moved

    @classmethod
    def spots(cls, arguments: Arguments) -> list[Spot]:
        """The points among the arguments, in order."""
        spots: list[Spot] = []

        def note(x: float, y: float) -> Spot:
            spots.append((x, y))
            return x, y

        cls.moved(arguments, note)
        return spots

    @classmethod
    def called_with(cls, arguments: Arguments, screen: Screen | None) -> Self:
        """From the model's coordinates to pixels. What breaks a limit is refused."""
        try:
            return cls.model_validate(cls.moved(arguments, screen.locate) if screen else arguments)
        except ValidationError as error:
            raise Refusal.of(error) from None

    @property
    def pixels(self) -> list[Point]:
        return [(round(x), round(y)) for x, y in self.spots(vars(self))]

    def as_call(self, screen: Screen | None) -> Call:
        """As the model would make it: in its coordinates, and without the defaults."""
        arguments = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        moved = self.moved(arguments, screen.from_pixels) if screen else arguments
        return Call.of(self.NAME, **moved)


class PointTool(Tool):
    """A tool whose first two parameters are a point."""

    x: X
    y: Y

    @classmethod
    def at(cls, point: Spot) -> Self:
        return cls(x=round(point[0]), y=round(point[1]))


@cache
def _parameters(tool: type[Tool]) -> Sequence[Parameter]:
    schema = tool.model_json_schema()
    parameters = [
        Parameter.described_by(name, described, name in schema.get("required", ()))
        for name, described in schema["properties"].items()
    ]
    kinds = ["", *(each.kind for each in parameters), ""]
    if any((first == "x") != (second == "y") for first, second in pairwise(kinds)):
        raise TypeError(f"{tool.__name__}: each X must be followed by its Y.")
    return parameters
