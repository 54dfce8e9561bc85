"""Each dialect means the standard actions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sightgym
from sightgym.chat.conversation import solved_turns
from sightgym.computer import Click, Done, Drag, Move, Press, Scroll, Type, Wait
from sightgym.computer.dialects import DIALECTS
from sightgym.computer.keys import read_keys
from tests.helpers import calls, converse, make, says

spot = st.integers(0, 600)
texts = st.text(min_size=1, max_size=20)
EVERYWHERE = (
    st.builds(Click, x=spot, y=spot, count=st.integers(1, 2))
    | st.builds(Click, x=spot, y=spot, button=st.just("right"))
    | st.builds(Drag, x1=spot, y1=spot, x2=spot, y2=spot)
    | st.builds(Scroll, x=spot, y=spot, dy=st.sampled_from([-300, 300]))
    | st.builds(Scroll, x=spot, y=spot, dx=st.sampled_from([-300, 300]))
    | st.builds(Type, text=texts)
    | st.builds(Press, keys=st.sampled_from(["ctrl+shift+z", "enter", "ctrl++", "+"]))
    | st.builds(Wait, seconds=st.just(5))
    | st.builds(Done, answer=st.text(max_size=20))
)
BUT_IN_UI_TARS = (
    st.builds(Click, x=spot, y=spot, count=st.just(3), keys=st.just(["shift"]))
    | st.builds(Click, x=spot, y=spot, button=st.just("middle"))
    | st.builds(Drag, x1=spot, y1=spot, x2=spot, y2=spot, keys=st.just(["alt"]))
    | st.builds(Move, x=spot, y=spot)
    | st.builds(Wait, seconds=st.floats(0, 60))
)


@pytest.mark.parametrize("name", DIALECTS)
@given(data=st.data())
def test_an_action_survives_being_put_in_a_dialect(name, data):
    action = data.draw(EVERYWHERE if name == "ui-tars" else EVERYWHERE | BUT_IN_UI_TARS)
    dialect, cursor = DIALECTS[name], (7, 7)
    for call in dialect.wording(action):
        meant = dialect.understand(call, cursor)
        cursor = [cursor, *meant.pixels][-1]
    if isinstance(action, Press):
        assert read_keys(meant.keys) == read_keys(action.keys)
    else:
        assert meant == action


@pytest.mark.parametrize(
    "arguments",
    [
        {"dialect": "qwen"},
        {"dialect": "qwen", "tool_format": "xml", "coordinates": "pixels"},
        {"dialect": "ui-tars"},
        {"dialect": "claude"},
    ],
)
async def test_the_solver_speaks_the_dialect_and_its_episode_is_restored(arguments):
    episode = await make("own page", **arguments).start(0)
    replies = [reply async for _, reply in solved_turns(episode)]
    mark = {
        "qwen": "computer_use",
        "ui-tars": "Action: click(point='<point>",
        "claude": "left_click",
    }
    assert mark[arguments["dialect"]] in str(replies[0]) and episode.score().success
    assert episode.score().metrics["recovered_calls"] == 0
    assert (await sightgym.restore(episode.to_json())).score() == episode.score()


@pytest.mark.parametrize(
    ("dialect", "write"),
    [
        (
            "qwen",
            lambda x, y: calls(
                ("computer_use", {"action": "left_click", "coordinate": [x / 1.12, y / 0.672]})
            ),
        ),
        ("ui-tars", lambda x, y: says(f"Thought: add.\nAction: click(start_box='({x},{y})')")),
        ("claude", lambda x, y: calls(("left_click", {"coordinate": [x, y]}))),
    ],
)
async def test_a_click_as_each_model_writes_it(dialect, write):
    (click,) = (await make("own page", difficulty="easy").start(0)).solution()
    conversation = await converse(make("own page", difficulty="easy", dialect=dialect))
    await conversation.answer(write(**dict(click.named)))
    assert conversation.episode.score().success


async def test_what_a_dialect_gets_wrong_is_refused_in_its_own_terms():
    episode = await make("own page", dialect="qwen").start(0)
    lacking = await episode.act("computer_use", action="type")
    too_long = await episode.act("computer_use", action="wait", time=1e6)
    assert "type lacks" in lacking.message and "computer_use with the" in lacking.message
    await episode.act("computer_use", action="terminate", status="failure")
    assert episode.state.answer == "impossible"
    assert too_long.refused and "less than or equal to 60" in too_long.message


async def test_claude_ends_a_task_by_saying_so_and_ui_tars_is_shown_its_actions():
    conversation = await converse(make("own page", dialect="claude"))
    await conversation.answer(says("It is done."))
    assert (conversation.episode.ended, conversation.episode.state.answer) == (
        "done",
        "It is done.",
    )
    system, _ = (await converse(make("own page", dialect="ui-tars"))).request
    assert "Thought:" in system["content"] and "hotkey(key='ctrl c')" in system["content"]
    with pytest.raises(sightgym.UsageError, match="tool_format would do nothing"):
        make("own page", dialect="ui-tars", tool_format="xml")
