"""What models send: one reading is accepted, the rest is refused, and nothing raises."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.hostile import HOSTILE
from sightgym.chat.reading import MOST_REPLY_CHARACTERS
from tests.helpers import TASK_SETS, calls, converse, make, says

CLICK = {"x": 412, "y": 87}
DRAG = {"x1": 10, "y1": 20, "x2": 310, "y2": 420}


async def last_action(name, reply, **arguments):
    conversation = await converse(make(name, **arguments))
    if name == "geometry":
        await conversation.episode.act("select_tool", name="line")
    await conversation.answer(reply)
    return conversation.episode.actions[-1]


async def in_both_formats(name, tool, text):
    native = await last_action(name, calls((tool, text)))
    return native, await last_action(name, says(f"<tool>{tool}({text})</tool>"), tool_format="xml")


@pytest.mark.parametrize(
    ("name", "tool", "text", "meaning"),
    [
        ("aim", "click", '{"x": " 412 ", "y": 86.7}', CLICK),
        ("aim", "Click", '{"X": 412, "Y": 87, "why": "it is red"}', CLICK),
        ("aim", "functions.click", '{"x": [412, 87]}', CLICK),
        ("aim", "click", '{"x": [412, 87], "y": 87}', CLICK),
        ("aim", "click", '{"x": [412], "y": [87]}', CLICK),
        ("aim", "click", '{"coordinate": "(412, 87)"}', CLICK),
        ("aim", "click", "[412, 87]", CLICK),
        ("aim", "click", json.dumps(json.dumps(CLICK)), CLICK),
        ("geometry", "draw_shape", '{"x1": "10", "y1": 20.2, "x2": 310, "y2": "4.2e2"}', DRAG),
        ("geometry", "draw_shape", '{"x1": [10, 20], "x2": [310, 420]}', DRAG),
        ("geometry", "draw_shape", '{"start": [10, 20], "end": [310, 420]}', DRAG),
        ("geometry", "draw_shape", '{"coordinates": [[10, 20], [310, 420]]}', DRAG),
        ("geometry", "draw_shape", '{"coordinate": [10, 20, 310, 420]}', DRAG),
        ("geometry", "select_tool", '{"name": " Free Draw "}', {"name": "freedraw"}),
    ],
)
async def test_one_reading_is_accepted_in_both_formats(name, tool, text, meaning):
    for action in await in_both_formats(name, tool, text):
        assert (action.refused, action.arguments) == (False, meaning)


@pytest.mark.parametrize(
    ("name", "tool", "text"),
    [
        *(
            ("aim", "click", f'{{"x": {x}, "y": 87}}')
            for x in (
                "null",
                "false",
                '""',
                '"400+12"',
                "NaN",
                "-1e999",
                "9" * 500,
                "[412, 88]",
                "[1, 2, 3]",
                "{}",
                "-1",
                "1025",
            )
        ),
        *(
            ("aim", "click", text)
            for text in (
                "",
                "null",
                '{"x": 412',
                '{"x": 412}',
                '{"x": 1, "x": 2, "y": 3}',
                "[" * 5000,
            )
        ),
        ("aim", "press", json.dumps(CLICK)),
        ("geometry", "draw_shape", '{"x1": [10, 20], "y1": [310, 420]}'),
        ("geometry", "select_tool", '{"name": "eraser"}'),
        ("geometry", "select_tool", '{"name": 2}'),
    ],
)
async def test_the_rest_is_refused_with_the_right_form(name, tool, text):
    native, xml = await in_both_formats(name, tool, text)
    assert native.refused and "The form of a call: " in native.message and '{"' in native.message
    assert xml.refused and "The form of a call: <tool>" in xml.message


@pytest.mark.parametrize(
    "call",
    [
        "click(412, 87)",
        "click(y=87, x=412,)",
        "CLICK( x = '412', y: 87 );",
        "click((412, 87))",
        "click(coordinate=[412, 87])",
    ],
)
async def test_ways_to_write_a_call(call):
    assert (
        await last_action("aim", says(f"<tool>{call}</tool>"), tool_format="xml")
    ).arguments == CLICK


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        ("Merging.\n```\n<tool>\n Down( )\n</tool>\n```", "down"),
        ("<think>or <tool>up()</tool>?</think><tool>down()</tool><tool>up()</tool>", "down"),
        ("or <tool>up()</tool>?</think><tool>down()</tool>", "down"),
        ("A <tool> tag: <tool>down</tool>", "down"),
        ("I would call down() next.", None),
        ("<tool>down(", None),
        ("<tool> </tool>", None),
        ("<tool>fly()</tool>", None),
        ("<think><tool>down()</tool>", None),
        ("<tool>down(exit(1))</tool>", None),
    ],
)
async def test_the_first_block_outside_think_is_the_move(reply, move):
    action = await last_action("2048", says(reply))
    assert (None if action.refused else action.tool) == move
    assert move or "<tool>" in action.message


async def test_a_cut_off_call_does_not_end_a_drawing():
    conversation = await converse(make("geometry", tool_format="xml"))
    await conversation.answer(says("<tool>select_tool(line)</tool><tool>draw_shape(1, 2"))
    assert [action.refused for action in conversation.episode.actions] == [False, True]
    assert not conversation.episode.done


async def test_a_reply_past_the_limit_is_refused_unread():
    action = await last_action("2048", says("<tool>left()</tool>" + " " * MOST_REPLY_CHARACTERS))
    assert action.refused and "2,000,000 characters" in action.message


# Each would take minutes if any reading were quadratic. benchmarks/hostile.py times them.
@pytest.mark.parametrize("name", HOSTILE)
async def test_a_megabyte_of_junk_is_no_success(name):
    for environment in ("2048", "tree"):
        conversation = await converse(make(environment, reward="dense"))
        await conversation.answer(says(HOSTILE[name]))
        assert conversation.episode.score().reward == 0


PIECES = [
    *"<tool> </tool> <think> </think> <ascii_formatted> </ascii_formatted> +-- `--".split(),
    *"click draw_shape select_tool line left x y x1 name 5 -1 1e99 nan".split(),
    *"()[]{},=:\"'\\\ud800\x00",
]
junk = st.lists(st.sampled_from([*PIECES, " ", "\n"]), max_size=25).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | junk,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from([*CLICK, *DRAG, "name", "coordinate"]), inner)
    ),
    max_leaves=8,
)
tool_names = st.sampled_from(["click", "draw_shape", "select_tool", "left", ""])
replies = (
    junk
    | junk.map("<tool>click({})</tool>".format)
    | junk.map("<ascii_formatted>{}</ascii_formatted>".format)
).map(says) | st.lists(
    st.tuples(tool_names, junk | values.map(json.dumps)), min_size=1, max_size=3
).map(lambda pairs: calls(*pairs))


@settings(max_examples=400)
@given(st.sampled_from(list(TASK_SETS)), st.sampled_from(["native", "xml"]), replies)
def test_no_reply_raises_and_every_call_is_answered(name, tool_format, reply):
    async def check():
        conversation = await converse(
            make(name, **({} if name == "tree" else {"tool_format": tool_format}))
        )
        answers = await conversation.answer(reply)
        answered = [answer["tool_call_id"] for answer in answers if answer["role"] == "tool"]
        assert answered == [call["id"] for call in reply.get("tool_calls", [])]
        assert 0 <= conversation.episode.score().reward <= 1
        assert json.loads(conversation.episode.to_json())["replies"]

    asyncio.run(check())
