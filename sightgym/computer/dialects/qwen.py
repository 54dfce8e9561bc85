"""Qwen's form: one function, whose `action` says which other parameters count."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sightgym.computer.actions import Click, Done, Drag, Move, Press, Scroll, Type, Wait
from sightgym.computer.dialects.dialect import Dialect, Standard
from sightgym.computer.dialects.mouse import CLICKS, click_named, name_of
from sightgym.core.parameters import Position
from sightgym.core.screen import Point
from sightgym.core.tools import Tool
from sightgym.errors import Refusal

Name = Literal[
    "left_click",
    "right_click",
    "middle_click",
    "double_click",
    "triple_click",
    "mouse_move",
    "left_click_drag",
    "key",
    "type",
    "scroll",
    "hscroll",
    "wait",
    "terminate",
    "answer",
]


class ComputerUse(Tool):
    """Use the mouse and keyboard. The clicks and mouse_move act at coordinate. left_click_drag
    drags from where the pointer is to coordinate. key presses keys together, and type types text.
    scroll turns the wheel by pixels under the pointer, where positive is up, and hscroll sideways,
    where positive is right. wait lets time seconds pass. answer gives text as the answer to a
    question, and terminate gives a status; both end the task."""

    action: Name
    coordinate: Annotated[Position | None, Field(examples=[[100, 150]])] = None
    keys: list[str] | None = None
    text: str | None = None
    distance: Annotated[int | None, Field(alias="pixels")] = None
    time: float | None = None
    status: Literal["success", "failure"] | None = None


def meaning(call: ComputerUse, cursor: Point) -> Standard:
    x, y = at = call.coordinate or cursor
    match call:
        case ComputerUse(action=name) if name in CLICKS:
            return click_named(name, at, call.keys or ())
        case ComputerUse(action="mouse_move", coordinate=tuple()):
            return Move(x=x, y=y)
        case ComputerUse(action="left_click_drag", coordinate=tuple()):
            return Drag(x1=cursor[0], y1=cursor[1], x2=x, y2=y, keys=call.keys or [])
        case ComputerUse(action="key", keys=list(keys)):
            return Press(keys="+".join(keys))
        case ComputerUse(action="type", text=str(text)):
            return Type(text=text)
        case ComputerUse(action="scroll", distance=int(up)):
            return Scroll(x=x, y=y, dy=-up)
        case ComputerUse(action="hscroll", distance=int(right)):
            return Scroll(x=x, y=y, dx=right)
        case ComputerUse(action="wait", time=float(seconds)):
            return Wait(seconds=seconds)
        case ComputerUse(action="answer", text=str(text)):
            return Done(answer=text)
        case ComputerUse(action="terminate", status=status):
            return Done(answer="impossible" if status == "failure" else "")
    raise Refusal(f"{call.action} lacks its coordinate, keys, text, pixels or time.")


def wording(action: Standard) -> list[ComputerUse]:
    def use(name: str, **values: Any) -> ComputerUse:
        return ComputerUse.model_validate({"action": name, **values})

    match action:
        case Click(x=x, y=y, keys=keys):
            return [use(name_of(action), coordinate=(x, y), keys=keys or None)]
        case Drag(keys=keys):
            start, end = action.pixels
            drag = use("left_click_drag", coordinate=end, keys=keys or None)
            return [use("mouse_move", coordinate=start), drag]
        case Move(x=x, y=y):
            return [use("mouse_move", coordinate=(x, y))]
        case Scroll(x=x, y=y):
            turns = {"scroll": -action.dy, "hscroll": action.dx}
            return [use(name, coordinate=(x, y), pixels=by) for name, by in turns.items() if by]
        case Type(text=text):
            return [use("type", text=text)]
        case Press(keys=text):
            return [use("key", keys=text.split("+") if all(text.split("+")) else [text])]
        case Wait(seconds=seconds):
            return [use("wait", time=seconds)]
        case Done(answer=text):
            return [use("answer", text=text) if text else use("terminate", status="success")]


DIALECT = Dialect(
    [ComputerUse],
    meaning,
    wording,
    "When you have finished, use the action terminate, or answer if you have something to say.",
    coordinates="normalized",
)
