"""The forms in which real models and servers deliver a call, in every environment."""

import json
import logging
from random import Random

import pytest

from sightgym.core.diagnosis import Diagnosis
from sightgym.core.review import Aim
from tests.helpers import calls, converse, make, says

CALLS = {
    "aim": ("click", {"x": 311, "y": 42}),
    "geometry": ("select_tool", {"name": "diamond"}),
    "2048": ("up", {}),
}


def python(name, arguments):
    return f"{name}({', '.join(f'{key}={value!r}' for key, value in arguments.items())})"


def hermes(name, arguments):
    return json.dumps({"name": name, "arguments": arguments})


def tagged(template, arguments):
    return "".join(template.format(*pair) for pair in arguments.items())


FORMS = {
    "Hermes": lambda *call: f"Right.\n<tool_call>\n{hermes(*call)}\n</tool_call>",
    "Qwen3-Coder": lambda name, arguments: (
        f"<tool_call>\n<function={name}>\n"
        + tagged("<parameter={}>\n{}\n</parameter>\n", arguments)
        + "</function>\n</tool_call>"
    ),
    "Claude": lambda name, arguments: (
        f'<function_calls><invoke name="{name}">'
        + tagged('<parameter name="{}">{}</parameter>', arguments)
        + "</invoke></function_calls>"
    ),
    "GLM": lambda name, arguments: (
        f"<tool_call>{name}\n"
        + tagged("<arg_key>{}</arg_key>\n<arg_value>{}</arg_value>\n", arguments)
        + "</tool_call>"
    ),
    "Gemma": lambda name, arguments: (
        f"<|tool_call>call:{name}{{" + tagged('{}:<|"|>{}<|"|>,', arguments) + "}<tool_call|>"
    ),
    "Mistral": lambda *call: f"[TOOL_CALLS][{hermes(*call)}]",
    "later Mistral": lambda name, arguments: f"[TOOL_CALLS]{name}[ARGS]{json.dumps(arguments)}",
    "Llama": lambda name, arguments: f"<function={name}>{json.dumps(arguments)}</function>",
    "UI-TARS": lambda *call: f"Thought: it is plain.\nAction: {python(*call)}\nThat should do.",
    "pyautogui": lambda *call: f"```python\nimport pyautogui\npyautogui.{python(*call)} # go\n```",
    "a JSON fence": lambda *call: f"Here:\n```json\n{hermes(*call)}\n```",
    "a box": lambda *call: f"So <|begin_of_box|>{python(*call)}<|end_of_box|>.",
    "a box in our tags": lambda *call: (
        f"<tool><|begin_of_box|>{python(*call)}<|end_of_box|></tool>"
    ),
    "a stop sequence": lambda *call: f"<tool>{python(*call)}",
    "bare": lambda *call: f"<think>Hm.</think>\n{python(*call)}\n",
}
THOUGHTS = [
    "<think>{}</think>",
    "[THINK]{}[/THINK]",
    "<thinking>{}</thinking>",
    "◁think▷{}◁/think▷",
]

every_environment = pytest.mark.parametrize("name", CALLS)
both_formats = pytest.mark.parametrize("tool_format", ["native", "xml"])


async def played(name, *replies, cut_off=False, **arguments):
    conversation = await converse(make(name, **arguments))
    for reply in replies:
        await conversation.answer(reply, cut_off=cut_off)
    return conversation.episode


@every_environment
@both_formats
async def test_each_form_is_played_and_counted_as_recovered(name, tool_format):
    for form, write in FORMS.items():
        episode = await played(name, says(write(*CALLS[name])), tool_format=tool_format)
        (action,) = episode.actions
        assert (action.fault, action.tool, action.arguments) == (None, *CALLS[name]), form
        assert episode.score().metrics["recovered_calls"] == 1, form


@every_environment
@both_formats
async def test_only_the_format_that_was_not_asked_for_counts_as_recovered(name, tool_format):
    replies = {"native": calls(CALLS[name]), "xml": says(f"<tool>{python(*CALLS[name])}</tool>")}
    for form, reply in replies.items():
        (action,) = (await played(name, reply, tool_format=tool_format)).actions
        assert (action.fault, action.recovered) == (None, form != tool_format)


async def test_2048_does_not_pay_for_the_format_of_a_recovered_call():
    metrics = (await played("2048", says("<tool>up()</tool>"), says("down()"))).score().metrics
    assert (metrics["format_compliance"], metrics["tool_execution"]) == (0.5, 1)


@pytest.mark.parametrize("thought", [*THOUGHTS, "{}</think>"])
@pytest.mark.parametrize("form", ["Hermes", "UI-TARS", "a box in our tags"])
async def test_a_draft_in_a_thought_is_not_the_call(thought, form):
    text = thought.format(f"Not {FORMS[form]('done', {})}\n") + FORMS[form]("left", {})
    assert [action.tool for action in (await played("2048", says(text))).actions] == ["left"]


@pytest.mark.parametrize(
    "text",
    [
        "I could click(x=5, y=7), but I will wait.",
        "Action: I will click(x=5, y=7)",
        "```python\nprint(click(5, 7))\n```",
        '{"x": 5, "y": 7}',
        "click",
        "Either\n```\nclick(5, 7)\n```\nor\n```\nclick(9, 9)\n```",
        "Action: click(5, 7)\n<|begin_of_box|>click(9, 9)<|end_of_box|>",
        '<tool_call>{"name": "click", "arguments": {"x": 5, "y": 7',
        '<tool_call>{"name": "click", "name": "kick", "arguments": {"x": 5, "y": 7}}</tool_call>',
        "<function=click><parameter=x>5</parameter><parameter=y>7",
    ],
)
@both_formats
async def test_prose_two_readings_and_half_a_call_are_refused(text, tool_format):
    (action,) = (await played("aim", says(text), tool_format=tool_format)).actions
    assert action.refused and not action.recovered and "The form of a call" in action.message


@pytest.mark.parametrize(
    "arguments",
    [
        '{"x": 0.25, "y": 0.5}',
        '{"point": {"x": 256, "y": 384}}',
        '{"x": 256, "y": 384,}',
        "{'start_box': '<|box_start|>(256,384)<|box_end|>'}",
        '{"point": "<point>256 384</point>"}',
        {"x": 256, "y": 384},
    ],
)
async def test_ways_to_give_a_point(arguments):
    reply = {"role": "assistant", "tool_calls": [{"function": {"name": "click"}}]}
    reply["tool_calls"][0]["function"]["arguments"] = arguments
    conversation = await converse(make("aim"))
    answer, _ = await conversation.answer(reply)
    (resent,) = conversation.request[-3]["tool_calls"]
    assert conversation.episode.actions[0].arguments == {"x": 256, "y": 384}
    assert answer["tool_call_id"] == resent["id"]
    assert isinstance(json.loads(resent["function"]["arguments"]), dict)


@pytest.mark.parametrize(
    ("reply", "cut_off", "fault"),
    [
        (says("") | {"reasoning_content": "<tool>submit()</tool>"}, False, "no_call"),
        (says("<think>First I"), False, "no_call"),
        (says("The square should"), True, "cut_off"),
        (calls(("select_tool", '{"name": "li')), True, "cut_off"),
    ],
)
async def test_reasoning_alone_or_a_cut_off_reply_loses_a_turn_and_no_more(reply, cut_off, fault):
    episode = await played("geometry", reply, cut_off=cut_off)
    assert ([action.fault for action in episode.actions], episode.done) == ([fault], False)


@pytest.mark.parametrize(
    "wrapping",
    [
        "\n```\n{}\n```\n",
        "```text\r\n{}\r\n```",
        "~~~\n{}\n~~~",
        "<|begin_of_box|>{}<|end_of_box|>",
    ],
)
@pytest.mark.parametrize("thought", THOUGHTS)
async def test_an_exact_tree_scores_1_in_a_fence_and_after_a_draft(wrapping, thought):
    tree = make("tree").tasks[0].reference
    draft, answer = (f"<ascii_formatted>{each}</ascii_formatted>" for each in ("a", wrapping))
    episode = await played("tree", says(answer.format(tree) + thought.format(draft)))
    assert episode.score().reward == 1


@pytest.mark.parametrize(
    ("name", "cut_off", "advice"),
    [
        ("geometry", False, 'no tool parser, set tool_format="xml"'),
        ("2048", False, 'set tool_format="native"'),
        ("tree", False, "<ascii_formatted> tags"),
        ("aim", True, "Raise max_tokens"),
    ],
)
async def test_a_run_without_calls_names_the_setting_once(name, cut_off, advice, caplog):
    environment = make(name)
    with caplog.at_level(logging.WARNING):
        for _ in range(9):
            conversation = await converse(environment)
            while not conversation.episode.done:
                await conversation.answer(says("It is a nice picture."), cut_off=cut_off)
    (record,) = caplog.records
    assert advice in record.message


@pytest.mark.parametrize("right", ["normalized", "normalized_yx", "percent"])
async def test_points_in_another_convention_name_the_value_that_then_wins(right, caplog):
    own = make("aim", coordinates=right)
    for environment, wins in ((own, True), (make("aim"), False)):
        for index in range(3):
            episode = await environment.start(index)
            for target in episode.task.targets:
                await episode.act("click", point=own.screen.from_pixels(*target))
            assert episode.score().success == wins
    (record,) = caplog.records
    assert f'Set coordinates="{right}".' in record.message


def test_a_fixed_point_that_another_scale_would_make_lucky_names_no_setting():
    environment, rng = make("aim"), Random(0)
    diagnosis = Diagnosis(environment.screen, environment.reply_format)
    targets = [(rng.randint(300, 700), rng.randint(200, 600)) for _ in range(500)]
    diagnosis.add([], [Aim(49, 52, x, y, 100) for x, y in targets])
    assert diagnosis.findings() == {}
