"""A check holds a predicate's error, in pixels or degrees, to a limit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sightgym.core.tasks import Value
from sightgym.errors import UsageError
from sightgym.geometry.shapes import Shape

ROUNDING = 1e-9  # so that a 90 x 100 rectangle is a square at a tolerance of 0.1


@dataclass(frozen=True)
class Predicate:
    measure: Callable[..., float]
    """Takes the drawn shapes that a check is on, then the check's own shapes, then its value."""
    complaint: str
    """Describes a failure. {} stands for the error."""


PREDICATES: dict[str, Predicate] = {}


class Check(Value):
    predicate: str
    on: tuple[int, ...]
    """Positions among the task's wanted groups."""
    limit: float
    against: tuple[Shape, ...] = ()
    value: float | None = None
    fade: float | None = None
    """How far past the limit partial credit reaches; twice the limit if unset."""

    def error(self, drawn: Sequence[Shape]) -> float:
        extra = () if self.value is None else (self.value,)
        return PREDICATES[self.predicate].measure(*drawn, *self.against, *extra)

    def credit(self, error: float) -> float:
        if error <= self.limit + ROUNDING:
            return 1
        fade = 2 * self.limit if self.fade is None else self.fade
        return max(0, 1 - (error - self.limit) / fade) if fade else 0

    def complaint(self, error: float) -> str:
        return PREDICATES[self.predicate].complaint.format(error)


def predicate(complaint: str) -> Callable[[Callable[..., float]], Callable[..., Check]]:
    """Turns a measure into a function that declares a check: `inside(0, 1, limit=2)`.

    Saved episodes hold the measure's name, so a name never changes its meaning.
    """

    def register(measure: Callable[..., float]) -> Callable[..., Check]:
        name = measure.__name__
        if name in PREDICATES and PREDICATES[name].measure.__module__ != measure.__module__:
            raise UsageError(f"There is already a geometry predicate named {name!r}.")
        PREDICATES[name] = Predicate(measure, complaint)

        def declare(*subjects: int | Shape, **settings: float) -> Check:
            return Check(
                predicate=name,
                on=tuple(each for each in subjects if isinstance(each, int)),
                against=tuple(each for each in subjects if isinstance(each, Shape)),
                **settings,
            )

        return declare

    return register
