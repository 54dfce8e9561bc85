"""A tool's class gives its schema, its example and the reading of its arguments."""

from typing import Annotated, Literal

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

import sightgym
from sightgym import Position, ReplyFormat, Screen, Tool, X, Y
from sightgym.chat.writing import write_reply
from tests.helpers import calls, converse, says


class Stamp(Tool):
    """Stamp some text."""

    x: X
    y: Y
    text: str
    ink: Literal["red", "dark blue"] = "red"
    size: Annotated[int, Field(ge=2, le=50)] = 12
    slant: float = 0.0
    bold: bool = False
    keys: list[str] = Field(default=[])
    towards: Position | None = None


class TracePath(Tool):
    """Trace a path."""

    points: Annotated[list[Position], Field(min_length=2)]


class Desk(sightgym.Environment):
    """Its state is the last call."""

    id, options_type, task_type = "desk", sightgym.PointerOptions, sightgym.Task
    tools = (Stamp, TracePath)

    def __init__(self, options):
        super().__init__(options)
        self.screen = Screen(800, 500, options.coordinates)

    def generate(self, label):
        return sightgym.Task(**label.fields, prompt="Stamp.", budget=5)

    async def begin(self, task):
        return None

    async def step(self, task, state, call):
        return sightgym.Step(call, "Done.")

    def judge(self, task, state, actions):
        return sightgym.Verdict(False, 0)


async def heard(reply, syntax="xml", **arguments):
    desk = Desk.from_arguments(arguments)
    desk.reply_format = ReplyFormat(syntax)
    conversation = await converse(desk)
    episode = conversation.episode
    if isinstance(reply, Tool):
        reply = write_reply(episode, [reply.as_call(desk.screen)])
    await conversation.answer(reply)
    return episode.state or episode.actions[-1].message


AWKWARD = [*"\"'\\\n\r\t,()[]{}=:;#", "</tool>", "<tool>", "<think>", "</think>", "\\n", "\\u0041"]
AWKWARD += ["\nAction: ", "```", "null", "007", " ", "é", "漢字", "שלום", "😀", '<|"|>']
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), max_size=12).map("".join)
points = st.tuples(st.integers(0, 800), st.integers(0, 500))
stamps = st.builds(
    Stamp,
    x=st.integers(0, 800),
    y=st.integers(0, 500),
    text=texts,
    ink=st.sampled_from(["red", "dark blue"]),
    size=st.integers(2, 50),
    slant=st.floats(-90, 90).map(lambda number: round(number, 3)),
    bold=st.booleans(),
    keys=st.lists(texts, max_size=3),
    towards=st.none() | points,
)
paths = st.builds(TracePath, points=st.lists(points, min_size=2, max_size=30))


@pytest.mark.parametrize("syntax", ["native", "xml", "action"])
@given(stamps | paths, st.sampled_from(["pixels", "normalized", "normalized_yx", "percent"]))
async def test_any_call_survives_being_written_and_read(syntax, call, coordinates):
    assert await heard(call, syntax, coordinates=coordinates) == call


@given(stamps | paths, st.sampled_from(["pixels", "percent"]))
def test_calls_and_examples_fit_the_schema(call, coordinates):
    screen = Screen(800, 500, coordinates)
    schema = call.offered(screen)["parameters"]
    jsonschema.validate(dict(call.as_call(screen).named), schema)
    jsonschema.validate(call.example(screen), schema)
    assert call.called_with(call.example(screen), screen).pixels


def test_the_schema_says_what_a_model_needs():
    offered = Stamp.offered(Screen(800, 500, "normalized_yx"))
    properties = offered["parameters"]["properties"]
    assert (offered["name"], offered["description"]) == ("stamp", "Stamp some text.")
    assert offered["parameters"]["required"] == ["x", "y", "text"]
    assert properties["text"] == {"type": "string"}
    assert properties["size"] == {"type": "integer", "minimum": 2, "maximum": 50, "default": 12}
    assert properties["x"]["description"].startswith("From 0 at the top edge to 1000")


HELLO = Stamp(x=5, y=7, text="Hello")


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("stamp(5, 7, Hello)", HELLO),
        ("stamp((5, 7), 'Hello', towards=None)", HELLO),
        ("stamp(text='Hello', coordinate=[5, 7], towards=null)", HELLO),
        ("stamp(5, 7, text=007)", HELLO.model_copy(update={"text": "007"})),
        ("stamp(5, 7, Hello, Dark_Blue)", HELLO.model_copy(update={"ink": "dark blue"})),
        (
            "stamp(5, 7, Hello, bold=True, size='9')",
            Stamp(**vars(HELLO) | {"bold": True, "size": 9}),
        ),
        ("stamp(5, 7, Hello, keys=ctrl)", HELLO.model_copy(update={"keys": ["ctrl"]})),
        ("stamp(5, 7, Hello, keys=\"['a', 'b']\")", HELLO.model_copy(update={"keys": ["a", "b"]})),
        ("trace_path([1, 2], [3, 4])", TracePath(points=[(1, 2), (3, 4)])),
        ("trace_path(points=[1, 2, 3, 4])", TracePath(points=[(1, 2), (3, 4)])),
        ("TracePath(points=[{x: 1, y: 2}, {y: 4, x: 3}])", TracePath(points=[(1, 2), (3, 4)])),
        ("trace_path(points=[(0.5, 0.5), (1, 0)])", TracePath(points=[(400, 250), (800, 0)])),
    ],
)
async def test_lenient_reading_holds_for_any_tool(text, call):
    assert await heard(says(f"<tool>{text}</tool>")) == call


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"size": 51}, "size: Input should be less than or equal to 50."),
        ({"ink": "green"}, "ink must be one of red, dark blue."),
        ({"bold": "maybe"}, "bold must be true or false."),
        ({"text": ["a"]}, "text must be text."),
        ({"towards": [3]}, "stamp needs towards."),
        ({"towards": [801, 3]}, "(801, 3) is outside the picture"),
    ],
)
async def test_a_wrong_value_is_named(arguments, named):
    assert named in await heard(calls(("stamp", vars(HELLO) | arguments)), "native")


def test_a_tool_that_cannot_be_offered_says_why():
    class Lonely(Tool):
        x: X

    class Nested(Tool):
        table: dict[str, int]

    with pytest.raises(TypeError, match="each X must be followed by its Y"):
        Lonely.parameters()
    with pytest.raises(TypeError, match="table must be X, Y, Position"):
        Nested.parameters()
