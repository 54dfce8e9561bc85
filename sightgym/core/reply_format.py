"""How a model is asked to make its calls."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from sightgym.core.actions import Arguments


@dataclass(frozen=True)
class ReplyFormat:
    syntax: Literal["native", "xml", "action", "answer"]
    """Function calls; `<tool>` tags; an `Action:` line, as UI-TARS writes; or, with no tools
    shown, a block in `tag` that is the text for the only tool."""
    many_calls: bool = False
    """Whether each of a reply's calls is a turn. Otherwise only the first counts."""
    silence_ends: bool = False
    """Whether a reply with no call ends the episode. Otherwise it is a refused turn."""
    prose: str = ""
    """If set, a reply with only words is a call of this tool with them."""
    tag: str = ""

    def write(self, name: str, arguments: Arguments) -> str:
        """A call as text. A native one is only described."""
        match self.syntax:
            case "native":
                return f"{name} with the arguments {_as_json(arguments)}"
            case "xml":
                listed = (f"{key}={_as_json(value)}" for key, value in arguments.items())
                return f"<tool>{name}({', '.join(listed)})</tool>"
            case "action":
                listed = (f"{key}={_as_ui_tars(value)}" for key, value in arguments.items())
                return f"Action: {name}({', '.join(listed)})"
            case "answer":
                return f"<{self.tag}>\n{''.join(arguments.values())}\n</{self.tag}>"

    def reminder(self, name: str, example: Arguments) -> str:
        if self.syntax == "answer":
            return f"Put the answer in <{self.tag}> tags."
        return f"The form of a call: {self.write(name, example)}"


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _as_ui_tars(value: Any) -> str:
    match value:
        case [int() | float() as x, int() | float() as y]:
            return f"'<point>{x} {y}</point>'"
    return repr(value)
