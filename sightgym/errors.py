"""Every failure belongs to one party: the caller, the model, or us."""

from typing import Self

from pydantic import ValidationError


class UsageError(ValueError):
    """The caller gave an argument or a file that cannot be used. The message names the cause."""


class Refusal(Exception):
    """The model made a call that cannot be carried out. The message says how to mend it."""

    @classmethod
    def of(cls, error: ValidationError) -> Self:
        problem = error.errors()[0]
        words = problem["msg"].removeprefix("Value error, ").removesuffix(".")
        return cls(": ".join([*map(str, problem["loc"][:1]), words]) + ".")


class InfrastructureError(RuntimeError):
    """The browser failed and retries did not help. This says nothing about the model."""
