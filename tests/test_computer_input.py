"""The standard actions reach a page as a hand's would."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sightgym
from sightgym.computer import Click, Done, Drag, Move, Press, Scroll, Type, Wait
from sightgym.computer.gestures import gesture_for
from sightgym.computer.keys import read_keys
from tests.pages import colour_at, logged, open_page, play

FIELD = """<textarea class=at oninput="logged = [value]"></textarea>"""
HERE = Click(x=20, y=20)


async def test_clicks_are_trusted_and_carry_their_button_count_and_keys():
    html = """<script>for (const type of ["click", "dblclick", "contextmenu", "auxclick"])
      addEventListener(type, (e) => log([type, e.isTrusted, e.x, e.y, e.detail, e.shiftKey].join()))
    </script>"""
    calls = Click(x=5, y=6, keys=["shift"]), Click(x=5, y=6), Click(x=448, y=448, count=2)
    assert await logged(html, *calls, Click(x=1, y=1, button="middle")) == [
        "click,true,5,6,1,true",
        "click,true,5,6,1,false",  # two clicks are never a double click, however fast
        "click,true,447,447,1,false",
        "click,true,447,447,2,false",
        "dblclick,true,447,447,2,false",
        "auxclick,true,1,1,1,false",
    ]


async def test_a_zoomed_page_takes_input_in_pixels_of_the_picture():
    html = """<div class=at style="height: 900px; background: linear-gradient(red 100px, blue 0)">
    </div><script>onclick = (event) => log(event.x, event.y, scrollY)</script>"""
    episode = await open_page(html, zoom=2)
    for _ in range(5):  # each straight after a picture
        assert await colour_at(episode, 300, 150) == (255, 0, 0)
        await play(episode, Click(x=300, y=100))
    await play(episode, Scroll(x=9, y=9, dy=60), Click(x=20, y=40))
    assert episode.state.report == [150, 50, 0] * 5 + [10, 20, 30]
    assert [await colour_at(episode, 9, y) for y in (138, 142)] == [(255, 0, 0), (0, 0, 255)]


async def test_any_text_is_typed_and_stays_text():
    text = 'Ab "é" 日本 😀\n</script>\\ ${1} \u2028~'
    assert await logged(FIELD, HERE, Type(text=text)) == [text]


async def test_shortcuts_edit_copy_and_undo():
    episode = await open_page(FIELD)
    await play(episode, HERE, Type(text="one two"))
    for keys, text in [
        ("ctrl+shift+Left ctrl+x", "one "),
        ("Home", "one "),
        ("Cmd-V", "twoone "),
        ("ctrl z", "one "),
        ("Control+A ctrl+c End ctrl+v BackSpace shift+1", "one one!"),
    ]:
        await play(episode, Press(keys=keys))
        assert episode.state.report == [text]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("ctrl++", ["Control", "+"]),
        ("ctrl+-", ["Control", "-"]),
        ("Page Down", ["PageDown"]),
        ("shift + page_up", ["Shift", "PageUp"]),
        ("Return", ["Enter"]),
        ("alt+F4", ["Alt", "F4"]),
        (" ", [" "]),
    ],
)
def test_spellings_of_keys(text, keys):
    assert [key.key for key in read_keys(text)] == keys


@given(
    st.text(max_size=12)
    | st.lists(st.sampled_from(["ctrl", "a", "+", "up", "shift"])).map("+".join)
)
def test_every_key_that_goes_down_comes_up(text):
    try:
        gesture = gesture_for(Press(keys=text[:200]), sightgym.Screen(448, 448), 1, 500)
    except sightgym.Refusal:
        return
    events = [values for burst in gesture.bursts for _, values in burst.events]
    down, up = (sorted(e["key"] for e in events if e["type"] == t) for t in ("keyDown", "keyUp"))
    assert down == up != []


async def test_a_bad_call_is_refused_and_changes_nothing():
    episode = await open_page(FIELD)
    start = episode.state
    for tool, arguments, words in [
        ("press", {"keys": "hello"}, "use type"),
        ("wait", {"seconds": 1e9}, "60"),
        ("type", {"text": "a" * 2001}, "2000"),
        ("scroll", {"x": 1, "y": 1}, "dx or a dy"),
        ("click", {"x": 449, "y": 1}, "outside"),
    ]:
        action = await episode.act(tool, **arguments)
        assert action.refused and words in action.message and episode.state is start


async def test_drags_select_text_move_sliders_and_drop():
    html = """<p class=at style="margin: 0; font: 20px monospace">abcdefghij</p>
    <input type=range class=at style="top: 100px" value=0 onchange="log(value > 90)">
    <div class=at style="top: 200px" draggable=true
      ondragstart="event.dataTransfer.setData('text', 'cargo')">drag</div>
    <div class=at style="top: 300px" ondragover="event.preventDefault()"
      ondrop="log(event.dataTransfer.getData('text'))"></div>
    <script>document.querySelector("p").onmouseup = () => log(`${getSelection()}`)</script>"""
    drags = (24, 10, 60, 10), (10, 120, 199, 120), (100, 220, 100, 320)
    calls = [Drag(x1=x1, y1=y1, x2=x2, y2=y2) for x1, y1, x2, y2 in drags]
    assert await logged(html, *calls) == ["cde", True, "cargo"]


async def test_scrolling_is_exact_and_at_once():
    html = """<div class=at style="overflow: auto; scroll-behavior: smooth"
      onscroll="logged = [scrollLeft, scrollTop]"><p style="width: 900px; height: 900px"></div>
    <button class=at style="top: 99px" onclick="previousElementSibling.scrollTo(0, 500)">"""
    calls = Scroll(x=9, y=9, dx=30, dy=120), Scroll(x=9, y=9, dy=-20)
    assert await logged(html, *calls) == [30, 100]
    assert await logged(html, Click(x=9, y=110)) == [0, 500]


async def test_hover_follows_a_change_of_layout():
    html = """<style>#under:hover { background: red }</style>
    <div id=under class=at onmouseenter="log('entered')"></div>
    <div class=at onmouseenter="setTimeout(() => this.remove(), 100)"></div>"""
    episode = await open_page(html)
    await play(episode, Move(x=9, y=9))
    assert episode.state.report == ["entered"] and await colour_at(episode, 9, 9) == (255, 0, 0)


SELECT = """<select class=at style="font-size: 20px" onchange="log(value, offsetWidth)">
<option>Ash<option disabled>Birch<option>Cedar<option>Red oak<option>Red pine</select>"""


async def test_a_selects_list_is_in_the_picture_and_takes_clicks():
    episode = await open_page(SELECT)
    await play(episode, HERE)
    assert await colour_at(episode, 150, 55) == (0x19, 0x67, 0xD2)
    await play(episode, Click(x=150, y=85), Click(x=150, y=115))  # the first is disabled
    assert episode.state.report == ["Cedar", 200]
    assert await colour_at(episode, 150, 55) == (255, 255, 255)


@pytest.mark.parametrize(
    ("calls", "chosen"),
    [
        ([HERE, Press(keys="down enter")], ["Cedar", 200]),
        ([HERE, Type(text="red p\n")], ["Red pine", 200]),
        ([HERE, Press(keys="down escape")], []),
        ([HERE, Click(x=400, y=400), Click(x=150, y=115)], []),
        ([Press(keys="tab space end enter")], ["Red pine", 200]),
    ],
)
async def test_a_selects_list_takes_keys_and_can_be_left(calls, chosen):
    assert await logged(SELECT, *calls) == chosen


async def test_dates_are_typed_and_colours_listed():
    date = """<input type=date class=at onchange="logged = [value]">"""
    calls = Click(x=188, y=20), Click(x=10, y=20), Press(keys="space"), Type(text="03142015")
    assert await logged(date, *calls) == ["2015-03-14"]
    episode = await open_page("""<input type=color class=at onchange="log(value)">""")
    assert "#rrggbb" in await play(episode, HERE)
    await play(episode, Type(text="#12AB9f\n"), HERE, Type(text="red\n"))
    assert episode.state.report == ["#12ab9f", "#ff0000"]


async def test_done_ends_the_episode_with_its_answer():
    episode = await open_page(FIELD)
    outcome = await episode.play([HERE, Wait(seconds=1), Done(answer="42"), HERE])
    assert len(outcome.actions) == 3 and (episode.ended, episode.state.answer) == ("done", "42")
