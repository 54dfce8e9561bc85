"""What every environment promises."""

import hashlib
import json
import re

import pytest

import sightgym
from sightgym.audit.contract import PROMISES, NotApplicable, play_at_random
from sightgym.chat.messages import text_of
from tests.helpers import TASK_SETS, converse, make

every_set = pytest.mark.parametrize("name", TASK_SETS)


@every_set
@pytest.mark.parametrize("promise", PROMISES, ids=lambda promise: promise.__name__)
async def test_the_contract(name, promise):
    try:
        await promise(make(name))
    except NotApplicable as reason:
        pytest.skip(str(reason))


@every_set
async def test_a_system_prompt_replaces_the_instructions(name):
    conversation = await converse(make(name, system_prompt="Be brief."))
    assert conversation.request[0] == {"role": "system", "content": "Be brief."}


@every_set
@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"max_turn": 3}, "'max_turn' is unknown; allowed: .*num_examples"),
        ({"num_examples": 0}, "num_examples"),
        ({"num_examples": 10**12}, "num_examples: .*10000000"),
        ({"num_examples": True}, "num_examples"),
        ({"reward": "sparse"}, "reward: .*'standard' or 'dense'"),
        ({"difficulty": "brutal"}, "difficulty"),
        ({"families": []}, "families"),
    ],
)
def test_a_bad_argument_fails_at_load_by_name(name, arguments, named):
    with pytest.raises(sightgym.UsageError, match=named):
        make(name, **arguments)


@pytest.mark.parametrize(
    ("name", "argument", "value", "limit"),
    [
        ("geometry", "max_turns", 10**9, 10_000),
        ("2048", "max_turns", 10**9, 10_000),
        ("aim", "max_turns", 10**9, 10_000),
        ("aim", "screen_size", [10**6, 768], 4096),
        ("aim", "max_images", 10**9, 100_000),
    ],
)
def test_a_number_past_its_limit_is_refused_with_the_limit(name, argument, value, limit):
    with pytest.raises(sightgym.UsageError, match=f"{argument}.*{limit}"):
        make(name, **{argument: value})


@pytest.mark.parametrize(
    ("name", "argument", "value"),
    [
        ("geometry", "difficulty", "medium"),
        ("geometry", "seed", 1),
        ("generated geometry", "tolerance", 0.2),
        ("aim", "demo_output", "elsewhere"),
        ("2048", "difficulty", "hard"),
        ("generated 2048", "weights", {"task_completion": 1}),
        ("tree", "dataset_split", "test"),
    ],
)
def test_an_argument_that_would_do_nothing_fails(name, argument, value):
    with pytest.raises(sightgym.UsageError, match=f"{argument} would do nothing: it needs"):
        make(name, **{argument: value})


async def fingerprint(name):
    """Of the prompts, tools, tasks, messages and rewards of some solved and some random games."""
    environment, seen = make(name, num_examples=35), []
    seen += [task.model_dump(mode="json", exclude_defaults=True) for task in environment.tasks]
    for index in range(35 if name.endswith("geometry") else 4):
        episode = await environment.start(index)
        conversation = sightgym.Conversation(episode, dict)
        await conversation.open()
        await play_at_random(episode, index, 5)
        seen += [
            list(map(text_of, conversation.request)),
            [action.message for action in episode.actions],
            episode.score().metrics,
        ]
    text = json.dumps([sightgym.openai_tools(environment), seen])
    rounded = re.sub(r"(\.\d{6})\d+", r"\1", text)  # the last digits depend on the platform
    return hashlib.sha256(rounded.encode()).hexdigest()[:12]


PINNED = {
    "geometry": (2, "efb26447805f"),
    "generated geometry": (2, "3b3475aff3f1"),
    "aim": (2, "a964b3916171"),
    "2048": (2, "e0e265ad58ea"),
    "generated 2048": (2, "c5a0888aef55"),
    "tree": (2, "b0aab61e671d"),
    "editor": (2, "1c41797291ae"),
    "widgets": (1, "64ca3e9fc860"),
    "miniwob": (1, "86dc1d3d0d54"),
    "own page": (1, "c49814c1a885"),
}


@every_set
async def test_the_version_rises_when_prompts_tasks_or_rewards_change(name):
    assert (make(name).version, await fingerprint(name)) == PINNED[name]
