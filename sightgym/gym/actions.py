"""The action space of a set of tools, and the calls that its members stand for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from sightgym.core.actions import Call
from sightgym.core.rules import AnyRules
from sightgym.errors import UsageError
from sightgym.gym.parameters import Field, place

Fields = Mapping[str, Mapping[str, Field]]
"""By tool, and then by parameter."""

Members = dict[str, dict[str, Any]]
"""Laid out alike: a member of each parameter's space."""

TOOL = "tool"


def actions_of(rules: AnyRules, chosen: Sequence[str] | None) -> "Actions":
    """The simplest space that holds every call. Chosen tools lose their optional parameters."""
    names = [chosen] if isinstance(chosen, str) else rules.tool_named if chosen is None else chosen
    if not names or not set(names) <= rules.tool_named.keys():
        raise UsageError(f"tools must name some of {', '.join(rules.tool_named)}.")
    fields = {
        name: {
            each.name: Field(each, rules.screen)
            for each in rules.tool_named[name].parameters()
            if chosen is None or each.name in rules.tool_named[name].example(rules.screen)
        }
        for name in names
    }
    every = [field for tool in fields.values() for field in tool.values()]
    if not every:
        return Choice(fields)
    if not any(field.parameter.schema.get("default", 0) is None for field in every):
        leaves = [field.space() for field in every]
        if all(isinstance(leaf, spaces.Discrete | spaces.MultiDiscrete) for leaf in leaves):
            return Row(fields)
        if len(fields) == 1 and all(leaf.dtype in (np.float32, np.float64) for leaf in leaves):
            return Row(fields)
    return Nested(fields)


class Actions(ABC):
    space: Space[Any]

    def __init__(self, fields: Fields) -> None:
        self.tools = tuple(fields)
        self._fields = fields
        self._spaces = {
            tool: spaces.Dict([(name, field.space()) for name, field in own.items()], seed=0)
            for tool, own in fields.items()
            if own
        }
        self._unused: Members = {tool: space.sample() for tool, space in self._spaces.items()}

    def call(self, action: Any) -> Call:
        try:
            number, members = self._unpack(action)
            tool = self.tools[place(TOOL, number, len(self.tools))]
            own = members.get(tool, {})
            values = {name: self._field(tool, name).value(each) for name, each in own.items()}
        except UsageError:
            raise
        except (TypeError, ValueError, LookupError, AttributeError):
            raise UsageError(f"{action!r:.200} is not an action of {self.space}.") from None
        return Call.of(tool, **values)

    def action(self, call: Call) -> Any:
        """The inverse of `call`."""
        tool, given = call.name, dict(call.named)
        if tool not in self.tools:
            raise UsageError(f"{tool!r} is not one of the tools {', '.join(self.tools)}.")
        for name, field in self._fields[tool].items():
            if field.parameter.required and name not in given:
                raise UsageError(f"{tool} needs {name}.")
            given.setdefault(name, field.parameter.schema.get("default"))
        own = {
            name: self._field(tool, name).member(value)
            for name, value in given.items()
            if value is not None
        }
        members = deepcopy(self._unused) | ({tool: own} if self._fields[tool] else {})
        return self._pack(self.tools.index(tool), members)

    def _field(self, tool: str, name: str) -> Field:
        if name not in self._fields[tool]:
            raise UsageError(f"{tool} takes {list(self._fields[tool])} here, and not {name!r}.")
        return self._fields[tool][name]

    @abstractmethod
    def _pack(self, number: int, members: Members) -> Any: ...

    @abstractmethod
    def _unpack(self, action: Any) -> tuple[Any, Members]: ...


class Choice(Actions):
    """The tool's number, where no tool has a parameter."""

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self.space = spaces.Discrete(len(fields))

    def _pack(self, number: int, members: Members) -> int:
        return number

    def _unpack(self, action: Any) -> tuple[Any, Members]:
        return action, {}


class Row(Actions):
    """One array: the tool's number, unless there is only one, and then every tool's parameters."""

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        self._first = int(len(fields) > 1)
        leaves: list[Any] = [spaces.Discrete(len(fields))] * self._first
        leaves += [leaf for space in self._spaces.values() for leaf in space.values()]
        if isinstance(leaves[0], spaces.Box):
            self.space = spaces.flatten_space(spaces.Tuple(leaves))
        else:
            counts = [leaf.nvec if leaf.shape else leaf.n for leaf in leaves]
            starts = [leaf.start for leaf in leaves]
            self.space = spaces.MultiDiscrete(np.hstack(counts), start=np.hstack(starts))

    def _pack(self, number: int, members: Members) -> Any:
        row = [members[tool][name] for tool, space in self._spaces.items() for name in space]
        return np.hstack([number] * self._first + row).astype(self.space.dtype)

    def _unpack(self, action: Any) -> tuple[Any, Members]:
        row = np.asarray(action, float)
        if row.shape != self.space.shape:
            raise ValueError(row.shape)
        numbers = iter(row[self._first :].tolist())
        return row[0] if self._first else 0, {
            tool: {
                name: [next(numbers), next(numbers)] if leaf.shape else next(numbers)
                for name, leaf in space.items()
            }
            for tool, space in self._spaces.items()
        }


class Nested(Actions):
    """A dict: the tool's number, and each tool's parameters under its name."""

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        if TOOL in self._spaces:
            raise UsageError(f"Gymnasium's actions have no room for a tool named {TOOL!r}.")
        self.space = spaces.Dict([(TOOL, spaces.Discrete(len(fields))), *self._spaces.items()])
        self.space.seed()

    def _pack(self, number: int, members: Members) -> Any:
        return {TOOL: number, **members}

    def _unpack(self, action: Any) -> tuple[Any, Members]:
        return action[TOOL], action
